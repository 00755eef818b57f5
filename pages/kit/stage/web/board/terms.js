// Names the symbol that is pointed at, and lights up the layers that its term is tied to.
// Symbols are not tab stops: whatever holds them takes the focus, and the arrow keys go through them.

import { find, findAll, make } from "../common/dom.js";
import { words } from "../common/wording.js";

const TERMS = "[data-symbol], [data-lights]";
const HOLDERS = ".panel, [data-guide-caption]";
const GAP = 6; // pixels

const meaning = make("div", { class: "meaning", role: "status" });
/** @type {Element[]} */
let pointed = [];
/** What the arrow keys go through. @type {Element | null} */
let holder = null;

/** @param {string[]} parts */
function light(parts) {
  for (const node of findAll("[data-lit]")) node.removeAttribute("data-lit");
  for (const area of findAll(".turnable")) area.dispatchEvent(new CustomEvent("light", { detail: parts }));
  for (const area of findAll("[data-parts]")) {
    if (!area.dataset.parts.split(" ").some((/** @type {string} */ part) => parts.includes(part))) continue;
    for (const { uid, part, opacity, line } of find(".graph", area).data ?? []) {
      const group = find(`.trace${uid}`, area);
      group?.setAttribute("data-lit", parts.includes(part));
      group?.style.setProperty("--opacity", opacity ?? 1);
      group?.style.setProperty("--width", `${line?.width ?? 1}px`);
    }
  }
}

/** Plotly keeps the HTML of an axis's title in an attribute. @param {Element} symbol */
function keyOf(symbol) {
  return symbol.getAttribute("data-symbol") ?? symbol.getAttribute("data-unformatted")?.match(/symbol="(\w+)/)?.[1];
}

/** @param {Element} symbol */
function placeBy(symbol) {
  const [box, { width, height }] = [symbol.getBoundingClientRect(), meaning.getBoundingClientRect()];
  const left = Math.max(GAP, Math.min(box.left + (box.width - width) / 2, innerWidth - width - GAP));
  const top = box.top > height + 2 * GAP ? box.top - height - GAP : box.bottom + GAP;
  Object.assign(meaning.style, { left: `${left}px`, top: `${top}px` });
}

/** @param {Element | null} [target] */
function point(target) {
  const [symbol, term] = ["[data-symbol], [data-unformatted*=data-symbol]", "[data-lights]"].map((selector) =>
    target?.closest(selector),
  );
  const now = [symbol, term].filter((node) => node instanceof Element);
  if (now.length === pointed.length && now.every((node, index) => node === pointed[index])) return;
  for (const node of pointed) node.removeAttribute("data-pointed");
  pointed = now;
  for (const node of pointed) node.setAttribute("data-pointed", "");
  light(term?.getAttribute("data-lights")?.split(" ") ?? []);
  meaning.textContent = symbol ? words[`symbol_${keyOf(symbol)}`] : "";
  if (!symbol) return;
  if (holder?.contains(symbol)) meaning.append(make("kbd", { "aria-hidden": "true" }, "← →"));
  if (!meaning.isConnected) find("[data-stage]").append(meaning);
  placeBy(symbol);
}

/** @param {Element} node */
function termsIn(node) {
  return findAll(TERMS, node).filter((term) => term.getClientRects().length);
}

/** @param {FocusEvent} event */
function onFocus({ target }) {
  holder = null;
  if (!(target instanceof Element) || !target.matches(":focus-visible")) return;
  if (target.matches(HOLDERS)) holder = target;
  const around = holder ?? target.closest(".slider, label, button");
  point(around && termsIn(around)[0]);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  // A caption is a tab stop only while it has symbols.
  const caption = event.key === "Tab" && find("[data-guide-caption]");
  if (caption) caption.tabIndex = termsIn(caption).length ? 0 : -1;
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const terms = step && event.target === holder && holder ? termsIn(holder) : [];
  if (!step || !terms.length) return point();
  event.preventDefault();
  point(terms.at((terms.indexOf(pointed[0]) + step) % terms.length));
}

/** @param {PointerEvent} event */
function onPointer({ type, target, buttons }) {
  const dragging = type === "pointerover" && buttons;
  if (type === "pointerdown") holder = null;
  point(target instanceof Element && !dragging ? target : null);
}

export function watchTerms() {
  document.fonts.load('1em "ThetaLab Math"').catch(() => {}); // before the first formula, so that none is set twice
  addEventListener("pointerover", onPointer);
  addEventListener("pointerdown", onPointer);
  addEventListener("focusin", onFocus);
  addEventListener("keydown", onKey, { capture: true });
  for (const type of ["click", "change"])
    addEventListener(type, ({ target }) => target instanceof Element && target.closest("button, a, input") && point());
  addEventListener("wheel", () => point(), { passive: true });
  addEventListener("pointercancel", () => point());
}
