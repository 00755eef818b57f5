// Where a place in a 3-D view falls on the screen. Places are shares of the three axes, each from 0 to 1.

const HEIGHT = 0.62; // of the box, whose floor is 1 × 1
const MOST_STRETCH = 0.35;
/** In letters: the room for numbers and titles to the left, right, top and bottom. */
const MARGINS = [4.4, 1.6, 1.6, 3.2];

export class Camera {
  /**
   * @param {{ turn: number, tilt: number, overhead: number }} view In degrees.
   * @param {number} width @param {number} height @param {number} letter The size of text, in pixels.
   */
  constructor({ turn, tilt, overhead }, width, height, letter) {
    this.width = width;
    this.height = height;
    this.letter = letter;
    this.overhead = overhead;
    const [around, above] = [turn * (1 - overhead), tilt + (90 - tilt) * overhead].map((a) => (a * Math.PI) / 180);
    const [cos, sin, level, steep] = [Math.cos(around), Math.sin(around), Math.cos(above), Math.sin(above)];
    /** 1 from the side and 0 from above. */
    this.level = level;
    this.steep = steep;
    // Room is left for the floor's diagonal, so that the picture keeps its size as it turns.
    const reach = Math.max(Math.abs(cos) + Math.abs(sin), Math.SQRT2 + (1 - Math.SQRT2) * overhead);
    const [left, right, top, bottom] = MARGINS.map((letters) => letters * letter);
    const fitsAcross = Math.max(width - left - right, 40) / reach;
    const up = Math.min(fitsAcross, Math.max(height - top - bottom, 40) / (reach * steep + HEIGHT * level));
    const across = Math.min(fitsAcross, up * (1 + MOST_STRETCH * level));
    this.centre = [(width + left - right) / 2, (height + top - bottom) / 2];
    this.right = [cos * across, sin * across, 0];
    this.down = [sin * steep * up, -cos * steep * up, -HEIGHT * level * up];
    this.near = [sin * level, -cos * level, HEIGHT * steep];
    /** Towards a lamp above the viewer's left shoulder. */
    this.lamp = [-0.5 * cos + 0.3 * sin, -0.5 * sin - 0.3 * cos, 0.81];
  }

  /** Pixels across and down, and nearness to the eye. @param {number} u @param {number} v @param {number} w */
  project(u, v, w) {
    const { centre, right, down, near } = this;
    const [x, y, z] = [u - 0.5, v - 0.5, w - 0.5];
    return [
      centre[0] + right[0] * x + right[1] * y,
      centre[1] + down[0] * x + down[1] * y + down[2] * z,
      near[0] * x + near[1] * y + near[2] * z,
    ];
  }

  /** How bright a surface with these slopes is; level ground has 1. @param {number} alongU @param {number} alongV */
  light(alongU, alongV) {
    const [x, y] = [-alongU * HEIGHT, -alongV * HEIGHT];
    const facing = (x * this.lamp[0] + y * this.lamp[1] + this.lamp[2]) / Math.sqrt(x * x + y * y + 1);
    return 1 + 0.3 * this.level * (facing - this.lamp[2]);
  }
}

/** A value as a share of its axis; a gap is NaN. @param {SolidAxis} axis @param {number | null} value */
export function share({ range: [low, high] }, value) {
  return ((value ?? NaN) - low) / (high - low);
}
