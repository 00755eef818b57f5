// Files in and out: tables, scene files and decks. Python reads the tables.

import { downloadBlob, find } from "../common/dom.js";
import { tooBig, words } from "../common/wording.js";
import { keepUndrawnRows, undrawnRowsOf } from "../storage/database.js";
import { fromFile, toFile } from "../storage/scenefile.js";
import { slides } from "../storage/stores.js";
import { newUpload } from "../storage/upload.js";
import { addSlides } from "./deck.js";
import { showScene } from "./guide.js";
import { notify, openDrawer, stage } from "./shell.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

/** A copy, since a chosen file cannot be read once it has changed on the disk. @param {File} file */
async function copied(file) {
  return { name: file.name, content: new Blob([await file.arrayBuffer()]) };
}

/** @param {Lesson} lesson @param {File[]} chosen */
export async function load(lesson, chosen) {
  if (!chosen.length) return;
  const saved = chosen[0].name.toLowerCase().endsWith(".json");
  const size = chosen.reduce((sum, file) => sum + file.size, 0);
  // Refused here so as not to wait for an upload that the server would refuse.
  const limit = lesson.setup.limits[saved ? "file" : "table"];
  if (size > limit) return notify(tooBig(saved ? words.too_big_to_send : words.too_big, limit));
  stage.ariaBusy = "true";
  const files = await Promise.all(chosen.map(copied)).catch(() => null);
  if (!files) {
    stage.ariaBusy = "false";
    return notify(words.unreadable);
  }
  if (!saved) return lesson.picker.load(newUpload(files));
  const stored = await fromFile(files[0].content, lesson.setup);
  lesson.session.refresh(); // the stage stays busy until its next picture
  if (typeof stored === "string") return notify(stored);
  keepUndrawnRows(stored.undrawn).catch(() => notify(words.not_stored));
  if (stored.kind === "scene") return showScene(stored.slides[0]);
  addSlides(stored.slides);
  openDrawer("deck");
}

/** @param {Lesson} lesson @param {string} text */
export function loadCells(lesson, text) {
  if (text.trim()) load(lesson, [new File(["\ufeff", text], "pasted.txt")]); // the mark settles its encoding
}

/** @param {Lesson} lesson @param {string} caption @returns {Slide} */
export function slideOf(lesson, caption = "") {
  return { lesson: lesson.name, caption, scene: lesson.session.scene };
}

/** @param {Lesson} lesson @param {string} kind "scene" or "deck". */
export async function save(lesson, kind) {
  const saved = kind === "deck" ? slides() : [slideOf(lesson)];
  const file = await toFile(kind, saved, await undrawnRowsOf(saved.map((slide) => slide.scene)), lesson.setup);
  if (typeof file === "string") return notify(file);
  downloadBlob(`${kind === "deck" ? kind : lesson.name}.thetalab.json`, file);
}

/** @param {Lesson} lesson */
export function addToDeck(lesson) {
  const caption = find('[data-drawer="deck"] textarea');
  addSlides([slideOf(lesson, caption.value)]);
  caption.value = "";
}
