// A flat plot. Plotly draws it; after that, pictures that only move things are nudged into place.

import { colour } from "../common/dom.js";
import { rowsOf } from "../session/paths.js";
import { baseLayout, Figure, styledAxis, themed, zoom } from "./figure.js";
import { nudge } from "./nudge.js";
import { Shading } from "./shading.js";
import { thinTicks } from "./ticks.js";

/** The traces that a layer draws. Handles take their places from the scene. @param {Layer} layer @param {Rows} rows @returns {Trace[]} */
function tracesOf(layer, rows) {
  if (!("handles" in layer)) return "mode" in layer ? [layer] : [];
  return layer.styles.map(({ where, look }) => {
    const members = [...rows.keys()].filter((index) => where.every(([column, value]) => rows[index][column] === value));
    const [x, y] = layer.columns.map((column) => members.map((index) => rows[index][column] ?? null));
    return { ...look, x, y, ...(look.text && { text: members.map((index) => look.text?.[index] ?? " ") }) };
  });
}

/** @param {Trace} trace Everything about it that a nudge cannot change. */
function lookOf(trace) {
  return JSON.stringify({ ...trace, x: undefined, y: undefined, name: undefined });
}

export class Plot extends Figure {
  /** @type {{ part: string, layer: Layer, rows: Rows | null, traces: Trace[], looks: string }[]} */
  layers = [];
  #frame = "";
  #revision = 0;
  #shading = new Shading();

  /** @param {string} name */
  constructor(name) {
    super(name);
    this.area.prepend(this.#shading.node);
  }

  /** @returns {[PlotlyAxis, PlotlyAxis]} */
  get axes() {
    const { xaxis, yaxis } = this.graph._fullLayout;
    return [xaxis, yaxis];
  }

  /** The layers of one kind. @template {"handles" | "command" | "field"} Key @param {Key} key */
  layersWith(key) {
    const found = this.layers.map(({ layer }) => layer).filter((layer) => key in layer);
    return /** @type {Extract<Layer, Record<Key, string>>[]} */ (found);
  }

  /** @param {string[]} parts @param {Scene} scene @param {boolean} holding A gesture is under way, so axes stay. */
  update([frame, _caption, ...parts], scene, holding) {
    let afresh = parts.length !== this.layers.length || (frame !== this.#frame && !holding);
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
  }

  /** @param {Plot["layers"]} before */
  #move(before) {
    let drawn = 0;
    return this.layers.every((entry, index) => {
      const changed = entry !== before[index];
      if (changed && "field" in entry.layer) this.#shading.paint(entry.layer, ...this.axes);
      return entry.traces.every(({ x, y, name }) => {
        const trace = this.graph.data[drawn++];
        return !changed || nudge(this.graph, Object.assign(trace, { x, y, name }), ...this.axes);
      });
    });
  }

  redraw() {
    /** @type {PlotAxes} */
    const { xaxis, yaxis, equal } = JSON.parse(this.#frame);
    const frame = {
      showline: true,
      mirror: true,
      linecolor: colour("rule"),
      fixedrange: true,
      constrain: "domain",
      nticks: 7,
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
    const [left, bottom] = [xaxis, yaxis].map((axis) =>
      axis.range.map((end) => (axis.type === "log" ? 10 ** end : end)),
    );
    // Plotly makes no elements for an empty trace, so each starts as a stand-in and is nudged to its real points.
    const data = traces.map((trace, index) => {
      const standIn = !trace.text && !trace.x.some((x, at) => x !== null && trace.y[at] !== null);
      return {
        ...themed(trace),
        type: "scatter",
        uid: `t${index}`,
        ...(standIn && { x: left, y: bottom }),
      };
    });
    const done = Plotly.react(this.graph, data, layout, { staticPlot: true });
    thinTicks(this.graph);
    data.forEach((trace, index) => {
      const { x, y } = traces[index];
      if (trace.x !== x) nudge(this.graph, Object.assign(trace, { x, y }), ...this.axes);
    });
    this.#shading.paint(this.layersWith("field")[0], ...this.axes);
    return done;
  }

  printLayout() {
    return { images: this.#shading.asImages(), showlegend: true };
  }
}
