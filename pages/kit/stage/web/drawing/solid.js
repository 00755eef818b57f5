// A view in 3-D: surfaces on a canvas, between the axes and the marks, which are SVG. The user can turn it.

import { colour, download, downloadBlob, make } from "../common/dom.js";
import { words } from "../common/wording.js";
import { box } from "./box.js";
import { Camera } from "./camera.js";
import { Figure, zoom } from "./figure.js";
import { powerOf, toDigit } from "./numbers.js";
import { Raster } from "./raster.js";
import { legend, marks, mixed, placesOf, text } from "./strokes.js";
import { placeTip, tip } from "./tipbox.js";

const QUICK_PIXELS = 300_000; // the most that are painted while the picture is changing
const REST_MS = 250; // after which it is painted finely
const SWING_MS = 700;
const DIMMED = 0.3;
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
  #frame = { axes: [], turn: 0, tilt: 0, overhead: 0, rim: 1 };
  /** @type {(Raised | Relief)[]} */
  #layers = [];
  #raster = new Raster();
  #under = document.createElementNS(SVG, "svg");
  #over = document.createElementNS(SVG, "svg");
  #resting = 0;
  #swinging = 0;
  /** The parts that a term of a formula is pointing at. @type {string[]} */
  #lit = [];
  /** @type {import("./strokes.js").Space | undefined} */
  #space;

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
    const [last, old] = [this.#frame, this.#layers];
    this.#frame = JSON.parse(frame);
    if (before.length) this.#swingFrom(last);
    this.#layers = layers.map((part, index) => (part === before[index] ? this.#layers[index] : JSON.parse(part)));
    const isKept = (/** @type {Raised | Relief} */ layer, /** @type {number} */ index) =>
      layer === old[index] || !("mesh" in layer || "mesh" in old[index]);
    const onlyMarks = parts.length === before.length && frame === before.at(-1) && this.#layers.every(isKept);
    if (onlyMarks) this.#mark();
    else this.redraw();
  }

  /** A new turn or tilt replaces the user's. A large change is eased, so that the eye can follow. @param {SolidFrame} before */
  #swingFrom(before) {
    const { turn, tilt } = this.#frame;
    if (turn === before.turn && tilt === before.tilt) return;
    const from = [before.turn + turned.turn - turn, before.tilt + turned.tilt - tilt];
    const to = [turn === before.turn ? turned.turn : 0, tilt === before.tilt ? turned.tilt : 0];
    const eased = Math.hypot(from[0] - to[0], from[1] - to[1]) > 15 && !matchMedia("(prefers-reduced-motion)").matches;
    const start = performance.now();
    const swing = () => {
      const done = Math.min((performance.now() - start) / SWING_MS, 1);
      [turned.turn, turned.tilt] = mixed(from, to, (1 - Math.cos(Math.PI * done)) / 2);
      this.#turnBy(0, 0);
      if (done < 1) this.#swinging = requestAnimationFrame(swing);
    };
    cancelAnimationFrame(this.#swinging);
    [turned.turn, turned.tilt] = eased ? from : to;
    if (eased) this.#swinging = requestAnimationFrame(swing);
  }

  redraw() {
    if (!this.#parts.length) return;
    const { width, height } = this.size();
    const scale = Math.min(1, Math.sqrt(QUICK_PIXELS / (width * height)));
    const camera = this.#cameraFor(width, height, 12 * zoom());
    this.#space = this.#paint(this.#raster, camera, scale);
    this.#under.innerHTML = box(this.#space);
    this.#mark();
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.#paint(this.#raster, camera, 2 * scale), REST_MS);
  }

  /** @param {number} width @param {number} height @param {number} letter */
  #cameraFor(width, height, letter) {
    const [turn, tilt] = [this.#frame.turn + turned.turn, Math.max(0, Math.min(this.#frame.tilt + turned.tilt, 90))];
    return new Camera({ ...this.#frame, turn, tilt }, width, height, letter);
  }

  /** The layers, dimmed if others are lit. */
  get #shown() {
    const isLit = (/** @type {Named} */ { part = "" }) => !this.#lit.length || this.#lit.includes(part);
    return this.#layers.map((layer) => (isLit(layer) ? layer : { ...layer, opacity: DIMMED * (layer.opacity ?? 1) }));
  }

  /** Paints the surfaces. @param {Raster} raster @param {Camera} camera @param {number} scale */
  #paint(raster, camera, scale) {
    const { axes } = this.#frame;
    const reliefs = this.#shown.filter((layer) => "mesh" in layer);
    raster.paint(reliefs, axes[2], camera, scale);
    return { axes, camera, cover: (/** @type {number[]} */ place) => raster.cover(place), lines: new WeakMap() };
  }

  #mark() {
    if (tip.parentNode === this.area) tip.remove();
    if (this.#space) this.#over.innerHTML = marks(this.#shown, this.#space);
  }

  /** @param {string[]} parts */
  #light(parts) {
    const lit = parts.filter((part) => this.#layers.some((layer) => layer.part === part));
    if (String(lit) === String(this.#lit)) return;
    this.#lit = lit;
    this.redraw();
  }

  /** The marker under the pointer, or else the surface. @param {PointerEvent} event */
  #read({ clientX, clientY }) {
    const [camera, { axes }, corner] = [this.#space?.camera, this.#frame, this.area.getBoundingClientRect()];
    if (!camera) return;
    const [x, y] = [clientX - corner.left, clientY - corner.top];
    const spot = this.#raster.placeAt(x, y);
    let hit = spot && { name: "", place: camera.unproject(spot[0], spot[1], spot[2]), away: Infinity };
    for (const layer of this.#layers) {
      if ("mesh" in layer || !layer.marker) continue;
      const reach = (layer.marker.size / 2 + 2) * zoom();
      for (const place of placesOf(layer, axes)) {
        const shown = camera.project(place[0], place[1], place[2]);
        const away = Math.hypot(shown[0] - x, shown[1] - y);
        if (away < Math.min(reach, hit?.away ?? reach) && this.#raster.cover(shown) < 2)
          hit = { name: layer.name, place, away };
      }
    }
    if (!hit) return tip.remove();
    const { name, place } = hit;
    const values = axes.map(({ title, range: [low, high] }, k) => {
      const last = powerOf((high - low) / 100); // a surface is made of flat pieces, and is no truer than this
      return `${title} = ${toDigit(low + place[k] * (high - low), last)}`;
    });
    placeTip(this.area, [name && `<b>${name}</b>`, values[0], values[1], `<b>${values[2]}</b>`], [x, y]);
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
    area.addEventListener("pointermove", (event) => event.buttons || this.#read(event));
    area.addEventListener("pointerup", (event) => this.#read(event));
    area.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || tip.remove());
    area.addEventListener("light", (event) => this.#light(/** @type {CustomEvent} */ (event).detail));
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
    const space = this.#paint(raster, this.#cameraFor(width, height - head, 12), 2);
    const svg = `<svg xmlns="${SVG}" width="${width}" height="${height}" font-family="Arial, sans-serif">
<rect width="${width}" height="${height}" fill="${colour("paper")}"/>
${text([width / 2, 24], this.title.innerHTML, colour("ink"), 17)}${legend(this.#layers, [40, 50])}
<g transform="translate(0 ${head})">${box(space)}
<image width="${width}" height="${height - head}" href="${raster.canvas.toDataURL()}"/>${marks(this.#shown, space)}</g></svg>`;
    if (format === "svg") return downloadBlob(`${this.name}.svg`, new Blob([svg], { type: "image/svg+xml" }));
    const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = make("canvas", { width: 2 * width, height: 2 * height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, 2 * width, 2 * height);
    download(`${this.name}.png`, canvas.toDataURL());
  }

  remove() {
    clearTimeout(this.#resting);
    cancelAnimationFrame(this.#swinging);
    onScreen.delete(this);
    super.remove();
  }
}
