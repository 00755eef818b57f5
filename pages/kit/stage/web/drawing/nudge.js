// Moves a trace that plotly has drawn. Plotly.react takes longer than a display frame; this takes almost no time.

import { find, findAll } from "../common/dom.js";

const FAR = 1e6; // pixels; SVG rejects much larger numbers

/**
 * @param {HTMLElement} graph @param {PlotlyTrace} trace @param {PlotlyAxis} xaxis @param {PlotlyAxis} yaxis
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
  if (trace.mode === "lines") return moveLine(group, places);
  const shown = places.filter((place) => place !== null);
  return (
    (!trace.mode.includes("markers") || moveMarkers(group, shown)) &&
    (!trace.mode.includes("text") || moveTexts(group, shown))
  );
}

/** @param {Element} group @param {(number[] | null)[]} places */
function moveLine(group, places) {
  const [first, ...others] = findAll("path.js-line", group);
  const path = places.map((place, index) => (place ? `${places[index - 1] ? "L" : "M"}${place}` : "")).join("");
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
