// Walking through a lesson's tour and challenges, or through the user's deck.

import { worded, words } from "../common/wording.js";
import { slides, thisTab } from "../storage/stores.js";
import { guideOf, hideBar, showSlideBar, showStepBar } from "./guidebar.js";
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

/** @param {import("./lesson.js").Lesson | null} lesson @param {Frame | null} [frame] */
export function showBar(lesson = open.lesson, frame = lesson?.board.frame) {
  if (!lesson) return;
  const guide = guideOf(lesson, frame);
  if (guide && lesson.tour.place) return showStepBar(lesson, guide, lesson.tour.place);
  const shown = thisTab.get("slide");
  const deck = shown === null ? [] : slides();
  const index = placeIn(deck, shown);
  if (deck[index]?.lesson === lesson.name) showSlideBar(deck[index].caption, index, deck.length);
  else hideBar();
}

/** @param {Place | null} place Null ends the tour, or the deck, whose scene stays. */
export function showStep(place) {
  leaveDeck();
  open.lesson?.tour.go(place);
  showBar();
}

/** @param {string} page */
export async function startTour(page) {
  leaveDeck();
  if (page === open.page) showStep({ index: 0 });
  else await goTo(page, { place: { index: 0 } });
}

/** @param {Slide} slide Returns whether it was shown. If not, the user is where they were, and has been told why. */
export async function showScene({ lesson: page, scene }) {
  const lesson = await goTo(page, { scene });
  return Boolean(await lesson?.session.command("restore", { scene }));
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
  const index = placeIn(deck, asked ?? thisTab.get("slide"));
  if (index >= 0) return showSlide(deck[index + way]);
  if (!open.lesson) return;
  const { tour, setup, name } = open.lesson;
  const { index: step, guess } = tour.wanted ?? { index: -1 };
  const nextLesson = setup.lessons[setup.lessons.indexOf(name) + 1];
  // A question and its answer are a turn apart.
  if (setup.guide[step]?.question && Boolean(guess) === way < 0) showStep({ index: step, guess: way > 0 ? [] : null });
  else if (setup.guide[step + way]) showStep({ index: step + way });
  else if (tour.place && way > 0 && nextLesson) startTour(nextLesson);
}
