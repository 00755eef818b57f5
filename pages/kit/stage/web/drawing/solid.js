// A 3-D plot. It keeps its camera, and skips pictures that it is too slow for.

import { colour } from "../common/dom.js";
import { baseLayout, Figure, styledAxis, themed } from "./figure.js";

const SURFACE = {
  showscale: false,
  opacity: 0.92,
  hoverinfo: "skip",
  lighting: { ambient: 0.85, diffuse: 0.35, specular: 0 },
};

/** Titles in 3-D show tags as text. Users' own angle brackets arrive escaped. @param {string} html */
const untagged = (html) => html.replace(/<[^>]*>/g, "");

export class Solid extends Figure {
  /** @type {string[]} */
  #parts = [];
  /** @type {Promise<unknown> | null} */
  #due = null;

  /** @param {string[]} parts */
  update([frame, _caption, ...traces]) {
    const parts = [frame, ...traces];
    if (parts.every((part, index) => part === this.#parts[index])) return;
    this.#parts = parts;
    this.#due ??= new Promise(requestAnimationFrame).then(() => {
      this.#due = null;
      return this.node.isConnected && this.redraw();
    });
  }

  redraw() {
    const [{ scene }, surface, trail] = this.#parts.map((part) => JSON.parse(part));
    const axes = Object.entries(scene).map(([name, axis]) => [
      name,
      {
        ...styledAxis({ ...axis, title: { text: untagged(axis.title.text) } }),
        nticks: 5,
        showspikes: false,
        gridcolor: colour("rule"),
      },
    ]);
    const turned = this.graph._fullLayout?.scene?._scene?.getCamera();
    const camera = turned ?? { eye: { x: 1.3, y: -1.45, z: 0.75 }, center: { x: 0, y: 0, z: -0.2 } };
    const layout = {
      ...baseLayout(),
      ...this.size(),
      margin: { l: 0, r: 0, t: 0, b: 0 },
      scene: {
        ...Object.fromEntries(axes),
        camera,
        hovermode: false,
        aspectmode: "manual",
        aspectratio: { x: 1, y: 1, z: 0.75 },
      },
    };
    return Plotly.react(this.graph, [{ ...themed(surface), ...SURFACE }, themed(trail)], layout, {
      displayModeBar: false,
      scrollZoom: false,
    });
  }
}
