// Writes contours' heights on their lines. They are drawn without plotly, so they follow a nudge.

import { find } from "../common/dom.js";

/** Their type's size over the axes', as plots.css sets it. */
export const HEIGHT_TYPE = 0.92;
const SVG = "http://www.w3.org/2000/svg";
const SPACING = 10; // pixels between the places that are tried along a line
const FAVOURED = [0.62, 0.1]; // labels gather towards this share of the plot, so they keep still as their lines move

/** @typedef {{ text: string, x: number, y: number, half: number }} Label */

/** For each height, places along its lines that are in view. @param {Trace} trace @param {PlotlyAxis[]} axes */
function placesByHeight({ x, y, heights = [] }, [xaxis, yaxis]) {
  /** @type {Map<string, { xs: number[], ys: number[] }>} */
  const found = new Map(heights.map((text) => [text, { xs: [], ys: [] }]));
  let stroke = 0;
  let lastX = NaN;
  let lastY = NaN;
  for (let index = 0; index < x.length; index++) {
    const nextX = xaxis.c2p(x[index] ?? NaN) ?? NaN;
    const nextY = yaxis.c2p(y[index] ?? NaN) ?? NaN;
    const places = found.get(heights[stroke]);
    const steps = Math.min(Math.ceil((Math.abs(nextX - lastX) + Math.abs(nextY - lastY)) / SPACING), 200);
    for (let step = 0; step < steps; step++) {
      const across = nextX + ((lastX - nextX) * step) / steps;
      const down = nextY + ((lastY - nextY) * step) / steps;
      if (across < 0 || across > xaxis._length || down < 0 || down > yaxis._length) continue;
      places?.xs.push(across);
      places?.ys.push(down);
    }
    if (x[index] === null && x[index - 1] !== null) stroke++;
    lastX = nextX;
    lastY = nextY;
  }
  return found;
}

/** One label for each height that has room for it. @param {Trace} trace @param {PlotlyAxis[]} axes @param {number} size Of the type. */
export function heightLabels(trace, axes, size) {
  const [width, height] = axes.map((axis) => axis._length);
  /** @type {Label[]} */
  const labels = [];
  for (const [text, { xs, ys }] of placesByHeight(trace, axes)) {
    const half = 0.29 * size * text.length + 3;
    if (Math.hypot(...[xs, ys].map((all) => Math.max(...all) - Math.min(...all))) < 5 * half + size) continue;
    let best = -1;
    let nearest = Infinity;
    for (let index = 0; index < xs.length; index++) {
      const x = xs[index];
      const y = ys[index];
      const away = (x - FAVOURED[0] * width) ** 2 + (y - FAVOURED[1] * height) ** 2;
      if (away >= nearest || x < half || x > width - half || y < size || y > height - size) continue;
      if (labels.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 1.3 * size))
        continue;
      best = index;
      nearest = away;
    }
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
