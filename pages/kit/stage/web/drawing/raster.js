// Paints the surfaces of a 3-D view, pixel by pixel with a depth buffer, and then knows what they hide.
// WebGL would be slower where there is no graphics card, and a page may hold only a few of its contexts.

import { colour, make } from "../common/dom.js";
import { share } from "./camera.js";

const SHADES = 256; // on each side of a surface's level
const LEEWAY = 0.025; // what lies on a surface is not behind it, though the surface is made of flat pieces
const EDGE = 1e-4;

/** @param {string} name */
function channels(name) {
  const rgb = parseInt(colour(name).slice(1), 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

/** Red, green and blue for each shade, from far below the level to far above. @param {Relief} relief */
function palette({ colours, graded, level }) {
  const [paper, below, above] = ["paper", ...colours].map(channels);
  const table = new Float32Array(6 * SHADES);
  for (let shade = 0; shade < 2 * SHADES; shade++) {
    const away = Math.abs(shade + 0.5 - SHADES) / SHADES;
    const depth = !graded ? 0.8 : level === null ? 0.14 + 0.7 * away ** 0.8 : 0.2 + 0.45 * away;
    const full = shade < SHADES ? below : above;
    for (let c = 0; c < 3; c++) table[3 * shade + c] = paper[c] + (full[c] - paper[c]) * depth;
  }
  return table;
}

export class Raster {
  canvas = make("canvas");
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(this.#image.data.buffer);
  /** For each pixel, the nearness of the nearest opaque surface, the nearest shaped one, and the nearest of any kind. */
  #opaque = new Float32Array(1);
  #shaped = new Float32Array(1);
  #any = new Float32Array(1);
  #scale = 1;

  /**
   * @param {Relief[]} reliefs @param {SolidAxis} axis Of heights.
   * @param {import("./camera.js").Camera} camera @param {number} scale Pixels of the canvas to one of the page.
   */
  paint(reliefs, axis, camera, scale) {
    const [width, height] = [camera.width, camera.height].map((length) => Math.ceil(length * scale));
    if (width !== this.#image.width || height !== this.#image.height) {
      Object.assign(this.canvas, { width, height });
      Object.assign(this.canvas.style, { width: `${width / scale}px`, height: `${height / scale}px` });
      this.#image = new ImageData(width, height);
      this.#pixels = new Uint32Array(this.#image.data.buffer);
      this.#opaque = new Float32Array(width * height);
      this.#shaped = new Float32Array(width * height);
      this.#any = new Float32Array(width * height);
    }
    this.#scale = scale;
    this.#pixels.fill(0);
    for (const depths of [this.#opaque, this.#shaped, this.#any]) depths.fill(-Infinity);
    for (const relief of [...reliefs].sort((a, b) => b.opacity - a.opacity)) this.#surface(relief, axis, camera);
    this.canvas.getContext("2d", { willReadFrequently: true })?.putImageData(this.#image, 0, 0);
  }

  /** 0 for a place in plain view, 1 behind a see-through surface, 2 behind an opaque one. @param {number[]} place */
  cover([x, y, near]) {
    const { width } = this.#image;
    const at = Math.floor(y * this.#scale) * width + Math.floor(x * this.#scale);
    const step = Math.ceil(this.#scale);
    // On a steep slope the depth changes quickly, so the furthest of the neighbouring pixels decides.
    const behind = (/** @type {Float32Array} */ depths) =>
      Math.min(depths[at - step], depths[at + step], depths[at - step * width], depths[at + step * width]) >
      near + LEEWAY;
    return behind(this.#opaque) ? 2 : behind(this.#any) ? 1 : 0;
  }

  /** The place on a surface that shows here, looking through sheets to a shaped one. @param {number} x @param {number} y */
  placeAt(x, y) {
    const [column, row] = [x, y].map((pixels) => Math.round(pixels * this.#scale));
    const at = row * this.#image.width + column;
    const near = [this.#shaped[at], this.#any[at]].find(Number.isFinite);
    return near === undefined ? null : [column / this.#scale, row / this.#scale, near];
  }

  /** @param {Relief} relief @param {SolidAxis} axis @param {import("./camera.js").Camera} camera */
  #surface(relief, axis, camera) {
    const grid = relief.heights.map((row) => row.map((z) => share(axis, z)));
    const [rows, columns] = [grid.length - 1, grid[0].length - 1];
    const corners = grid.map((row, j) =>
      row.map((w, i) => {
        const [i0, i1, j0, j1] = [
          Math.max(i - 1, 0),
          Math.min(i + 1, columns),
          Math.max(j - 1, 0),
          Math.min(j + 1, rows),
        ];
        const alongU = ((row[i1] - row[i0]) * columns) / (i1 - i0);
        const alongV = ((grid[j1][i] - grid[j0][i]) * rows) / (j1 - j0);
        const [x, y, near] = camera.project(i / columns, j / rows, w);
        return { x: x * this.#scale, y: y * this.#scale, near, w, light: camera.light(alongU, alongV) || 1 };
      }),
    );
    const level = relief.level === null ? 0 : share(axis, relief.level);
    const paint = { ...relief, table: palette(relief), level, gain: SHADES / Math.max(level, 1 - level) };
    // From the back, so that a see-through surface blends rightly with itself.
    for (let row = 0; row < rows; row++) {
      const j = camera.near[1] > 0 ? row : rows - 1 - row;
      for (let column = 0; column < columns; column++) {
        const i = camera.near[0] > 0 ? column : columns - 1 - column;
        this.#triangle(corners[j][i], corners[j][i + 1], corners[j + 1][i + 1], paint);
        this.#triangle(corners[j][i], corners[j + 1][i], corners[j + 1][i + 1], paint);
      }
    }
  }

  /**
   * @typedef {{ x: number, y: number, near: number, w: number, light: number }} Corner
   * @param {Corner} a @param {Corner} b @param {Corner} c
   * @param {{ table: Float32Array, level: number, gain: number, opacity: number, graded: boolean }} paint
   */
  #triangle(a, b, c, { table, level, gain, opacity, graded }) {
    if (a.y > b.y) [a, b] = [b, a];
    if (b.y > c.y) [b, c] = [c, b];
    if (a.y > b.y) [a, b] = [b, a];
    const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (!area) return;
    const { width, height } = this.#image;
    const pixels = this.#pixels;
    const [opaque, shaped, any] = [this.#opaque, this.#shaped, this.#any];
    // How nearness, height and light change with each pixel across.
    const [byB, byC] = [(c.y - a.y) / area, (a.y - b.y) / area];
    const nearStep = (b.near - a.near) * byB + (c.near - a.near) * byC;
    const wStep = (b.w - a.w) * byB + (c.w - a.w) * byC;
    const lightStep = (b.light - a.light) * byB + (c.light - a.light) * byC;
    for (let y = Math.max(Math.ceil(a.y), 0); y < c.y && y < height; y++) {
      const t = (y - a.y) / (c.y - a.y);
      const long = a.x + (c.x - a.x) * t;
      const from = y < b.y ? a : b;
      const to = y < b.y ? b : c;
      const short = from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
      const end = Math.min(Math.max(long, short), width);
      for (let x = Math.max(Math.ceil(Math.min(long, short)), 0); x < end; x++) {
        const at = y * width + x;
        const near = a.near + (c.near - a.near) * t + nearStep * (x - long);
        const w = a.w + (c.w - a.w) * t + wStep * (x - long);
        if (near < opaque[at] || w < -EDGE || w > 1 + EDGE) continue;
        if (opacity === 1) opaque[at] = near;
        if (graded && near > shaped[at]) shaped[at] = near;
        if (near > any[at]) any[at] = near;
        const shade = 3 * Math.max(0, Math.min(Math.floor((w - level) * gain) + SHADES, 2 * SHADES - 1));
        const under = opacity === 1 ? 0 : (pixels[at] >>> 24) * (1 - opacity);
        const alpha = 255 * opacity + under;
        const kept = under / alpha;
        const old = pixels[at];
        const light = (1 - kept) * (a.light + (c.light - a.light) * t + lightStep * (x - long));
        const red = Math.min(table[shade] * light + (old & 255) * kept, 255);
        const green = Math.min(table[shade + 1] * light + ((old >> 8) & 255) * kept, 255);
        const blue = Math.min(table[shade + 2] * light + ((old >> 16) & 255) * kept, 255);
        pixels[at] = red | (green << 8) | (blue << 16) | (alpha << 24);
      }
    }
  }
}
