// Plotly chooses ticks without measuring their labels, so on a short axis long numbers run into each other.

import { findAll } from "../common/dom.js";

const GAP_PX = 2;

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
