// An axis's ticks. Plotly would mix ways of writing them, and does not measure whether their labels fit.

import { findAll } from "../common/dom.js";
import { powerOf, tenTo, trimmed, written } from "./numbers.js";

const GAP_PX = 2;
const MOST_TICKS = 7;

/** @param {number} first @param {number} last */
const counting = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** All plain, or all times one power of ten. @param {number} low @param {number} high @returns {[number, string][]} */
function evenTicks(low, high, leastStep = 0) {
  const rough = Math.max((high - low) / MOST_TICKS, leastStep);
  const step = Math.min(...[1, 2, 5, 10].map((digit) => digit * 10 ** powerOf(rough)).filter((size) => size >= rough));
  if (!(Math.max(-low, high) / step < 1e15)) return []; // finer than floating point
  const values = counting(Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)).map((count) => count * step);
  const [first, last] = [powerOf(Math.max(...values.map(Math.abs), step)), powerOf(step)];
  const power = first < -4 || (first > 5 && last > 3) ? first : 0;
  return values.map((value) => [value, trimmed(written(value, last, power))]);
}

/** All plain, or each with its own power of ten. @param {number} low @param {number} high Powers. @returns {[number, string][]} */
function logTicks(low, high) {
  if (high - low < 0.9) return evenTicks(10 ** low, 10 ** high);
  const stride = Math.floor((high - low) / 7) + 1;
  const digits = high - low < 2.5 ? [1, 2, 5] : [1];
  const ticks = counting(Math.floor(low), Math.ceil(high))
    .filter((power) => power % stride === 0)
    .flatMap((power) => digits.map((digit) => ({ digit, power, at: power + Math.log10(digit) })))
    .filter(({ at }) => at > low - 1e-9 && at < high + 1e-9);
  const plain = ticks.every(({ power }) => power >= -4 && power <= 5);
  return ticks.map(({ digit, power, at }) => [
    10 ** at,
    plain ? written(10 ** at, power) : `${digits.length > 1 ? `${digit}×` : ""}${tenTo(power)}`,
  ]);
}

/** @param {AxisLayout} axis One that brings its own ticks keeps them. @returns {AxisLayout} */
export function withTicks(axis) {
  if (axis.tickvals) return axis;
  const [low, high] = axis.range;
  const ticks = axis.type === "log" ? logTicks(low, high) : evenTicks(low, high, axis.whole ? 1 : 0);
  return { ...axis, tickvals: ticks.map(([value]) => value), ticktext: ticks.map(([, text]) => text) };
}

/** Show every second or third label of the horizontal axis where all do not fit. @param {HTMLElement} graph */
export function thinTicks(graph) {
  const labels = findAll(".xtick text", graph)
    .map((node) => ({ node, box: node.getBoundingClientRect() }))
    .filter(({ box }) => box.width)
    .sort((one, other) => one.box.left - other.box.left);
  const crowdedAt = (/** @type {number} */ stride) =>
    labels.slice(stride).some(({ box }, index) => box.left - labels[index].box.right < GAP_PX);
  let stride = 1;
  while (crowdedAt(stride)) stride++;
  const zero = Math.max(
    0,
    labels.findIndex(({ node }) => node.textContent === "0"),
  );
  for (const [index, { node }] of labels.entries()) node.style.visibility = (index - zero) % stride ? "hidden" : "";
}
