// Lays a picture's cells out and passes each its parts. It knows nothing of what they mean.

import { find, make } from "../common/dom.js";
import { Panel } from "../controls/panel.js";
import { isAdjusting, isHeld, whenStill } from "../controls/still.js";
import { Plot } from "../drawing/plot.js";
import { Solid } from "../drawing/solid.js";
import { keepBars, makeRoom } from "./room.js";

export class Board {
  /** @type {Map<string, Panel | Plot | Solid>} */
  cells = new Map();
  /** @type {Frame | null} */
  frame = null;
  #layout = "";
  /** As wide as the page and as tall as its type: all that the room for text depends on, besides the text. */
  #ruler = make("div", { class: "ruler" });
  #observer = new ResizeObserver(() => this.#refit(false));
  #refitAsNeeded = () => this.#refit(isAdjusting());

  /** @param {HTMLElement} stage @param {Driver} driver @param {(plot: Plot) => void} [onPlot] */
  constructor(stage, driver, onPlot = () => {}) {
    this.stage = stage;
    this.driver = driver;
    this.onPlot = onPlot;
    /** @type {HTMLElement} */
    this.node = find(".board", stage);
    this.node.addEventListener("pointerdown", keepBars, { capture: true });
    this.#observer.observe(stage.appendChild(this.#ruler));
  }

  get figures() {
    return [...this.cells.values()].filter((cell) => cell instanceof Plot || cell instanceof Solid);
  }

  /** @param {Frame} frame @param {boolean} holding */
  show(frame, holding) {
    this.frame = frame;
    const rearranged = frame.layout !== this.#layout;
    if (rearranged) this.#arrange(JSON.parse(frame.layout));
    this.#layout = frame.layout;
    // Text first, so that each plot is drawn once, at the size that the text leaves it.
    this.#write(false);
    const measure = rearranged || !isHeld();
    if (measure) makeRoom(this.node, isAdjusting() && !rearranged);
    else whenStill(this.#refitAsNeeded);
    this.#draw(holding);
    if (measure) for (const figure of this.figures) figure.followSize();
    if (measure && document.fonts.status === "loading") document.fonts.ready.then(() => whenStill(this.#refitAsNeeded));
    this.stage.dataset.frame = String(Number(this.stage.dataset.frame ?? 0) + 1);
  }

  /** Bring the handles, and with `controls` the controls too, into line with the scene. @param {boolean} holding */
  follow(holding, controls = false) {
    this.#write(controls);
    this.#draw(holding);
  }

  /** @param {boolean} controls */
  #write(controls) {
    for (const [name, cell] of this.cells) {
      const parts = this.frame?.cells[name] ?? [];
      if (cell instanceof Panel) cell.update(parts, controls);
      else cell.caption(parts[1]);
    }
  }

  /** @param {boolean} holding */
  #draw(holding) {
    for (const figure of this.figures) figure.update(this.frame?.cells[figure.name] ?? [], this.driver.scene, holding);
  }

  /** @param {boolean} growOnly */
  #refit(growOnly) {
    if (!this.node.isConnected) return;
    makeRoom(this.node, growOnly);
    for (const figure of this.figures) figure.followSize();
  }

  /** @param {Layout} layout */
  #arrange({ rows, order, plots, widths, heights }) {
    const tracks = (/** @type {number[]} */ shares, least = "0") =>
      shares.map((share) => `minmax(${least}, ${share}fr)`).join(" ");
    this.node.style.setProperty("--areas", rows.map((row) => `"${row.join(" ")}"`).join(" "));
    this.node.style.setProperty("--widths", tracks(widths));
    this.node.style.setProperty("--heights", tracks(heights, "auto"));
    for (const [name, cell] of this.cells) {
      const kind = cell instanceof Panel ? undefined : cell.constructor.name;
      if (order.includes(name) && kind === plots[name]) continue;
      cell.remove();
      this.cells.delete(name);
    }
    let place = 0;
    for (const name of order) {
      const inFrame = find(`[data-cell="${name}"]`, this.stage);
      if (!inFrame && !rows.flat().includes(name)) continue;
      const cell = this.cells.get(name) ?? this.#make(name, plots[name], inFrame);
      this.cells.set(name, cell);
      if (inFrame) continue;
      cell.node.style.setProperty("--area", name);
      if (this.node.children[place] !== cell.node) this.node.insertBefore(cell.node, this.node.children[place] ?? null);
      place++;
    }
  }

  /** @param {string} name @param {string | undefined} kind @param {HTMLElement | null} inFrame */
  #make(name, kind, inFrame) {
    if (kind === "Solid") return new Solid(name);
    if (!kind)
      return new Panel(inFrame ?? make("div", { class: "panel", "data-panel": name, tabindex: 0 }), this.driver);
    const plot = new Plot(name);
    this.onPlot(plot);
    return plot;
  }

  remove() {
    this.#observer.disconnect();
    for (const figure of this.figures) figure.remove();
  }
}
