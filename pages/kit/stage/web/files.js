// Files in and out: tables, scene files and decks. Python reads and writes them.

import { addSlides } from "./deck.js";
import { find, words } from "./dom.js";
import { showScene } from "./guide.js";
import { notify, openDrawer, stage } from "./shell.js";
import { bulksFor, slides } from "./storage.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

// Refused here so as not to wait for an upload that the server would refuse.
const LARGEST_TABLE = 20 * 2 ** 20;
const LARGEST_SAVED = 140 * 2 ** 20;

/** The last table, for when the user picks other columns. @type {Json[]} */
let tableFiles = [];

/** @param {File} file @returns {Promise<Json>} */
function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** @param {Lesson} lesson @param {File[]} chosen */
export async function load(lesson, chosen) {
  if (!chosen.length) return;
  const saved = chosen[0].name.toLowerCase().endsWith(".json");
  const size = chosen.reduce((sum, file) => sum + file.size, 0);
  if (size > (saved ? LARGEST_SAVED : LARGEST_TABLE)) return notify(saved ? words.too_big_to_send : words.too_big);
  stage.ariaBusy = "true";
  const files = await Promise.all(chosen.map(encoded)).catch(() => null);
  if (!files) {
    stage.ariaBusy = "false";
    return notify(words.unreadable);
  }
  const reply = await lesson.session.command(saved ? "open" : "upload", { files });
  if (reply?.drawer) tableFiles = files;
  if (reply?.opened?.kind === "scene") showScene(reply.opened.slides[0]);
  if (reply?.opened?.kind === "deck") {
    addSlides(reply.opened.slides);
    openDrawer("deck");
  }
}

/** @param {Lesson} lesson @param {string} text */
export function loadCells(lesson, text) {
  if (text.trim()) load(lesson, [new File([text], "pasted.txt")]);
}

/** @param {Lesson} lesson @param {Json} form What the preview's form holds. */
export function reload(lesson, form) {
  lesson.session.command("upload", { files: tableFiles, form });
}

/** @param {Lesson} lesson @param {string} caption @returns {Slide} */
export function slideOf(lesson, caption = "") {
  return { lesson: lesson.name, caption, scene: lesson.session.scene };
}

/** @param {Lesson} lesson @param {string} kind "scene" or "deck". */
export async function save(lesson, kind) {
  const saved = kind === "deck" ? slides() : [slideOf(lesson)];
  const packed = await bulksFor(saved.map((slide) => slide.scene));
  if (Object.values(packed).reduce((sum, text) => sum + text.length, 0) > LARGEST_SAVED)
    return notify(words.too_big_to_send);
  lesson.session.command("save", { kind, slides: saved, packed });
}

/** @param {Lesson} lesson */
export function addToDeck(lesson) {
  const caption = find('[data-drawer="deck"] textarea');
  addSlides([slideOf(lesson, caption.value)]);
  caption.value = "";
}
