// The tables that were loaded in this tab. Every lesson can open on the last one.

import { newId } from "../common/ids.js";
import { fetchFiles, keepFiles } from "./database.js";
import { thisTab } from "./stores.js";

const MOST_KEPT = 100;

/**
 * Some files, and one way of reading them. The id is what a scene made from it has as its `example`.
 * @typedef {{ id: string, key: string, name: string, answers: Record<string, string> }} Upload
 */
/** @typedef {import("./database.js").Files} Files */

/** Sending the same blobs again costs nothing while the server holds them. @type {Map<string, Files>} */
const files = new Map();

/** The latest is last. @returns {Upload[]} */
function kept() {
  return thisTab.get("uploads") ?? [];
}

/** The one with this id, or else the latest. @param {string} [id] */
export function keptUpload(id) {
  return kept().findLast((upload) => id === undefined || upload.id === id) ?? null;
}

/** @param {Files} chosen @returns {Upload} */
export function newUpload(chosen) {
  const key = `upload:${newId()}`;
  files.set(key, chosen);
  return { id: `${key}/0`, key, name: chosen.map((file) => file.name).join(", "), answers: {} };
}

/** @param {Upload} upload @param {string} question @param {string} answer @returns {Upload} */
export function answered(upload, question, answer) {
  return { ...upload, id: `${upload.key}/${newId()}`, answers: { ...upload.answers, [question]: answer } };
}

/** Null if the browser no longer has them. @param {Upload} upload @returns {Promise<Files | null>} */
export async function filesOf({ key }) {
  const found = files.get(key) ?? (await fetchFiles(key));
  if (found) files.set(key, found);
  return found;
}

/** What Python shows of it in the menu of examples. @param {Upload} upload */
export function labelOf({ id, name }) {
  return { id, name };
}

/** @param {Upload} upload */
export async function keepUpload(upload) {
  const others = kept().filter(({ id }) => id !== upload.id);
  const isStored = kept().some(({ key }) => key === upload.key);
  thisTab.set("uploads", [...others, upload].slice(-MOST_KEPT));
  if (!isStored) await keepFiles(upload.key, files.get(upload.key));
}
