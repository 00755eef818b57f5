// Lets one plot or panel fill the screen. A plot has its own button; panels share one, which follows the pointer.

import { find, findAll, make } from "../common/dom.js";
import { words } from "../common/wording.js";

const CELL = ".board > *";

/** The room that the board had made for the filled cell, which measures otherwise meanwhile. @type {[HTMLElement, string][]} */
let room = [];
/** @type {HTMLElement | null} */
let offeredTo = null;

/** @returns {HTMLElement | null} */
const filled = () => find(".board > .filled");

/** @param {HTMLElement} button @param {boolean} on */
function label(button, on) {
  button.title = button.ariaLabel = on ? words.unfill : words.fill;
  button.classList.toggle("leaves", on);
}

/** @param {HTMLElement | null} cell Null to leave. */
function fillWith(cell) {
  const before = filled();
  before?.classList.remove("filled");
  for (const [node, height] of before ? room : []) node.style.minHeight = height;
  room = cell ? [cell, ...findAll("figcaption", cell)].map((node) => [node, node.style.minHeight]) : [];
  cell?.classList.add("filled");
  for (const button of findAll(".board .fill")) label(button, button.parentElement === cell);
  offer(cell);
}

/** @param {HTMLElement | null} cell */
const toggle = (cell) => fillWith(filled() ? null : cell);

/** @param {() => HTMLElement | null} cell */
export function fillButton(cell) {
  const button = make("button", { class: "fill", click: () => toggle(cell()) });
  label(button, false);
  return button;
}

/** @type {HTMLElement | undefined} */
let shared;

/** Put the panels' button on this cell, if it is one. @param {HTMLElement | null} cell */
function offer(cell) {
  offeredTo = cell?.matches(".panel") ? cell : null;
  const stage = offeredTo?.closest("[data-stage]");
  if (!offeredTo || !stage) return shared?.remove();
  shared ??= Object.assign(
    fillButton(() => offeredTo),
    { tabIndex: -1 },
  );
  const { top, right } = offeredTo.getBoundingClientRect();
  shared.classList.add("shared");
  label(shared, offeredTo === filled());
  Object.assign(shared.style, { top: `${top}px`, left: `${right}px` });
  if (!shared.isConnected) stage.append(shared);
}

/** @param {Event} event @returns {HTMLElement | null} */
const cellOf = ({ target }) => (target instanceof Element ? target.closest(CELL) : null);

// Not on pointerover, which also fires while the page is being laid out under a still pointer.
addEventListener("pointermove", (event) => {
  const cell = filled() ?? cellOf(event);
  if (event.target !== shared && !event.buttons && cell !== offeredTo) offer(cell);
});
addEventListener("pointerdown", (event) => {
  if (event.target !== shared) offer(filled() ?? (event.pointerType === "touch" ? cellOf(event) : null));
});
for (const type of ["scroll", "resize"]) addEventListener(type, () => offer(filled()), { capture: true });
// What has the focus must not be hidden.
addEventListener("focusin", (event) => {
  const behind = event.target instanceof Element && event.target.closest(".screen") && cellOf(event) !== filled();
  if (filled() && behind) fillWith(null);
});
addEventListener(
  "keydown",
  (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(target instanceof Element) || find(".drawer:not([hidden])")) return;
    const cell = filled() ?? find(`${CELL}:hover`) ?? cellOf(event);
    const typing = target.matches("textarea, select, input:not([type=range], [type=checkbox], [type=radio])");
    if (key === "Escape" ? !filled() : key.toLowerCase() !== "f" || typing || !cell) return;
    event.preventDefault();
    event.stopPropagation();
    toggle(cell);
  },
  { capture: true },
);
