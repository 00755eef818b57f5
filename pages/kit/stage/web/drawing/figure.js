// What flat and 3-D plots share: a caption, the theme's colours and sizes, and saving as an image.

import { colour, download, fill, make, textOf } from "../common/dom.js";

const BASE_FONT = 14;

/** How much larger than on a laptop everything is drawn. */
export function zoom() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize) / BASE_FONT;
}

/** A copy of a trace with colour names resolved and sizes zoomed. @param {Trace & { z?: Rows }} trace @returns {Trace} */
export function themed(trace) {
  const { x, y, z, ...look } = trace;
  const scale = zoom();
  const styled = JSON.parse(JSON.stringify(look), (key, value) => {
    if (key === "color" || key === "fillcolor") return colour(value);
    if (key === "colorscale")
      return value.map((/** @type {[number, { color: string }]} */ [at, { color }]) => [at, color]);
    return (key === "width" || key === "size") && typeof value === "number" ? value * scale : value;
  });
  return { ...styled, x, y, ...(z && { z }) };
}

export function baseLayout() {
  return {
    font: {
      family: getComputedStyle(document.documentElement).getPropertyValue("--font"),
      size: 12 * zoom(),
      color: colour("muted"),
    },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
  };
}

/** @param {AxisLayout} axis */
export function styledAxis(axis) {
  const title = { ...axis.title, standoff: 6 * zoom(), font: { size: 13 * zoom(), color: colour("ink") } };
  return { ...axis, title, gridcolor: colour("grid"), zerolinecolor: colour("rule"), exponentformat: "power" };
}

export class Figure {
  graph = /** @type {PlotlyGraph} */ (make("div", { class: "graph", "aria-hidden": "true" }));
  title = make("b");
  #legend = make("span", { class: "legend" });
  #summary = make("p", { class: "unseen", "aria-live": "polite" });
  #announcing = 0;
  #caption = "";
  #size = "";

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.area = make("div", { class: "area", "data-plot": name }, this.graph);
    this.node = make("figure", {}, make("figcaption", {}, this.title, this.#legend), this.area, this.#summary);
    this.observer = new ResizeObserver(() => this.followSize());
    this.observer.observe(this.area);
  }

  /** @param {string} part */
  caption(part) {
    if (part === this.#caption) return;
    this.#caption = part;
    /** @type {Caption} */
    const { title, legend, summary } = JSON.parse(part);
    fill(this.title, title);
    fill(this.#legend, legend);
    // A screen reader hears where a gesture ended, not every picture on the way.
    clearTimeout(this.#announcing);
    this.#announcing = setTimeout(() => fill(this.#summary, summary), 400);
  }

  size() {
    const [width, height] = [this.area.clientWidth, this.area.clientHeight];
    this.#size = `${width} ${height}`;
    return { width: Math.max(width, 120), height: Math.max(height, 100) };
  }

  followSize() {
    if (this.#size && this.#size !== `${this.area.clientWidth} ${this.area.clientHeight}`) this.redraw();
  }

  /** Have plotly draw everything afresh. @returns {unknown} */
  redraw() {
    return undefined;
  }

  /** What the saved image has beyond the plot on screen. */
  printLayout() {
    return {};
  }

  /** @param {"png" | "svg"} format */
  async save(format) {
    await this.redraw();
    const { data, layout } = this.graph;
    const title = { text: this.title.innerHTML, font: { color: colour("ink") } };
    // An image cannot reach the page's web font, and text measured in one font is cut off in another.
    const font = { ...layout.font, family: "Arial, sans-serif" };
    const page = { ...layout, font, title, paper_bgcolor: colour("paper"), margin: { l: 70, r: 20, t: 50, b: 60 } };
    const figure = {
      data: data.map((trace) => ({ ...trace, showlegend: Boolean(trace.name) })),
      layout: { ...page, ...this.printLayout() },
    };
    download(
      `${this.name}.${format}`,
      await Plotly.toImage(figure, { format, width: 900, height: 600, scale: format === "png" ? 2 : 1 }),
    );
  }

  get label() {
    return textOf(this.title.innerHTML);
  }

  remove() {
    this.observer.disconnect();
    Plotly.purge(this.graph);
    this.node.remove();
  }
}
