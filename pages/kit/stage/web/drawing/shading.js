// Paints a field, one byte per sample, on a canvas behind a plot.

import { colour, make } from "../common/dom.js";

/** @param {Field} field */
function palette(field) {
  const ends = field.colours.map((name) => parseInt(colour(name).slice(1), 16));
  const bytes = new Uint8Array(256 * 4);
  for (let level = 0; level < 256; level++) {
    const rgb = ends[level < 128 ? 0 : 1];
    bytes.set([rgb >> 16, (rgb >> 8) & 255, rgb & 255, 2 * Math.abs(level - 127.5) * field.strength], 4 * level);
  }
  return new Uint32Array(bytes.buffer);
}

export class Shading {
  canvas = make("canvas");
  node = make("div", { class: "shading" }, this.canvas);
  /** The canvas's left, right, bottom and top, in the plot's units. */
  edges = [0, 1, 0, 1];
  #palette = { key: "", colours: new Uint32Array() };

  /** @param {Field | undefined} field @param {PlotlyAxis} xaxis @param {PlotlyAxis} yaxis */
  paint(field, xaxis, yaxis) {
    this.node.hidden = !field;
    if (!field) return;
    const key = `${field.colours}${field.strength}${document.documentElement.dataset.theme}`;
    if (key !== this.#palette.key) this.#palette = { key, colours: palette(field) };
    const levels = atob(field.field);
    const [width, height] = [field.columns, levels.length / field.columns];
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let index = 0; index < levels.length; index++) pixels[index] = this.#palette.colours[levels.charCodeAt(index)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);

    const [left, right, bottom, top] = field.window;
    const halfX = field.cells ? 0 : (right - left) / (width - 1) / 2;
    const halfY = field.cells ? 0 : (top - bottom) / (height - 1) / 2;
    this.edges = [left - halfX, right + halfX, bottom - halfY, top + halfY];
    const [x0, x1] = this.edges.slice(0, 2).map((x) => xaxis.c2p(x));
    const [y1, y0] = this.edges.slice(2).map((y) => yaxis.c2p(y));
    place(this.node, xaxis._offset, yaxis._offset, xaxis._length, yaxis._length);
    place(this.canvas, x0, y0, x1 - x0, y1 - y0);
    this.canvas.style.imageRendering = field.cells ? "pixelated" : "auto";
  }

  /** The same shading as images for a plotly layout. */
  asImages() {
    const [left, right, bottom, top] = this.edges;
    const box = { xref: "x", yref: "y", x: left, y: top, sizex: right - left, sizey: top - bottom, sizing: "stretch" };
    if (this.node.hidden) return [];
    const large = make("canvas", { width: 800, height: 800 });
    const context = /** @type {CanvasRenderingContext2D} */ (large.getContext("2d"));
    context.imageSmoothingEnabled = this.canvas.style.imageRendering === "auto";
    context.drawImage(this.canvas, 0, 0, 800, 800);
    return [{ ...box, source: large.toDataURL(), layer: "below" }];
  }
}

/** @param {HTMLElement} node @param {...number} box Left, top, width and height. */
function place(node, ...box) {
  const [left, top, width, height] = box.map((pixels) => `${pixels}px`);
  Object.assign(node.style, { left, top, width, height });
}
