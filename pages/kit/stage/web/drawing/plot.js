// A flat plot. Plotly draws it; after that, pictures that only move things are nudged into place.

import { colour, findAll, make } from "../common/dom.js";
import { worded, words } from "../common/wording.js";
import { rowsOf } from "../session/paths.js";
import { baseLayout, Figure, styledAxis, themed, zoom } from "./figure.js";
import { HEIGHT_TYPE, heightLabels } from "./heights.js";
import { nudge } from "./nudge.js";
import { Shading } from "./shading.js";
import { thinTicks, withTicks } from "./ticks.js";
import { View } from "./view.js";

/** The traces that a layer draws. Handles take their places from the scene. @param {Layer} layer @param {Rows} rows @returns {Trace[]} */
function tracesOf(layer, rows) {
  if (!("handles" in layer)) return "mode" in layer ? [layer] : [];
  return layer.styles.map(({ where, look }) => {
    const members = [...rows.keys()].filter((index) => where.every(([column, value]) => rows[index][column] === value));
    const [x, y] = layer.columns.map((column) => members.map((index) => rows[index][column] ?? null));
    return {
      ...look,
      part: layer.part,
      x,
      y,
      ...(look.text && { text: members.map((index) => look.text?.[index] ?? " ") }),
    };
  });
}

/** @param {Trace} trace Everything about it that a nudge cannot change. */
function lookOf(trace) {
  return JSON.stringify({
    ...trace,
    x: undefined,
    y: undefined,
    name: undefined,
    heights: !trace.heights,
    reading: undefined,
  });
}

/** Arrows' heads and contours' heights, which plotly did not draw, as its annotations. @param {Trace} trace @param {PlotlyAxis[]} axes */
function annotationsOf(trace, axes) {
  const { x, y, line } = trace;
  const [color, size] = [line?.color, 12 * HEIGHT_TYPE];
  const look = { showarrow: false, font: { color, size }, bgcolor: colour("paper"), borderpad: 0 };
  const pen = { text: "", axref: "x", ayref: "y", arrowhead: 2, arrowcolor: color, arrowwidth: line?.width };
  if (trace.arrow)
    return x.flatMap((ax, at) =>
      ax === null || x[at + 1] === null ? [] : { ...pen, ax, ay: y[at], x: x[at + 1], y: y[at + 1] },
    );
  return heightLabels(trace, axes, size).map(({ text, x, y }) => ({
    ...look,
    text,
    x: axes[0].p2c(x),
    y: axes[1].p2c(y),
  }));
}

/** @type {Map<string, Plot>} */
const latest = new Map();

export class Plot extends Figure {
  /** @type {{ part: string, layer: Layer, rows: Rows | null, traces: Trace[], looks: string }[]} */
  layers = [];
  #frame = "";
  #revision = 0;
  #shading = new Shading();
  #view = new View();
  #viewing = 0;
  #unzoom = make("button", {
    class: "unzoom",
    pointerdown: (/** @type {Event} */ event) => event.stopPropagation(),
    click: () => this.zoom(0, [0, 0]),
  });
  /** The two axes as Python described them. @type {AxisLayout[]} */
  layouts = [];
  /** Called when what the plot shows has changed. */
  onDrawn = () => {};

  /** @param {string} name */
  constructor(name) {
    super(name);
    this.area.prepend(this.#shading.node);
    this.area.append(make("span", { class: "hint zoom-hint" }, words.zoom_hint));
    latest.set(name, this);
  }

  /** The plot of this name, if it is on the board. @param {string} name */
  static named(name) {
    const plot = latest.get(name);
    return plot?.node.isConnected ? plot : undefined;
  }

  /** Pixels from the corner of the axes. @param {{ clientX: number, clientY: number }} event */
  placeOf({ clientX, clientY }) {
    const { left, top } = this.area.getBoundingClientRect();
    return [clientX - left - this.axes[0]._offset, clientY - top - this.axes[1]._offset];
  }

  /** @param {number[]} place */
  holds(place, slack = 0) {
    return this.axes.every((axis, at) => place[at] >= -slack && place[at] <= axis._length + slack);
  }

  get isZoomed() {
    return this.#view.times > 1;
  }

  /** @param {number} factor 0 shows the whole plot again. @param {number[]} about The place that stays still. */
  zoom(factor, about) {
    const [across, down] = about.map((pixels, at) => Math.min(Math.max(pixels / this.axes[at]._length, 0), 1));
    this.#view.zoom(factor, [across, 1 - down]);
    this.#showView();
  }

  /** Move what is drawn by some pixels. @param {number[]} pixels */
  pan([across, down]) {
    this.#view.pan([-across / this.axes[0]._length, down / this.axes[1]._length]);
    if (this.isZoomed) this.#showView();
  }

  #showView() {
    this.#viewing ||= requestAnimationFrame(() => {
      this.#viewing = 0;
      if (this.node.isConnected) this.redraw();
    });
  }

  /** @returns {[PlotlyAxis, PlotlyAxis]} */
  get axes() {
    const { xaxis, yaxis } = this.graph._fullLayout;
    return [xaxis, yaxis];
  }

  /** The layers of one kind. @template {"handles" | "command" | "field" | "preview"} Key @param {Key} key */
  layersWith(key) {
    const found = this.layers.map(({ layer }) => layer).filter((layer) => key in layer);
    return /** @type {Extract<Layer, Record<Key, string>>[]} */ (found);
  }

  /** @param {string[]} parts @param {Scene} scene @param {boolean} holding A gesture is under way, so axes stay. */
  update([frame, _caption, ...parts], scene, holding) {
    let afresh = parts.length !== this.layers.length || (frame !== this.#frame && !holding);
    if (frame !== this.#frame && !holding) this.#view.reset();
    if (!holding || !this.#frame) this.#frame = frame;
    const before = this.layers;
    this.layers = parts.map((part, index) => {
      const old = before[index];
      /** @type {Layer} */
      const layer = old?.part === part ? old.layer : JSON.parse(part);
      const rows = "handles" in layer ? rowsOf(scene, layer.handles) : null;
      if (old?.part === part && old.rows === rows) return old;
      const traces = tracesOf(layer, rows ?? []);
      const looks = traces.map(lookOf).join();
      afresh ||= looks !== old?.looks;
      return { part, layer, rows, traces, looks };
    });
    if (afresh || !this.#move(before)) this.redraw();
    else if (this.layers.some((entry, index) => entry !== before[index])) this.onDrawn();
  }

  /** @param {Plot["layers"]} before */
  #move(before) {
    let drawn = 0;
    return this.layers.every((entry, index) => {
      const changed = entry !== before[index];
      if (changed && "field" in entry.layer) this.#shading.paint(entry.layer, ...this.axes);
      return entry.traces.every(({ x, y, name, heights }) => {
        const trace = this.graph.data[drawn++];
        return !changed || nudge(this.graph, Object.assign(trace, { x, y, name, heights }), ...this.axes);
      });
    });
  }

  redraw() {
    /** @type {PlotAxes} */
    const { equal, ...whole } = JSON.parse(this.#frame);
    this.layouts = [whole.xaxis, whole.yaxis];
    const [xaxis, yaxis] = this.layouts.map((axis, at) => withTicks(this.#view.of(axis, at)));
    const frame = {
      showline: true,
      mirror: true,
      linecolor: colour("rule"),
      fixedrange: true,
      constrain: "domain",
    };
    const layout = {
      ...baseLayout(),
      ...this.size(),
      margin: { l: 52 * zoom(), r: 8 * zoom(), t: 4, b: 45 * zoom() },
      xaxis: { ...styledAxis(xaxis), ...frame, tickangle: 0 },
      yaxis: { ...styledAxis(yaxis), ...frame, automargin: true, ...(equal && { scaleanchor: "x" }) },
      datarevision: ++this.#revision,
    };
    const traces = this.layers.flatMap((entry) => entry.traces);
    this.area.dataset.parts = this.layers.map(({ layer }) => layer.part).join(" ");
    const [left, bottom] = [xaxis, yaxis].map((axis) =>
      axis.range.map((end) => (axis.type === "log" ? 10 ** end : end)),
    );
    // Plotly makes no elements for a trace that is empty or out of view, so it starts as a stand-in and is nudged into place.
    const data = traces.map((trace, index) => {
      const isEmpty = !trace.x.some((x, at) => x !== null && trace.y[at] !== null);
      const standIn = (isEmpty && !trace.text) || trace.arrow || (this.isZoomed && trace.mode === "lines");
      return {
        ...themed({ ...trace, reading: undefined }),
        type: "scatter",
        uid: `t${index}`,
        ...(standIn && { x: left, y: bottom }),
      };
    });
    for (const labels of findAll(".heights", this.graph)) labels.remove();
    const done = Plotly.react(this.graph, data, layout, { staticPlot: true });
    thinTicks(this.graph);
    data.forEach((trace, index) => {
      const { x, y } = traces[index];
      if (trace.x !== x || trace.heights) nudge(this.graph, Object.assign(trace, { x, y }), ...this.axes);
    });
    this.#shading.paint(this.layersWith("field")[0], ...this.axes);
    this.#unzoom.textContent = worded(words.unzoom, { times: Number(this.#view.times.toPrecision(2)) });
    if (!this.isZoomed && this.#unzoom === document.activeElement) this.area.focus();
    if (!this.isZoomed) this.#unzoom.remove();
    else if (!this.#unzoom.isConnected) this.area.append(this.#unzoom);
    this.area.dispatchEvent(new Event("redrawn"));
    this.onDrawn();
    return done;
  }

  printLayout() {
    const annotations = this.graph.data.flatMap((trace) => /** @type {object[]} */ (annotationsOf(trace, this.axes)));
    return { images: this.#shading.asImages(), annotations, showlegend: true };
  }
}
