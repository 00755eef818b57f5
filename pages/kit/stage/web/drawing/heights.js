// Writes contours' heights on their lines. They are drawn without plotly, so they follow a nudge.

import { find } from "../common/dom.js";

/** Their type's size over the axes', as plots.css sets it. */
export const HEIGHT_TYPE = 0.92;
const SVG = "http://www.w3.org/2000/svg";
const SPACING = 10; // pixels between the places that are tried along a line
const FAVOURED = [0.62, 0.1]; // labels gather towards this share of the plot, so they keep still as their lines move

/** @typedef {{ text: string, x: number, y: number, half: number }} Label */

/** For each height, the places along its lines. @param {Trace} trace @param {PlotlyAxis[]} axes */
function placesByHeight({ x, y, heights = [] }, [xaxis, yaxis]) {
  /** @type {Map<string, number[][]>} */
  const found = new Map(heights.map((text) => [text, []]));
  let stroke = -1;
  /** @type {number[] | null} */
  let before = null;
  x.forEach((value, index) => {
    const place = value === null ? null : [xaxis.c2p(value), yaxis.c2p(y[index] ?? 0)];
    if (place && !before) stroke++;
    if (place && before) {
      const [dx, dy] = [place[0] - before[0], place[1] - before[1]];
      const steps = Math.min(Math.ceil(Math.hypot(dx, dy) / SPACING), 200);
      for (let step = 0; step < steps; step++)
        found.get(heights[stroke])?.push([place[0] - (dx * step) / steps, place[1] - (dy * step) / steps]);
    }
    before = place;
  });
  return found;
}

/** One label for each height that has room for it. @param {Trace} trace @param {PlotlyAxis[]} axes @param {number} size Of the type. */
export function heightLabels(trace, axes, size) {
  const [width, height] = axes.map((axis) => axis._length);
  /** @type {Label[]} */
  const labels = [];
  for (const [text, places] of placesByHeight(trace, axes)) {
    const half = 0.29 * size * text.length + 3;
    const [xs, ys] = [0, 1].map((at) => places.map((place) => place[at]));
    if (Math.hypot(...[xs, ys].map((all) => Math.max(...all) - Math.min(...all))) < 5 * half + size) continue;
    let [best, nearest] = [-1, Infinity];
    places.forEach(([x, y], index) => {
      const away = (x - FAVOURED[0] * width) ** 2 + (y - FAVOURED[1] * height) ** 2;
      if (away >= nearest || x < half || x > width - half || y < size || y > height - size) return;
      if (labels.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 1.3 * size))
        return;
      [best, nearest] = [index, away];
    });
    if (best >= 0) labels.push({ text, x: xs[best], y: ys[best], half });
  }
  return labels;
}

/** Beside the trace's own elements, whose opacity would fade them. @param {Element} group @param {string} id @param {Label[]} labels @param {string} fill */
export function writeHeights(group, id, labels, fill) {
  let holder = find(`.heights.of-${id}`, group.parentElement ?? group);
  if (!holder) {
    holder = document.createElementNS(SVG, "g");
    holder.setAttribute("class", `heights of-${id}`);
    holder.style.fill = fill;
    group.after(holder);
  }
  while (holder.children.length > labels.length) holder.lastChild.remove();
  labels.forEach(({ text, x, y }, index) => {
    const node = holder.children[index] ?? holder.appendChild(document.createElementNS(SVG, "text"));
    if (node.textContent !== text) node.textContent = text;
    node.setAttribute("x", x.toFixed(1));
    node.setAttribute("y", y.toFixed(1));
  });
}
