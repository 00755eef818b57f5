// Values between the samples that Python sent, and how far they can be trusted.

import { powerOf, toDigit } from "./numbers.js";

const MOST_DIGITS = 4;
const STEEP = 4; // levels of doubt, from which on a shade may jump between two samples
/** In cells. Polynomials may agree by chance at one place, so those around it have a say. */
const NEARBY = [-0.5, 0.5].flatMap((across) => [-0.5, 0.5].map((up) => [across, up]));

/** @param {number} share */
const within = (share) => Math.min(Math.max(share, 0), 1);

/** Lagrange's weights for the `count` nodes nearest a place, by index. @param {number[]} nodes @param {number} at @param {number} count */
function weights(nodes, at, count) {
  const first = Math.max(Math.min(Math.round(at * (nodes.length - 1) - (count - 1) / 2), nodes.length - count), 0);
  const near = [...nodes.keys()].slice(first, first + count);
  const weightOf = (/** @type {number} */ i) =>
    near.reduce((product, j) => (i === j ? product : (product * (at - nodes[j])) / (nodes[i] - nodes[j])), 1);
  return near.map((i) => [i, weightOf(i)]);
}

/**
 * The value at a place, and its likely error: how far polynomials through more and fewer samples disagree.
 * @param {Omit<Samples, "counts" | "unit">} grid @param {(column: number, row: number) => number} sample
 * @param {number[]} place @param {number[]} counts Of samples each way; the first gives the value.
 */
function interpolated({ window: [left, right, bottom, top], across, up }, sample, [x, y], counts) {
  const [estimates, ...nearby] = [[0, 0], ...NEARBY].map(([cellsAcross, cellsUp]) =>
    counts.map((count) => {
      const columns = weights(across, within((x - left) / (right - left) + cellsAcross * across[1]), count);
      let sum = 0;
      for (const [row, rowWeight] of weights(up, within((y - bottom) / (top - bottom) + cellsUp * up[1]), count))
        for (const [column, weight] of columns) sum += rowWeight * weight * sample(column, row);
      return sum;
    }),
  );
  const doubts = [estimates, ...nearby].map((values) => Math.max(...values) - Math.min(...values));
  return [estimates[0], Math.max(...doubts) + 0.5];
}

/** The least and the most that the value at a place may be. @param {Samples} samples @param {number[]} place */
export function bounds(samples, place) {
  const { counts, across, unit } = samples;
  const [count, error] = interpolated(samples, (column, row) => counts[row * across.length + column], place, [6, 4, 5]);
  return [(count - error - 1) * unit, (count + error + 1) * unit]; // interpolating can magnify their rounding
}

/** The same from a field's shading, which has more samples and fewer digits. @param {Field} field @param {number[]} shades @param {number[]} place */
function shadedBounds({ field, columns, window }, shades, place) {
  const levels = atob(field);
  const rows = levels.length / columns;
  const [across, up] = [columns, rows].map((length) => Array.from({ length }, (_, index) => index / (length - 1)));
  const sample = (/** @type {number} */ column, /** @type {number} */ row) =>
    levels.charCodeAt((rows - 1 - row) * columns + column);
  const [level, error] = interpolated({ window, across, up }, sample, place, [4, 2, 3]);
  return [-1, 1].map((side) => {
    const shade = Math.min(Math.max((level + side * error * (error > STEEP ? 4 : 1)) / 127 - 1, -1), 1);
    const at = (Math.acos(-shade) / Math.PI) * (shades.length - 1); // the spacing of readings.py
    const below = Math.min(Math.floor(at), shades.length - 2);
    const saturated = below === 0 || below === shades.length - 2;
    return shades[below] + (saturated ? Number(side > 0) : at - below) * (shades[below + 1] - shades[below]);
  });
}

/** Such as "= 0.43", right to within one in its last digit; or "> 2"; or nothing. @param {number[]} range */
function stated([low, high]) {
  const middle = (low + high) / 2;
  const last = Math.max(Math.ceil(Math.log10(high - low)), powerOf(middle || 1) - MOST_DIGITS + 1);
  if (last < 0 || last <= powerOf(middle)) return `= ${toDigit(middle, last)}`;
  if (low * high <= 0) return "";
  const nearer = low > 0 ? low : high;
  const unit = 10 ** powerOf(nearer);
  return `${low > 0 ? "&gt;" : "&lt;"} ${toDigit(Math.trunc(nearer / unit) * unit, powerOf(nearer))}`;
}

/** What a layer reads at a place, as HTML. @param {Layer} layer @param {number[]} place */
export function readingAt(layer, place) {
  if (!("reading" in layer) || !layer.reading) return "";
  const { name, samples, shades } = layer.reading;
  let range = bounds(samples, place);
  if ("field" in layer && shades) {
    // The coarse samples can miss a narrow bump, so they count only where the shading agrees with them.
    const [[low, high], [least, most]] = [range, shadedBounds(layer, shades, place)];
    const agree = low <= most && high >= least && high - low < (most - least) / 2;
    range = agree ? [Math.max(low, least), Math.min(high, most)] : [least, most];
  }
  const value = stated(range);
  return value && `${name} ${value}`;
}
