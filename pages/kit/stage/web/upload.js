// The last table that was loaded in this tab. Every lesson can open on it.

import { base64, newId } from "./parcels.js";
import { thisTab } from "./storage.js";

// A larger one would take the room of the scenes in this tab's storage, so it lasts only until a reload.
const LARGEST_STORED = 2 ** 20;

/**
 * The id is what a scene made from it has as its `example`. Sending the same blobs again costs nothing while the server holds them.
 * @typedef {{ id: string, files: { name: string, content: Blob }[], answers: Json }} Upload
 */

/** @type {Upload | null} */
let kept = restored();

function restored() {
  const stored = thisTab.get("upload");
  const files = stored?.files.map((/** @type {Json} */ { name, content }) => ({
    name,
    content: new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]),
  }));
  return stored && { ...stored, files };
}

export function keptUpload() {
  return kept;
}

/** @param {Upload["files"]} files @returns {Upload} */
export function newUpload(files) {
  return { id: `upload:${newId()}`, files, answers: {} };
}

/** What Python shows of it in the menu of examples. @param {Upload} upload */
export function labelOf({ id, files }) {
  return { id, name: files.map((file) => file.name).join(", ") };
}

/** @param {Upload} upload @param {Json} form Its answers to the reader's questions hold for every lesson. */
export async function keepUpload(upload, form) {
  const answers = Object.fromEntries(Object.entries(form).filter(([name]) => name.startsWith("answer:")));
  const latest = { ...upload, answers: { ...upload.answers, ...answers } };
  kept = latest;
  thisTab.set("upload", null);
  if (latest.files.reduce((sum, file) => sum + file.content.size, 0) > LARGEST_STORED) return;
  const files = await Promise.all(latest.files.map(async (file) => ({ ...file, content: await base64(file.content) })));
  if (kept === latest) thisTab.set("upload", { ...latest, files });
}
