// What the frame's buttons and the page-wide keys do. A button names its action in `data-action`.

import { find, textOf } from "../common/dom.js";
import { words } from "../common/wording.js";
import { choices, linkFor } from "../storage/address.js";
import { slides, thisBrowser } from "../storage/stores.js";
import { canPutBack, listSlides, putBack } from "./deck.js";
import { addToDeck, loadCells, save } from "./files.js";
import { leaveDeck, showSlide, showStep, turn } from "./guide.js";
import { applyLocale, goTo, open } from "./pages.js";
import { applyLook, notify, openDrawer, openDrawerName, valuesOf } from "./shell.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

export function restyle() {
  applyLook();
  for (const figure of open.lesson?.board.figures ?? []) figure.redraw();
}

/** @param {"lang" | "notation"} name @param {string} value */
function chooseLocale(name, value) {
  choices[name] = value;
  thisBrowser.set(name, value);
  applyLocale();
}

/** @param {Lesson} lesson @param {boolean} on */
function present(lesson, on) {
  choices.present = on;
  openDrawer("");
  lesson.writeAddress();
  restyle();
}

/** @param {Lesson} lesson @param {"undo" | "redo"} way */
function undoOrRedo({ editor, session }, way) {
  editor.selected = null;
  session.undoOrRedo(way);
}

/** @type {Record<string, (value: string) => unknown>} */
const ANYWHERE = {
  goto(page) {
    leaveDeck();
    goTo(page);
  },
  lang: (value) => chooseLocale("lang", value),
  notation: (value) => chooseLocale("notation", value),
  dismiss: () => notify(""),
  theme() {
    thisBrowser.set("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
    restyle();
  },
};

/** @type {Record<string, (lesson: Lesson, value: string) => unknown>} */
const IN_A_LESSON = {
  command: ({ session }, name) => session.command(name),
  fresh: ({ session }) => session.command("points", { fresh: true }),
  undo: (lesson) => undoOrRedo(lesson, "undo"),
  redo: (lesson) => undoOrRedo(lesson, "redo"),
  guide: (_, index) => showStep(index ? Number(index) : null),
  turn: (_, way) => turn(Number(way)),
  present: (lesson) => present(lesson, !choices.present),
  play: () => find('[data-player="play"]')?.click(),
  browse: () => find("input[type=file]").click(),
  paste: (lesson) => loadCells(lesson, find('[data-drawer="preview"] textarea').value),
  open_upload: ({ picker }) => picker.load(picker.latest()),
  save,
  add_slide: addToDeck,
  put_back: putBack,
  play_deck(lesson) {
    present(lesson, true);
    showSlide(slides()[0]);
  },
  mode({ editor }, mode) {
    editor.mode = editor.mode === mode ? "place" : /** @type {"brush" | "erase"} */ (mode);
    editor.show();
  },
  drawer(lesson, name) {
    openDrawer(name === openDrawerName() ? "" : name);
    if (name === "table") lesson.showTables();
    if (name === "preview") lesson.picker.show();
    if (name === "deck") listSlides();
    if (name === "export") lesson.listImages();
  },
  escape(lesson) {
    if (openDrawerName()) openDrawer("");
    else if (choices.present) present(lesson, false);
    else if (!find(".guide").hidden) showStep(null);
  },
  share(lesson) {
    /** @type {ShareArgs["controls"]} */
    const controls = [];
    for (const item of lesson.items())
      if ("path" in item && "label" in item && textOf(item.label))
        controls.push(["control" in item ? item.control : item.path, textOf(item.label)]);
    const form = valuesOf(find('[data-filled="link"]'));
    lesson.session.command("share", { address: linkFor(form), controls, form });
  },
  copy() {
    find("[data-link]").select();
    // The clipboard API is missing on plain http, which is what a classroom network has.
    if (document.execCommand("copy")) notify(words.copied);
  },
  slide_file: ({ session }) =>
    session.command("html", { path: session.lastSlider?.path, theme: document.documentElement.dataset.theme }),
  async carry({ session }, page) {
    (await goTo(page, { carrying: true }))?.session.command("carry", { scene: session.scene });
  },
};

/** @param {string} name */
export function act(name, value = "") {
  if (name in ANYWHERE) ANYWHERE[name](value);
  else if (open.lesson) IN_A_LESSON[name](open.lesson, value);
}

/** @type {Record<string, [string, string?]>} */
const KEYS = {
  PageDown: ["turn", "1"],
  PageUp: ["turn", "-1"],
  ArrowRight: ["turn", "1"],
  ArrowLeft: ["turn", "-1"],
  " ": ["play"],
  p: ["present"],
  q: ["share"],
  "?": ["drawer", "keys"],
  Escape: ["escape"],
};

/** The action for a key, unless the focused control has its own use for it. @param {KeyboardEvent} event */
export function actionFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const focused = /** @type {Element} */ (target);
  const name = key.length === 1 ? key.toLowerCase() : key;
  const typing = focused.matches("textarea, select, input:not([type=range], [type=checkbox], [type=radio])");
  if (typing && key !== "Escape" && !key.startsWith("Page")) return null;
  const undo = focused.closest('[data-drawer="deck"]') && canPutBack() ? "put_back" : "undo";
  if (ctrlKey || metaKey) return name === "z" || name === "y" ? [name === "y" || shiftKey ? "redo" : undo] : null;
  if (focused.closest(".drawer") && (name === " " || KEYS[name]?.[0] === "turn")) return null; // they scroll it
  if (altKey || (key.startsWith("Arrow") && focused.matches("input"))) return null;
  // After a click, Space should play; after Tab, it should press the focused button.
  if (key === " " && focused.matches("button, input:not([type=range])") && focused !== clicked) return null;
  return KEYS[name] ?? null;
}

/** @type {Element | null} */
let clicked = null;
addEventListener(
  "pointerdown",
  ({ target }) => (clicked = target instanceof Element ? target.closest("button, input") : null),
);
