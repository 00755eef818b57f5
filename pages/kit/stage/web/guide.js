// The bar that walks through a lesson's tour and challenges, or through the user's deck.

import { find, words } from "./dom.js";
import { goTo, open } from "./pages.js";

/** @type {{ slides: Slide[], index: number } | null} */
let deck = null;

export function showBar() {
  const { lesson } = open;
  if (!lesson) return;
  if (deck && deck.slides[deck.index].lesson !== lesson.name) deck = null;
  const active = Boolean(deck) || lesson.step !== null;
  find(".guide").hidden = !active;
  find(".lead h1").classList.toggle("unseen", active);
  const [place, caption] = [find("[data-guide-place]"), find("[data-guide-caption]")];
  if (deck) {
    place.textContent = `${deck.index + 1} / ${deck.slides.length}`;
    caption.textContent = deck.slides[deck.index].caption;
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
  deck = null;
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
}

/** @param {Slide[]} slides @param {number} index */
export async function showSlide(slides, index) {
  deck = { slides, index };
  await showScene(slides[index]);
  showBar();
}

/** @param {number} way 1 or -1. Forward from nowhere starts the tour. */
export function turn(way) {
  const { lesson } = open;
  if (!lesson || lesson.session.closed) return;
  if (deck) {
    if (deck.slides[deck.index + way]) showSlide(deck.slides, deck.index + way);
  } else if (lesson.setup.guide[(lesson.step ?? -1) + way]) {
    showStep((lesson.step ?? -1) + way);
  }
}
