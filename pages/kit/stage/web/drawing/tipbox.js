// The one box that shows the values under the pointer, on a flat plot or in 3-D.

import { fill, make } from "../common/dom.js";

const GAP = 14;

export const tip = make("div", { "data-tip": "", role: "status" });

/** @param {HTMLElement} area @param {(string | undefined)[]} lines HTML. @param {number[]} place Pixels in `area`. */
export function placeTip(area, lines, [x, y]) {
  fill(tip, [...new Set(lines)].map((line) => (line ? `<div>${line}</div>` : "")).join(" "));
  if (tip.parentNode !== area) area.append(tip);
  const left = x + GAP + tip.offsetWidth > area.clientWidth ? x - GAP - tip.offsetWidth : x + GAP;
  const top = y - GAP < tip.offsetHeight ? y + GAP : y - GAP - tip.offsetHeight;
  tip.style.translate = `${Math.round(Math.max(left, 0))}px ${Math.round(top)}px`;
}
