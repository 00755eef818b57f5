// The bar that walks through a lesson's tour and challenges, or through the user's deck.

import { find, words } from "./dom.js";
import { goTo, open } from "./pages.js";
import { slides, thisTab } from "./storage.js";

/** The place in the deck, if it is being presented. @returns {number | null} */
function slideIndex() {
  const index = thisTab.get("slide");
  return index !== null && index < slides().length ? index : null;
}

export function leaveDeck() {
  thisTab.set("slide", null);
}

export function showBar() {
  const { lesson } = open;
  if (!lesson) return;
  const index = slideIndex();
  const slide = index !== null && slides()[index].lesson === lesson.name ? slides()[index] : null;
  const active = Boolean(slide) || lesson.step !== null;
  find(".guide").hidden = !active;
  find(".lead h1").classList.toggle("unseen", active);
  const [place, caption] = [find("[data-guide-place]"), find("[data-guide-caption]")];
  if (slide) {
    place.textContent = `${Number(index) + 1} / ${slides().length}`;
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

/** @param {Slide} slide */
export async function showScene({ lesson: page, scene }) {
  const lesson = await goTo(page);
  if (!lesson) return;
  lesson.step = null;
  lesson.session.command("restore", { scene });
  showBar();
}

/** @param {number} index */
export function showSlide(index) {
  if (!slides()[index]) return;
  thisTab.set("slide", index);
  showScene(slides()[index]);
}

/** @param {number} way 1 or -1. Forward from nowhere starts the tour. */
export function turn(way) {
  const [index, step] = [slideIndex(), (open.lesson?.step ?? -1) + way];
  if (index !== null) showSlide(index + way);
  else if (open.lesson?.setup.guide[step]) showStep(step);
}
