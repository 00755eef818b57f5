// Moves a trace that plotly has drawn. Plotly.react takes longer than a display frame; this takes almost no time.

import { find, findAll } from "../common/dom.js";
import { HEIGHT_TYPE, heightLabels, writeHeights } from "./heights.js";

const FAR = 1e6; // pixels; SVG rejects much larger numbers

/**
 * @param {PlotlyGraph} graph @param {PlotlyTrace} trace @param {PlotlyAxis} xaxis @param {PlotlyAxis} yaxis
 * @returns {boolean} False if the trace's elements are not as expected, and plotly must draw it.
 */
export function nudge(graph, trace, xaxis, yaxis) {
  const group = find(`.scatterlayer .trace${trace.uid}`, graph);
  if (!group) return false;
  const places = trace.x.map((x, index) => {
    const y = trace.y[index];
    const place = x === null || y === null ? [NaN, NaN] : [xaxis.c2p(x), yaxis.c2p(y)];
    return Number.isFinite(place[0] + place[1]) ? place.map((pixels) => Math.min(Math.max(pixels, -FAR), FAR)) : null;
  });
  if (trace.heights) {
    const labels = heightLabels(trace, [xaxis, yaxis], graph.layout.font.size * HEIGHT_TYPE);
    writeHeights(group, trace.uid, labels, String(trace.line?.color));
  }
  if (trace.mode === "lines") return moveLine(group, places, trace.arrow ? Number(trace.line?.width) : 0);
  const shown = places.filter((place) => place !== null);
  return (
    (!trace.mode.includes("markers") || moveMarkers(group, shown)) &&
    (!trace.mode.includes("text") || moveTexts(group, shown))
  );
}

/** A stroke whose head ends at its last place. A short one has a smaller head. @param {number[]} from @param {number[]} to @param {number} width */
function arrowPath(from, to, width) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < 1) return "";
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const at = (/** @type {number} */ back, aside = 0) => [
    to[0] - back * dx - aside * dy,
    to[1] - back * dy + aside * dx,
  ];
  const head = Math.min(3 * width + 3, 0.6 * length);
  return `M${from}L${at(head)}M${at(width / 2)}L${at(head, 0.36 * head)}L${at(head, -0.36 * head)}Z`;
}

/** @param {Element} group @param {(number[] | null)[]} places @param {number} arrowWidth 0 for a plain line. */
function moveLine(group, places, arrowWidth) {
  const [first, ...others] = findAll("path.js-line", group);
  const strokes = places.map((place, index) => {
    const before = places[index - 1];
    if (arrowWidth) return place && before ? arrowPath(before, place, arrowWidth) : "";
    return place ? `${before ? "L" : "M"}${place}` : "";
  });
  const path = strokes.join("");
  if (first && arrowWidth) Object.assign(first.style, { fill: first.style.stroke, strokeLinejoin: "round" });
  for (const other of others) other.remove();
  first?.setAttribute("d", path);
  find("path.js-fill", group)?.setAttribute("d", path);
  return Boolean(first);
}

/** @param {Element} group @param {number[][]} places */
function moveMarkers(group, places) {
  const markers = findAll("path.point", group);
  if (!markers.length) return false;
  // One marker always stays, out of sight if need be, as the pattern for new ones.
  const wanted = places.length ? places : [[-999, -999]];
  for (const spare of markers.slice(wanted.length)) spare.remove();
  wanted.forEach((place, index) => {
    const marker = markers[index] ?? markers[0].parentNode.appendChild(markers[0].cloneNode());
    const transform = `translate(${place})`;
    if (marker.getAttribute("transform") !== transform) marker.setAttribute("transform", transform);
  });
  return true;
}

/** @param {Element} group @param {number[][]} places */
function moveTexts(group, places) {
  const texts = findAll("g.textpoint text", group);
  if (texts.length !== places.length) return false;
  texts.forEach((text, index) => {
    text.setAttribute("x", places[index][0]);
    text.setAttribute("y", places[index][1]);
  });
  return true;
}
