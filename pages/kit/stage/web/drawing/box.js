// The floor of a 3-D view, and each axis on an edge of the box where nothing covers it.

import { colour, textOf } from "../common/dom.js";
import { share } from "./camera.js";
import { BASE_LETTER, mixed, point, stroked, text, widthOf } from "./strokes.js";

const CLEARANCE = 0.3; // letters, between one text and the next

/** Writes texts, and leaves out any that would touch an earlier one. @param {import("./camera.js").Camera} camera */
function writer({ width, height, letter }) {
  /** @type {number[][]} */
  const taken = [];
  /** @param {number[]} place @param {string} html @param {boolean} [isTitle] A title moves to stay in the picture. */
  return (place, html, isTitle = false) => {
    const size = isTitle ? 1.1 * letter : letter;
    const half = [(widthOf(isTitle ? textOf(html) : html) * size) / 2, size / 2];
    const [x, y] = [width, height].map((most, k) => Math.max(half[k] + 2, Math.min(place[k], most - half[k] - 2)));
    const touches = (/** @type {number[]} */ [left, top, across, down]) =>
      Math.abs(left - x) < across + half[0] + CLEARANCE * letter &&
      Math.abs(top - y) < down + half[1] + CLEARANCE * letter;
    if (!isTitle && (x !== place[0] || y !== place[1] || taken.some(touches))) return "";
    taken.push([x, y, ...half]);
    return text([x, y], html, colour(isTitle ? "ink" : "muted"), size);
  };
}

/**
 * Where an axis's numbers and title go.
 * @param {SolidAxis} axis @param {number[][]} ends On the screen. @param {number[]} away Roughly, from the box.
 * @param {number} letter
 */
function beside(axis, [start, end], away, letter) {
  const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
  const normal = [(start[1] - end[1]) / length, (end[0] - start[0]) / length];
  const out = normal.map((part) => part * Math.sign(normal[0] * away[0] + normal[1] * away[1] || 1));
  /** How far a text of this width reaches outwards. @param {number} letters */
  const reach = (letters) => (Math.abs(out[0]) * letters + Math.abs(out[1])) * letter;
  const off = (/** @type {number} */ along, /** @type {number} */ by) =>
    mixed(start, end, along).map((value, k) => value + out[k] * (by + 0.4 * letter));
  const widest = Math.max(0, ...axis.ticks.map(([, name]) => widthOf(name)));
  const needs = Math.min((widest + 0.5) / Math.abs(out[1]), 1.4 / Math.abs(out[0])) * letter;
  const gap = Math.abs(share(axis, axis.ticks[1]?.[0] ?? axis.range[1]) - share(axis, axis.ticks[0]?.[0])) * length;
  const [every, zero] = [
    Math.ceil(needs / gap) || 1,
    Math.max(
      0,
      axis.ticks.findIndex(([value]) => !value),
    ),
  ];
  const numbers = axis.ticks
    .filter((_, k) => (k - zero) % every === 0)
    .map(([value, name]) => ({ name, place: off(share(axis, value), reach(widthOf(name)) / 2) }));
  const place = off(0.5, reach(widest) + reach(1.1 * widthOf(textOf(axis.title))) / 2 + 0.3 * letter);
  return length < 3 * letter ? [] : [{ name: axis.title, place, numbers }];
}

/** @param {import("./strokes.js").Space} space */
export function box({ axes, camera }) {
  const { letter } = camera;
  const at = (/** @type {number[]} */ [u, v, w = 0]) => camera.project(u, v, w).slice(0, 2);
  const stroke = (/** @type {number[][]} */ ...ends) => `M${ends.map(at).map(point).join("L")}`;
  const [xs, ys] = axes.map((axis) => axis.ticks.map(([value]) => share(axis, value)));
  const grid = [...xs.map((u) => stroke([u, 0], [u, 1])), ...ys.map((v) => stroke([0, v], [1, v]))];
  const [frontU, frontV] = camera.near.map((towards) => Number(towards > 1e-9));
  const left = camera.right.slice(0, 2).map((towards) => Number(towards < 0));
  const upright = camera.level > 0.4 ? [left, [...left, 1]] : [];
  // Seen from above, y is on the left, as on a flat plot.
  const sideU = upright.length ? frontU : left[0];

  const middle = at([0.5, 0.5]);
  /** @param {SolidAxis} axis @param {...number[]} ends */
  function onFloor(axis, ...ends) {
    const [x, y] = at(mixed(ends[0], ends[1], 0.5));
    return beside(axis, ends.map(at), [x - middle[0], y - middle[1] + 1], letter);
  }
  const heights = upright.length ? beside(axes[2], upright.map(at), [-1, 0], letter) : [];
  for (const title of heights) title.place = at(upright[1]).map((value, k) => value - k * 1.4 * letter);
  const labels = [
    ...heights,
    ...onFloor(axes[0], [0, frontV], [1, frontV]),
    ...onFloor(axes[1], [sideU, 0], [sideU, 1]),
  ];
  const write = writer(camera);
  const edges = stroke([0, 0], [1, 0], [1, 1], [0, 1], [0, 0]) + (upright.length ? stroke(...upright) : "");
  return [
    stroked([grid.join("")], { color: "grid", width: 1 }, letter / BASE_LETTER),
    stroked([edges], { color: "rule", width: 1 }, letter / BASE_LETTER),
    ...labels.map(({ place, name }) => write(place, name, true)),
    ...labels.flatMap(({ numbers }) => numbers.map(({ place, name }) => write(place, name))),
  ].join("");
}
