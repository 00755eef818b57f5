// The bar that walks through a lesson's tour and challenges, or through the user's deck.

import { find } from "../common/dom.js";
import { worded, words } from "../common/wording.js";
import { slides, thisTab } from "../storage/stores.js";
import { goTo, open } from "./pages.js";
import { notify } from "./shell.js";

/** The slide asked for last, shown or not, so that turning gets past one that is refused. @type {string | null} */
let asked = null;

/** @param {KeptSlide[]} deck @param {string | null} id */
function placeIn(deck, id) {
  return deck.findIndex((slide) => slide.id === id);
}

export function leaveDeck() {
  asked = null;
  thisTab.set("slide", null);
}

export function showBar() {
  const { lesson } = open;
  if (!lesson) return;
  const shown = thisTab.get("slide");
  const deck = shown === null ? [] : slides();
  const index = placeIn(deck, shown);
  const slide = deck[index]?.lesson === lesson.name ? deck[index] : null;
  const active = Boolean(slide) || lesson.step !== null;
  find(".guide").hidden = !active;
  find(".lead h1").classList.toggle("unseen", active);
  const [place, caption] = [find("[data-guide-place]"), find("[data-guide-caption]")];
  if (slide) {
    place.textContent = `${index + 1} / ${deck.length}`;
    caption.textContent = slide.caption;
  } else if (lesson.step !== null) {
    const { guide } = lesson.setup;
    const steps = guide.filter((step) => !step.challenge).length;
    place.textContent =
      lesson.step < steps ? `${lesson.step + 1} / ${steps}` : `${words.challenge} ${lesson.step + 1 - steps}`;
    caption.innerHTML = guide[lesson.step].caption;
  }
}

/** @param {number | null} index Null ends the tour or the deck, and leaves its scene. */
export function showStep(index) {
  const { lesson } = open;
  if (!lesson) return;
  leaveDeck();
  lesson.step = index;
  showBar();
  if (index === null) lesson.session.refresh();
  else lesson.session.command("step", { index });
}

/** @param {Slide} slide Returns whether it was shown. If not, the user is where they were, and has been told why. */
export async function showScene({ lesson: page, scene }) {
  const lesson = await goTo(page, { scene });
  if (!lesson) return false;
  const { step } = lesson;
  lesson.step = null;
  const shown = Boolean(await lesson.session.command("restore", { scene }));
  if (!shown) lesson.step ??= step;
  showBar();
  return shown;
}

/** @param {KeptSlide} [slide] */
export async function showSlide(slide) {
  if (!slide) return;
  asked = slide.id;
  if (await showScene(slide)) {
    if (asked !== null) thisTab.set("slide", slide.id);
    showBar();
  } else if (open.lesson?.session.refusal) {
    const number = placeIn(slides(), slide.id) + 1;
    notify(`${worded(words.slide_refused, { number })} ${open.lesson.session.refusal}`);
  }
}

/** @param {number} way 1 or -1. Forward from nowhere starts the tour. */
export function turn(way) {
  const deck = slides();
  const [index, step] = [placeIn(deck, asked ?? thisTab.get("slide")), (open.lesson?.step ?? -1) + way];
  if (index >= 0) showSlide(deck[index + way]);
  else if (open.lesson?.setup.guide[step]) showStep(step);
}
