// The lines and markers of a 3-D view, as SVG.

import { colour, textOf } from "../common/dom.js";
import { share } from "./camera.js";

/** @typedef {import("./camera.js").Camera} Camera */
/**
 * One painting of the surfaces. `lines` keeps each layer's SVG for as long as that painting lasts.
 * @typedef {{ axes: SolidAxis[], camera: Camera, cover(place: number[]): number, lines: WeakMap<object, string> }} Space
 */

const OPACITIES = [1, 0.6]; // in plain view, and behind a see-through surface
const STRIDE = 4; // pixels between the places at which a line is checked for cover
const ROOMY = 300; // pixels along the floor; markers on a smaller one shrink, or they would hide the surface
export const BASE_LETTER = 12;
/** @type {Record<string, number[]>} */
const DASHES = { dash: [4, 3], dot: [1, 2] };

/** Corners at these distances from the middle, in turn. @param {number} count @param {number[]} radii */
const polygon = (count, radii, start = 0) =>
  Array.from({ length: count }, (_, k) => {
    const [angle, radius] = [2 * Math.PI * (k / count + start), radii[k % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

/** @type {Record<string, number[][]>} */
const SHAPES = {
  circle: polygon(16, [1]),
  square: polygon(4, [1.4], 1 / 8),
  diamond: polygon(4, [1.3]),
  "triangle-up": polygon(3, [1.2]),
  "triangle-down": polygon(3, [1.2], 1 / 2),
  star: polygon(10, [1.35, 0.55]),
  cross: polygon(12, [1.25, 1.25, 0.55], -1 / 24),
  x: polygon(12, [1.25, 1.25, 0.55], 1 / 12),
};

export const point = (/** @type {number[]} */ [x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;
export const mixed = (/** @type {number[]} */ a, /** @type {number[]} */ b, /** @type {number} */ t) =>
  a.map((value, k) => value + (b[k] - value) * t);

/** @param {number[]} place @param {string} html @param {string} fill @param {number} size */
export function text([x, y], html, fill, size, anchor = "middle") {
  const plain = (/[<&]/.test(html) ? textOf(html) : html).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text x="${x}" y="${y}" dy="0.35em" fill="${fill}" font-size="${size}" text-anchor="${anchor}">${plain}</text>`;
}

/** The stretch of a segment that is inside the box, as shares of its length. @param {number[]} a @param {number[]} b */
function inside(a, b) {
  let [from, to] = [0, 1];
  for (let k = 0; k < 3; k++) {
    const [low, high] = [-0.001, 1.001].map((wall) => (wall - a[k]) / (b[k] - a[k]));
    from = Math.max(from, Math.min(low, high));
    to = Math.min(to, Math.max(low, high));
  }
  return [from, to];
}

/** A path for each degree of cover. @param {number[][]} places NaN lifts the pen. @param {Space} space */
function paths(places, { camera, cover }) {
  const drawn = ["", "", ""];
  let pen = -1;
  for (let k = 1; k < places.length; k++) {
    const [from, to] = inside(places[k - 1], places[k]);
    if (from !== 0 || !(to > 0)) pen = -1;
    if (!(from < to)) continue;
    const [a, b] = [from, to].map((t) => {
      const [u, v, w] = mixed(places[k - 1], places[k], t);
      return camera.project(u, v, w);
    });
    const count = Math.ceil(Math.hypot(b[0] - a[0], b[1] - a[1]) / STRIDE) || 1;
    for (let piece = 0; piece < count; piece++) {
      const covered = cover(mixed(a, b, (piece + 0.5) / count));
      if (covered === pen) continue;
      const here = point(mixed(a, b, piece / count));
      if (pen >= 0) drawn[pen] += `L${here}`;
      drawn[covered] += `M${here}`;
      pen = covered;
    }
    drawn[pen] += `L${point(b)}`;
  }
  return drawn.slice(0, 2);
}

/** An arrowhead at the end of each stroke. @param {number[][]} places In threes: start, end, gap. @param {Camera} camera */
function heads(places, camera) {
  const onScreen = places.map(([u, v, w]) => camera.project(u, v, w));
  const drawn = onScreen.map(([x, y], k) => {
    if (k % 3 !== 1 || inside(places[k - 1], places[k])[1] !== 1) return "";
    const [dx, dy] = [onScreen[k - 1][0] - x, onScreen[k - 1][1] - y];
    const [angle, length] = [Math.atan2(dy, dx), Math.min(0.8 * camera.letter, Math.hypot(dx, dy) / 2)];
    const barb = (/** @type {number} */ by) =>
      point([x + length * Math.cos(angle + by), y + length * Math.sin(angle + by)]);
    return `M${barb(-0.45)}L${point([x, y])}L${barb(0.45)}`;
  });
  return drawn.join("");
}

/** @param {string[]} drawn @param {Record<string, unknown>} line @param {number} zoom @param {string} [part] */
export function stroked(drawn, { color, width, dash }, zoom, opacity = 1, part = "") {
  const dashes = DASHES[String(dash)]?.map((length) => length * zoom * Math.max(Number(width), 1.5)) ?? "none";
  const pen = `fill="none" stroke="${colour(String(color))}" stroke-width="${Number(width) * zoom}" stroke-dasharray="${dashes}"`;
  const both = drawn.map((d, covered) => d && `<path d="${d}" opacity="${opacity * OPACITIES[covered]}"/>`);
  return `<g data-part="${part}" ${pen} stroke-linejoin="round">${both.join("")}</g>`;
}

/** Draws one of a layer's markers at a place on the screen. @param {Record<string, unknown>} marker @param {number} zoom */
function stamp({ color, symbol, size }, zoom) {
  const [shape, hollow] = String(symbol).split("-open");
  const [ink, radius] = [colour(String(color)), (Number(size) * zoom) / 2];
  const corners = (SHAPES[shape] ?? SHAPES.circle).map((corner) => point(corner.map((value) => value * radius)));
  const d = `M${corners.join("L")}Z${hollow ? "M-0.7 0h1.4" : ""}`;
  const pen =
    hollow === undefined
      ? `fill="${ink}" stroke="${colour("paper")}" stroke-width="${zoom}"`
      : `fill="none" stroke="${ink}" stroke-width="${1.6 * zoom}"`;
  return (/** @type {number[]} */ place) => `<path transform="translate(${point(place)})" d="${d}" ${pen}/>`;
}

/** @param {Relief} relief @param {Space} space */
function mesh({ heights, mesh: strips, colours, graded, level, part }, space) {
  const [rows, columns] = [heights.length - 1, heights[0].length - 1];
  const place = (/** @type {number} */ i, /** @type {number} */ j) => [
    i / columns,
    j / rows,
    share(space.axes[2], heights[j][i]),
  ];
  /** Between two lines of the grid. @param {number} at @param {(whole: number) => number[]} on */
  const between = (at, on) => mixed(on(Math.floor(at)), on(Math.ceil(at)), at % 1);
  const places = [];
  for (let k = 0; strips && k <= strips; k++) {
    places.push(...heights.map((_, j) => between((k * columns) / strips, (i) => place(i, j))), [NaN, NaN, NaN]);
    places.push(...heights[0].map((_, i) => between((k * rows) / strips, (j) => place(i, j))), [NaN, NaN, NaN]);
  }
  const line = { color: level === null ? colours[1] : "muted", width: graded ? 0.7 : 1.4 };
  const opacity = (graded ? 0.3 : 0.8) * (1 - space.camera.overhead);
  return stroked(paths(places, space), line, space.camera.letter / BASE_LETTER, opacity, part);
}

/** @param {Raised} layer @param {SolidAxis[]} axes */
export function placesOf({ x, y, z }, axes) {
  return x.map((_, k) => [x[k], y[k], z[k]].map((value, a) => share(axes[a], value)));
}

/** @param {Raised} layer @param {Space} space */
function line(layer, space) {
  const places = placesOf(layer, space.axes);
  const drawn = paths(places, space);
  if (layer.arrow) drawn[0] += heads(places, space.camera);
  return stroked(drawn, layer.line ?? {}, space.camera.letter / BASE_LETTER, layer.opacity, layer.part);
}

/** All that goes over the surfaces: lines, then markers from the back. @param {(Raised | Relief)[]} layers @param {Space} space */
export function marks(layers, space) {
  const zoom = space.camera.letter / BASE_LETTER;
  const span = Math.hypot(...space.camera.right) / zoom;
  let lines = "";
  const markers = [];
  for (const layer of layers) {
    if ("mesh" in layer || layer.line) {
      const drawn = space.lines.get(layer) ?? ("mesh" in layer ? mesh(layer, space) : line(layer, space));
      space.lines.set(layer, drawn);
      lines = "mesh" in layer ? drawn + lines : lines + drawn;
      continue;
    }
    const places = placesOf(layer, space.axes);
    const marker = layer.marker && stamp(layer.marker, zoom * Math.max(0.7, Math.min(span / ROOMY, 1)));
    for (const [k, [u, v, w]] of places.entries()) {
      const place = space.camera.project(u, v, w);
      const opacity = OPACITIES[space.cover(place)] * (layer.opacity ?? 1);
      if (!opacity || ![u, v, w].every((value) => value > -0.01 && value < 1.01)) continue;
      const beside = marker ? [place[0] + 16 * zoom, place[1] - 14 * zoom] : place;
      const { color, size } = layer.textfont ?? {};
      const label = layer.text?.[k] ? text(beside, layer.text[k], colour(String(color)), Number(size) * zoom) : "";
      const svg = `<g data-part="${layer.part ?? ""}"><g opacity="${opacity}">${marker?.(place) ?? ""}${label}</g></g>`;
      markers.push({ near: place[2], svg });
    }
  }
  markers.sort((a, b) => a.near - b.near);
  return lines + markers.map(({ svg }) => svg).join("");
}

/** One line of swatches and names, for a saved image. @param {(Raised | Relief)[]} layers @param {number[]} start */
export function legend(layers, [x, y]) {
  const keys = layers.filter(({ name }) => name);
  const drawn = keys.map((layer) => {
    const marker = "mesh" in layer ? { color: layer.colours[1], symbol: "square", size: 9 } : layer.marker;
    const line = ("line" in layer && layer.line) || {};
    const key = marker ? stamp(marker, 1)([x, y]) : stroked([`M${x - 8} ${y}h16`], line, 1);
    const name = text([x + 13, y], layer.name, colour("muted"), BASE_LETTER, "start");
    x += 36 + widthOf(textOf(layer.name)) * BASE_LETTER;
    return key + name;
  });
  return drawn.join("");
}

/** Roughly, in letters' heights. @param {string} words */
export const widthOf = (words) => [...words].reduce((sum, letter) => sum + (letter > "\u2e80" ? 1 : 0.55), 0);
