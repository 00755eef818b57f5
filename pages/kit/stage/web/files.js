// Files in and out: tables, scene files and decks. Python reads and writes them.

import { addSlides } from "./deck.js";
import { find, words } from "./dom.js";
import { showScene } from "./guide.js";
import { notify, openDrawer, stage } from "./shell.js";
import { bulksFor, slides } from "./storage.js";
import { newUpload } from "./upload.js";
import { tooBig } from "./wording.js";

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
  const reply = await lesson.session.command("open", { files });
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

/** @param {Lesson} lesson @param {string} caption @returns {Slide} */
export function slideOf(lesson, caption = "") {
  return { lesson: lesson.name, caption, scene: lesson.session.scene };
}

/** @param {Lesson} lesson @param {string} kind "scene" or "deck". */
export async function save(lesson, kind) {
  const saved = kind === "deck" ? slides().map(({ id: _, ...slide }) => slide) : [slideOf(lesson)];
  const packed = await bulksFor(saved.map((slide) => slide.scene));
  lesson.session.command("save", { kind, slides: saved, packed });
}

/** @param {Lesson} lesson */
export function addToDeck(lesson) {
  const caption = find('[data-drawer="deck"] textarea');
  addSlides([slideOf(lesson, caption.value)]);
  caption.value = "";
}
