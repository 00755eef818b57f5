// The values under the pointer, and the curve that they stand for on another plot. All come from the picture in hand.

import { make } from "../common/dom.js";
import { zoom } from "../drawing/figure.js";
import { powerOf, toDigit, trimmed } from "../drawing/numbers.js";
import { Plot } from "../drawing/plot.js";
import { bounds, readingAt } from "../drawing/readings.js";
import { placeTip, tip } from "../drawing/tipbox.js";

const LINE_REACH = 7;

/** @typedef {{ at: number[], away: number, trace: Trace, exact: boolean }} Hit */

const spot = make("div", { class: "spot" });
const ghost = make("div", { class: "ghost" });
/** @type {Plot | null} */
let owner = null;

/** The place on a stroke that is nearest to `place`. @param {number[]} place @param {number[]} start @param {number[]} end */
export function nearestOn(place, start, end) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const along = ((place[0] - start[0]) * dx + (place[1] - start[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return [start[0] + share * dx, start[1] + share * dy];
}

/** The handle, or else the marker, or else the line under the pointer. @param {Plot} plot @param {number[]} place */
function hitAt(plot, place) {
  const [xaxis, yaxis] = plot.axes;
  const scale = zoom();
  // Where every place has a reading, lines would only get in the way.
  const everywhere = plot.layers.some(({ layer }) => "reading" in layer);
  /** @type {Hit[]} */
  const best = [];
  for (const { layer, traces } of plot.layers) {
    for (const trace of traces) {
      const isLine = trace.mode === "lines";
      if (trace.silent || trace.fill || trace.mode === "text" || (isLine && everywhere)) continue;
      const rank = "handles" in layer ? 0 : isLine ? 2 : 1;
      const reach = (isLine ? LINE_REACH : (trace.marker?.size ?? 0) / 2 + 2) * scale;
      const pixels = trace.x.map((x, index) => [xaxis.c2p(x ?? NaN), yaxis.c2p(trace.y[index] ?? NaN)]);
      pixels.forEach((end, index) => {
        const near = isLine ? nearestOn(place, pixels[index - 1] ?? end, end) : end;
        const away = Math.hypot(near[0] - place[0], near[1] - place[1]);
        if (!(away <= Math.min(reach, best[rank]?.away ?? reach))) return;
        const at = isLine ? [xaxis.p2c(near[0]), yaxis.p2c(near[1])] : [trace.x[index], trace.y[index]].map(Number);
        best[rank] = { at, away, trace, exact: rank === 0 };
      });
    }
  }
  return best.find(Boolean);
}

/** The power of ten that one pixel is worth. @param {PlotlyAxis} axis @param {number} value */
export function pixelPower(axis, value) {
  return powerOf(axis.p2c(axis.c2p(value) + 1) - value);
}

/** @param {AxisLayout} layout @param {PlotlyAxis} axis @param {number} value @param {boolean} exact It is a point's own. */
function coordinate({ title, whole, tickvals = [], ticktext = [] }, axis, value, exact) {
  const last = pixelPower(axis, value);
  const tick = ticktext[tickvals.indexOf(whole ? Math.round(value) : value)];
  const text = exact
    ? trimmed(toDigit(value, Math.min(last, powerOf(value || 1) - 4)))
    : toDigit(value, whole ? Math.max(last, 0) : last);
  return `${title.text} = ${tick ?? text}`;
}

/** @param {Plot} plot @param {number[]} at */
function showPreview(plot, at) {
  const [layer] = plot.layersWith("preview");
  const other = layer && Plot.named(layer.preview);
  if (!other) return ghost.remove();
  const [xaxis, yaxis] = other.axes;
  const points = layer.x.map((x, index) => {
    const [low, high] = bounds(layer.heights[index], at);
    return [xaxis.c2p(x), Math.min(Math.max(yaxis.c2p((low + high) / 2), -1e6), 1e6)];
  });
  ghost.innerHTML = `<svg width="${xaxis._length}" height="${yaxis._length}"><polyline points="${points.join(" ")}"/></svg>`;
  ghost.style.translate = `${xaxis._offset}px ${yaxis._offset}px`;
  if (ghost.parentNode !== other.area) other.area.append(ghost);
}

export function hideTip() {
  for (const node of [tip, spot, ghost]) node.remove();
  if (owner) owner.onDrawn = () => {};
  owner = null;
}

/** @param {Plot} plot @param {() => number[] | null} where Pixels from the corner of the axes; asked again for each picture. */
export function showTip(plot, where) {
  const place = where();
  if (owner !== plot || !place || !plot.holds(place)) hideTip();
  if (!place || !plot.holds(place)) return;
  owner = plot;
  plot.onDrawn = () => showTip(plot, where);
  const { axes, area } = plot;
  const hit = hitAt(plot, place);
  // Round first, so that a reading belongs to the coordinates that are shown.
  const at =
    hit?.at ??
    axes.map((axis, index) => {
      const value = axis.p2c(place[index]);
      const unit = 10 ** pixelPower(axis, value);
      return Math.round(value / unit) * unit;
    });
  const lines = [
    hit?.trace.name && `<b>${hit.trace.name}</b>`,
    ...plot.layouts.map((layout, index) => coordinate(layout, axes[index], at[index], Boolean(hit?.exact))),
    ...plot.layers.map(({ layer }) => readingAt(layer, at)).map((text) => text && `<b>${text}</b>`),
  ];
  if (spot.parentNode !== area) area.append(spot);
  placeTip(area, lines, [axes[0]._offset + place[0], axes[1]._offset + place[1]]);
  spot.hidden = !hit;
  spot.style.translate = axes.map((axis, index) => `${axis._offset + axis.c2p(at[index])}px`).join(" ");
  showPreview(plot, at);
}

/** A mouse shows values as it moves with no button down. A finger shows them where it lifts. @param {Plot} plot */
export function followTip(plot) {
  /** @param {PointerEvent} event */
  function show(event) {
    const place = event.target instanceof HTMLButtonElement ? null : plot.placeOf(event);
    showTip(plot, () => place);
  }
  const { area } = plot;
  area.addEventListener("pointermove", (event) =>
    !event.buttons ? show(event) : event.pointerType === "touch" || hideTip(),
  );
  area.addEventListener("pointerup", (event) => event.pointerType === "touch" && show(event));
  area.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || hideTip());
}

addEventListener("pointerdown", hideTip, { capture: true });
