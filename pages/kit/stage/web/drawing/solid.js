// A view in 3-D: surfaces on a canvas, between the axes and the marks, which are SVG. The user can turn it.

import { colour, download, downloadBlob, make } from "../common/dom.js";
import { words } from "../common/wording.js";
import { Camera } from "./camera.js";
import { Figure, zoom } from "./figure.js";
import { Raster } from "./raster.js";
import { box, legend, marks, text } from "./strokes.js";

const QUICK_PIXELS = 300_000; // the most that are painted while the picture is changing
const REST_MS = 250; // after which it is painted finely
const DEGREES_PER_PIXEL = 0.4;
/** @type {Record<string, number[]>} */
const KEYS = { ArrowLeft: [10, 0], ArrowRight: [-10, 0], ArrowUp: [0, -6], ArrowDown: [0, 6] };
const SVG = "http://www.w3.org/2000/svg";

/** Views that stand side by side turn together, so that they can be compared. @type {Set<Solid>} */
const onScreen = new Set();
const turned = { turn: 0, tilt: 0 };

export class Solid extends Figure {
  /** @type {string[]} */
  #parts = [];
  /** @type {SolidFrame} */
  #frame = { axes: [], turn: 0, tilt: 0, overhead: 0 };
  /** @type {(Raised | Relief)[]} */
  #layers = [];
  #raster = new Raster();
  #under = document.createElementNS(SVG, "svg");
  #over = document.createElementNS(SVG, "svg");
  #resting = 0;

  /** @param {string} name */
  constructor(name) {
    super(name);
    if (!onScreen.size) Object.assign(turned, { turn: 0, tilt: 0 });
    onScreen.add(this);
    this.graph.append(this.#under, this.#raster.canvas, this.#over);
    this.area.classList.add("turnable");
    Object.assign(this.area, { tabIndex: 0, role: "application", ariaDescription: words.solid_keys });
    this.title.id = `title-${name}`;
    this.area.setAttribute("aria-labelledby", this.title.id);
    this.#listen();
  }

  /** @param {string[]} parts */
  update([frame, _caption, ...layers]) {
    const [before, parts] = [this.#parts, [...layers, frame]];
    if (parts.length === before.length && parts.every((part, index) => part === before[index])) return;
    this.#parts = parts;
    this.#frame = JSON.parse(frame);
    this.#layers = layers.map((part, index) => (part === before[index] ? this.#layers[index] : JSON.parse(part)));
    this.redraw();
  }

  redraw(fine = false) {
    if (!this.#parts.length) return;
    const { width, height } = this.size();
    const scale = Math.min(1, Math.sqrt(QUICK_PIXELS / (width * height))) * (fine ? 2 : 1);
    [this.#under.innerHTML, this.#over.innerHTML] = this.#draw(this.#raster, width, height, 12 * zoom(), scale);
    clearTimeout(this.#resting);
    if (!fine) this.#resting = setTimeout(() => this.redraw(true), REST_MS);
  }

  /**
   * Paints the surfaces, and gives the SVG that goes under and over them.
   * @param {Raster} raster @param {number} width @param {number} height @param {number} letter @param {number} scale
   */
  #draw(raster, width, height, letter, scale) {
    const { axes, turn, tilt, overhead } = this.#frame;
    const view = { turn: turn + turned.turn, tilt: Math.max(0, Math.min(tilt + turned.tilt, 90)), overhead };
    const camera = new Camera(view, width, height, letter);
    const reliefs = this.#layers.filter((layer) => "heights" in layer);
    raster.paint(reliefs, axes[2], camera, scale);
    const space = { axes, camera, cover: (/** @type {number[]} */ place) => raster.cover(place) };
    return [box(space), marks(this.#layers, space)];
  }

  /** @param {number} around @param {number} above In degrees. */
  #turnBy(around, above) {
    const { tilt } = this.#frame;
    turned.turn = ((turned.turn + around + 540) % 360) - 180;
    turned.tilt = Math.max(-tilt, Math.min(turned.tilt + above, 90 - tilt));
    for (const solid of onScreen) solid.redraw();
  }

  #listen() {
    const { area } = this;
    const reset = () => this.#turnBy(-turned.turn, -turned.tilt);
    let last = [0, 0];
    area.addEventListener("pointerdown", ({ pointerId, button, clientX, clientY }) => {
      if (button === 0) area.setPointerCapture(pointerId);
      last = [clientX, clientY];
    });
    area.addEventListener("pointermove", ({ pointerId, isPrimary, clientX, clientY }) => {
      if (!isPrimary || !area.hasPointerCapture(pointerId)) return;
      this.#turnBy((last[0] - clientX) * DEGREES_PER_PIXEL, (clientY - last[1]) * DEGREES_PER_PIXEL);
      last = [clientX, clientY];
    });
    area.addEventListener("dblclick", reset);
    area.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "0") reset();
      else if (event.key in KEYS) this.#turnBy(KEYS[event.key][0], KEYS[event.key][1]);
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** @param {"png" | "svg"} format */
  async save(format) {
    const [width, height, head, raster] = [900, 600, 60, new Raster()];
    const [under, over] = this.#draw(raster, width, height - head, 12, 2);
    const svg = `<svg xmlns="${SVG}" width="${width}" height="${height}" font-family="Arial, sans-serif">
<rect width="${width}" height="${height}" fill="${colour("paper")}"/>
${text([width / 2, 24], this.title.innerHTML, colour("ink"), 17)}${legend(this.#layers, [40, 50])}
<g transform="translate(0 ${head})">${under}
<image width="${width}" height="${height - head}" href="${raster.canvas.toDataURL()}"/>${over}</g></svg>`;
    if (format === "svg") return downloadBlob(`${this.name}.svg`, new Blob([svg], { type: "image/svg+xml" }));
    const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = make("canvas", { width: 2 * width, height: 2 * height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, 2 * width, 2 * height);
    download(`${this.name}.png`, canvas.toDataURL());
  }

  remove() {
    clearTimeout(this.#resting);
    onScreen.delete(this);
    super.remove();
  }
}
