// Where a place in a 3-D view falls on the screen. Places are shares of the three axes, each from 0 to 1.

const HEIGHT = 0.62; // of the box, whose floor is 1 × 1
const MOST_STRETCH = 0.4; // sideways or upwards, to fill a panel
/** In letters: the room for numbers and titles to the left, right, top and bottom. */
const MARGINS = [4.4, 1.6, 1.6, 3.2];

/** @param {number[][]} rows */
function determinant([[a, b, c], [d, e, f], [g, h, i]]) {
  return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
}

export class Camera {
  /**
   * @param {Omit<SolidFrame, "axes">} view
   * @param {number} width @param {number} height @param {number} letter The size of text, in pixels.
   */
  constructor({ turn, tilt, overhead, rim }, width, height, letter) {
    this.width = width;
    this.height = height;
    this.letter = letter;
    this.overhead = overhead;
    const [around, above] = [turn * (1 - overhead), tilt + (90 - tilt) * overhead].map((a) => (a * Math.PI) / 180);
    const [cos, sin, level, steep] = [Math.cos(around), Math.sin(around), Math.cos(above), Math.sin(above)];
    /** 1 from the side and 0 from above. */
    this.level = level;
    // Room is left for the floor's diagonal, so that the picture keeps its size as it turns.
    const reach = Math.max(Math.abs(cos) + Math.abs(sin), Math.SQRT2 + (1 - Math.SQRT2) * overhead);
    const [left, right, top, bottom] = MARGINS.map((letters) => letters * letter);
    const fitsAcross = Math.max(width - left - right, 40) / reach;
    const room = Math.max(height - top - bottom, 40);
    /** From the middle of the floor to the top of the picture. @param {number} tall */
    const rise = (tall) => Math.max((reach * steep) / 2 + rim * tall * level, (reach * steep) / 5 + tall * level);
    const span = (/** @type {number} */ tall) => (reach * steep) / 2 + rise(tall);
    const up = Math.min(fitsAcross, room / span(HEIGHT));
    const across = Math.min(fitsAcross, up * (1 + MOST_STRETCH * level));
    const tall = HEIGHT + Math.min(room / up - span(HEIGHT), MOST_STRETCH * HEIGHT);
    const floor = top + (room - span(tall) * up) / 2 + rise(tall) * up;
    this.centre = [(width + left - right) / 2, floor];
    this.right = [cos * across, sin * across, 0];
    this.down = [sin * steep * up, -cos * steep * up, -tall * level * up];
    this.near = [sin * level, -cos * level, tall * steep];
    /** Towards a lamp above the viewer's left shoulder. */
    this.lamp = [-0.5 * cos + 0.3 * sin, -0.5 * sin - 0.3 * cos, 0.81];
  }

  /** Pixels across and down, and nearness to the eye. @param {number} u @param {number} v @param {number} w */
  project(u, v, w) {
    const { centre, right, down, near } = this;
    const [x, y, z] = [u - 0.5, v - 0.5, w];
    return [
      centre[0] + right[0] * x + right[1] * y,
      centre[1] + down[0] * x + down[1] * y + down[2] * z,
      near[0] * x + near[1] * y + near[2] * z,
    ];
  }

  /** The place that `project` takes to these. @param {number} x @param {number} y @param {number} nearness */
  unproject(x, y, nearness) {
    const rows = [this.right, this.down, this.near];
    const known = [x - this.centre[0], y - this.centre[1], nearness];
    const solved = (/** @type {number} */ k) =>
      determinant(rows.map((row, r) => row.map((v, c) => (c === k ? known[r] : v))));
    return [0.5, 0.5, 0].map((middle, k) => middle + solved(k) / determinant(rows));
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
