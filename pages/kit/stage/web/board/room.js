// Makes room for text. The board's cells are contained, so their content cannot size them; this measures it instead.

import { find, findAll } from "../common/dom.js";

const BARS = ".lead, .toolbar";
const LEAST_PLOT_REM = 13;
const SMALLEST_TYPE_PX = 9.5;
const SHRINKS = 3; // borders and gaps do not shrink with the type, so one try can fall short

/** The height that the content needs, whatever the height that the node has. @param {HTMLElement} node */
function heightNeeded(node) {
  const bottom = Math.max(...[...node.children].map((child) => child.getBoundingClientRect().bottom));
  const extent = bottom + node.scrollTop - node.getBoundingClientRect().top;
  return Math.max(0, extent + parseFloat(getComputedStyle(node).paddingBottom));
}

/** What is too wide even when wrapped, such as a matrix, is set in smaller type. @param {HTMLElement[]} blocks */
function shrinkToFit(blocks) {
  for (const block of blocks) block.style.removeProperty("font-size");
  for (let tries = 0; tries < SHRINKS; tries++) {
    const wide = blocks.filter((block) => block.scrollWidth > block.clientWidth + 1);
    const sizes = wide.map(
      (block) => (parseFloat(getComputedStyle(block).fontSize) * block.clientWidth) / block.scrollWidth,
    );
    for (const [index, block] of wide.entries()) block.style.fontSize = `${Math.max(sizes[index], SMALLEST_TYPE_PX)}px`;
  }
}

/** Captions side by side get one height, so that their plots line up. @param {HTMLElement} board @returns {[HTMLElement, number][]} */
function captionNeeds(board) {
  const captions = findAll("figcaption", board).map((node) => ({ node, top: node.offsetParent?.offsetTop }));
  return captions.map(({ node, top }) => [
    node,
    Math.max(...captions.filter((other) => other.top === top).map((other) => heightNeeded(other.node))),
  ]);
}

/** Rows take room from each other first. Only when none is left does the board grow past the screen. @param {HTMLElement} board */
function fitBoard(board) {
  const stage = find("[data-stage]");
  const { scrollTop } = stage;
  Object.assign(board.style, { minHeight: "0", maxHeight: "0" });
  Object.assign(board.style, { minHeight: `${board.scrollHeight}px`, maxHeight: "" });
  if (stage.scrollTop !== scrollTop) stage.scrollTop = scrollTop;
}

/**
 * @param {HTMLElement} board
 * @param {boolean} growOnly Keep room that is no longer needed, so that a plot does not jump back and forth.
 */
export function makeRoom(board, growOnly) {
  shrinkToFit(findAll(".panel > :is(.formula, .note, .verdict)", board));
  if (!growOnly) for (const bar of findAll(BARS)) bar.style.minHeight = "";
  const needs = new Map(captionNeeds(board));
  for (const panel of findAll(".panel", board)) needs.set(panel, heightNeeded(panel));
  let changed = !growOnly;
  for (const [node, need] of needs) {
    const [height, before] = [Math.round(need), parseFloat(node.style.minHeight)];
    if (growOnly && height <= before) continue;
    changed = true;
    node.style.minHeight = `${height}px`;
    if (node.localName === "figcaption" && node.parentElement)
      node.parentElement.style.minHeight = `calc(${height}px + ${LEAST_PLOT_REM}rem)`;
  }
  if (changed) fitBoard(board);
}

/** An edit can take controls or readouts away. The bars above the board keep their height, for the next click. */
export function keepBars() {
  const bars = findAll(BARS).map((bar) => [bar, bar.getBoundingClientRect().height]);
  for (const [bar, height] of bars) bar.style.minHeight = `${height}px`;
}
