// The user's own deck: scenes with captions, kept in this browser. Tabs share it, so a slide goes by its id.

import { find, findAll, make } from "../common/dom.js";
import { newId } from "../common/ids.js";
import { worded, words } from "../common/wording.js";
import { slides, thisBrowser } from "../storage/stores.js";
import { showBar, showSlide } from "./guide.js";
import { notify, openDrawerName } from "./shell.js";

/** What this tab has removed, the latest last. @type {{ slide: KeptSlide, index: number }[]} */
const removed = [];

/** @param {(deck: KeptSlide[]) => unknown} change */
function edit(change) {
  const deck = slides();
  change(deck);
  if (!thisBrowser.set("deck", deck)) notify(words.not_stored);
  showBar();
}

/** Nothing happens if another tab has removed it. @param {string} id @param {(deck: KeptSlide[], index: number) => unknown} change */
function editSlide(id, change) {
  edit((deck) => {
    const index = deck.findIndex((slide) => slide.id === id);
    if (index >= 0) change(deck, index);
  });
}

/** Opening a file adds to the deck and replaces nothing. @param {Slide[]} more */
export function addSlides(more) {
  edit((deck) => deck.push(...more.map((slide) => ({ ...slide, id: newId() }))));
  listSlides();
}

/** @param {string} id @param {number} way 1 or -1. */
function move(id, way) {
  editSlide(id, (deck, index) => deck.splice(Math.max(index + way, 0), 0, ...deck.splice(index, 1)));
  listSlides();
}

/** @param {string} id */
function remove(id) {
  editSlide(id, (deck, index) => removed.push({ slide: deck.splice(index, 1)[0], index }));
  listSlides();
  focusUndo();
}

export function putBack() {
  const last = removed.pop();
  if (!last) return;
  edit((deck) => deck.splice(last.index, 0, last.slide));
  listSlides();
  focusUndo();
}

/** The button that was pressed has gone, and Ctrl+Z should still mean the deck. */
function focusUndo() {
  (find('[data-action="put_back"]') ?? find('[data-drawer="deck"]')).focus({ preventScroll: true });
}

export function canPutBack() {
  return removed.length > 0;
}

/** @param {Slide} slide @returns {string} */
function titleOf(slide) {
  return find(`nav [data-value="${slide.lesson}"]`).title;
}

/** @param {KeptSlide} slide @param {number} index @param {KeptSlide[]} all */
function lineOf(slide, index, all) {
  const { id } = slide;
  /** @param {string} name @param {string} glyph @param {() => void} click */
  const button = (name, glyph, click, disabled = false) =>
    Object.assign(make("button", { class: "bare", "aria-label": `${name} ${index + 1}`, click }, glyph), { disabled });
  const caption = make("input", { value: slide.caption, "aria-label": `${words.caption} ${index + 1}` });
  caption.addEventListener("input", () => editSlide(id, (deck, at) => (deck[at].caption = caption.value)));
  return make(
    "li",
    {},
    make("button", { class: "bare", title: words.show, click: () => showSlide(slide) }, titleOf(slide)),
    caption,
    button(words.earlier, "↑", () => move(id, -1), index === 0),
    button(words.later, "↓", () => move(id, 1), index === all.length - 1),
    button(words.remove, "×", () => remove(id)),
  );
}

/** @param {Slide} slide */
function undoLine(slide) {
  return make(
    "p",
    { class: "removed" },
    make("span", {}, worded(words.slide_removed, { slide: slide.caption || titleOf(slide) })),
    make("button", { "data-action": "put_back" }, words.put_back),
  );
}

export function listSlides() {
  const [list, lines, last] = [find("[data-slides]"), slides().map(lineOf), removed.at(-1)];
  list.replaceChildren(...lines);
  find(".removed")?.remove();
  if (last) list.after(undoLine(last.slide));
  for (const button of findAll("[data-needs-slides]")) button.disabled = !lines.length;
}

export function followOtherTabs() {
  thisBrowser.follow("deck", () => {
    if (openDrawerName() === "deck") listSlides();
    showBar();
  });
}
