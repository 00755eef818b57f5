// The bar that holds a step's or a slide's caption, takes a guess, and points at what the step is about.

import { fill, find, make } from "../common/dom.js";
import { words } from "../common/wording.js";
import { Plot } from "../drawing/plot.js";
import { stage } from "./shell.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

const pointing = make("style");

/** @param {Lesson} lesson @returns {Guide | null} */
export function guideOf(lesson, frame = lesson.board.frame) {
  return JSON.parse(frame?.cells.guide?.[0] ?? "null");
}

/** Before the board is drawn, so that plots take the room that is left. @param {Lesson} lesson @param {Guide} guide @param {Place} place */
export function showStepBar(lesson, guide, { index, guess }) {
  const all = lesson.setup.guide;
  const steps = all.filter((step) => !step.challenge).length;
  const isAsking = all[index].question && !guess;
  const hasNext = index + 1 < all.length || lesson.setup.lessons.at(-1) !== lesson.name;
  const next = isAsking
    ? "show_me"
    : index + 1 === all.length
      ? "next_lesson"
      : index + 1 === steps
        ? "challenge"
        : "next";
  show(
    index < steps ? `${index + 1} / ${steps}` : `${words.challenge} ${index + 1 - steps}`,
    Math.min(1, (index + 1) / steps),
  );
  fill(find("[data-guide-caption]"), guide.caption);
  showChoices(guide.choices);
  showKeys(index > 0 || Boolean(guess), isAsking || hasNext, words[next], !isAsking);
  Object.assign(stage.dataset, { touring: guide.plots, toolbar: guide.toolbar, guessing: guide.click });
}

/** @param {string} caption A user's text. @param {number} index @param {number} count */
export function showSlideBar(caption, index, count) {
  show(`${index + 1} / ${count}`, (index + 1) / count);
  fill(find("[data-guide-caption]"), make("p", {}, caption).innerHTML);
  showChoices([]);
  showKeys(true, true, words.next, true);
  delete stage.dataset.touring;
}

export function hideBar() {
  find(".guide").hidden = true;
  find(".lead h1").classList.remove("unseen");
  delete stage.dataset.touring;
}

/** @param {string} place @param {number} done */
function show(place, done) {
  find(".guide").hidden = false;
  find(".guide").style.setProperty("--done", done);
  find(".lead h1").classList.add("unseen");
  fill(find("[data-guide-place]"), place);
}

/** @param {boolean} back @param {boolean} next @param {string} label @param {boolean} isPrimary */
function showKeys(back, next, label, isPrimary) {
  const [backKey, nextKey] = ["-1", "1"].map((way) => find(`.guide [data-action="turn"][value="${way}"]`));
  backKey.disabled = !back;
  nextKey.disabled = !next;
  nextKey.classList.toggle("primary", isPrimary);
  fill(nextKey, label);
}

/** @param {GuideChoice[]} choices */
function showChoices(choices) {
  const group = find("[data-guide-choices]");
  const hadFocus = group.contains(document.activeElement);
  const buttons = choices.map(
    ({ label, mark }, index) =>
      `<button data-action="guess" value="${index}" class="${mark}" ${mark && "disabled"}>${label}</button>`,
  );
  fill(group, buttons.join(""));
  if (hadFocus && !group.contains(document.activeElement)) find('.guide [data-action="turn"][value="1"]').focus();
}

/** After the board is drawn. A name is a control's, a plot's, or that of layers. @param {Lesson} lesson @param {string} name */
export function pointAt(lesson, name) {
  const traces = lesson.board.figures.flatMap((plot) => {
    const owners = plot instanceof Plot ? plot.layers.flatMap(({ layer, traces }) => traces.map(() => layer)) : [];
    const isMeant = (/** @type {Layer} */ layer) =>
      layer.part === name || ("handles" in layer && layer.handles === name);
    return owners.flatMap((layer, index) => (isMeant(layer) ? `[data-plot="${plot.name}"] .tracet${index}` : []));
  });
  const nodes = ["hide", "command", "part", "tool", ...(traces.length ? [] : ["plot"])].map(
    (key) => `[data-${key}="${name}"]:not(.player *)`,
  );
  const rules = `.screen :is(${nodes}) { box-shadow: var(--pointer-ring); animation: var(--pointer-pulse); }
    .screen :is(${traces}) { animation: var(--pointer-glow); }`;
  if (pointing.textContent !== (name && rules)) pointing.textContent = name && rules;
  if (!pointing.isConnected) document.head.append(pointing);
}

/** While a question waits for a click on a plot, a press there is the guess and no edit. @param {Lesson} lesson @param {Plot} plot */
export function takeGuesses(lesson, plot) {
  const isAsked = () => guideOf(lesson)?.click === plot.name;
  plot.area.addEventListener("pointerdown", (event) => isAsked() && event.stopImmediatePropagation());
  plot.area.addEventListener("click", ({ clientX, clientY }) => {
    const { left, top } = plot.area.getBoundingClientRect();
    const pixels = [clientX - left, clientY - top].map((at, index) => at - plot.axes[index]._offset);
    const { place } = lesson.tour;
    if (!place || !isAsked() || plot.axes.some((axis, index) => pixels[index] < 0 || pixels[index] > axis._length))
      return;
    lesson.tour.go({ index: place.index, guess: plot.axes.map((axis, index) => axis.p2c(pixels[index])) });
  });
}
