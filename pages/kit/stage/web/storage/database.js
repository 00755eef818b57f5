// Uploaded files and the undrawn rows of large data. They are too big for web storage, and go to IndexedDB by key.

import { thisBrowser } from "./stores.js";

/** @typedef {{ name: string, content: Blob }[]} Files */

const KEPT_MS = 7 * 24 * 3600 * 1000;

/** Text until it is first needed, then one blob, which a connection carries once. @type {Map<string, string | Blob>} */
const undrawn = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBRequest} request @returns {Promise<any>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {(store: IDBObjectStore) => IDBRequest} act */
async function inDatabase(act) {
  if (!database) {
    const opening = indexedDB.open("thetalab");
    opening.onupgradeneeded = () => opening.result.createObjectStore("bulks");
    database = outcome(opening);
  }
  return outcome(act((await database).transaction("bulks", "readwrite").objectStore("bulks")));
}

/** @param {string[]} keys */
function markUsed(keys) {
  if (!keys.length) return;
  thisBrowser.set("used", { ...thisBrowser.get("used"), ...Object.fromEntries(keys.map((key) => [key, Date.now()])) });
}

/** @param {Record<string, string>} packed */
export async function keepUndrawnRows(packed) {
  for (const [key, text] of Object.entries(packed)) undrawn.set(key, text);
  markUsed(Object.keys(packed));
  await Promise.all(Object.entries(packed).map(([key, text]) => inDatabase((store) => store.put(text, key))));
}

/** As bytes, since Safari's private windows store no blobs. @param {string} key @param {Files} [files] */
export async function keepFiles(key, files = []) {
  markUsed([key]);
  const plain = await Promise.all(
    files.map(async ({ name, content }) => ({ name, bytes: await content.arrayBuffer() })),
  );
  await inDatabase((store) => store.put(plain, key)).catch(() => {});
}

/** @param {string} key @returns {Promise<Files | null>} */
export async function fetchFiles(key) {
  /** @type {{ name: string, bytes: ArrayBuffer }[] | undefined} */
  const plain = await inDatabase((store) => store.get(key)).catch(() => {});
  if (plain) markUsed([key]);
  return plain?.map(({ name, bytes }) => ({ name, content: new Blob([bytes]) })) ?? null;
}

/** @param {(Scene | undefined)[]} scenes */
function keysOf(scenes) {
  return scenes.flatMap((scene) => scene?.data?.bulk ?? []);
}

/** @param {(Scene | undefined)[]} scenes @returns {Promise<Record<string, Blob>>} */
export async function undrawnRowsOf(scenes) {
  /** @type {Record<string, Blob>} */
  const found = {};
  for (const key of keysOf(scenes)) {
    const kept = undrawn.get(key) ?? (await inDatabase((store) => store.get(key)).catch(() => null));
    if (!kept) continue;
    found[key] = typeof kept === "string" ? new Blob([kept]) : kept;
    undrawn.set(key, found[key]);
  }
  return found;
}

/** Delete the files and rows that no tab has used for a week. @param {(Scene | undefined)[]} inUse */
export function deleteUnused(inUse) {
  markUsed(keysOf(inUse));
  /** @type {[string, number][]} */
  const used = Object.entries(thisBrowser.get("used") ?? {});
  const stale = used.filter(([, time]) => Date.now() - time > KEPT_MS);
  for (const [key] of stale) inDatabase((store) => store.delete(key)).catch(() => {});
  if (stale.length) thisBrowser.set("used", Object.fromEntries(used.filter((entry) => !stale.includes(entry))));
}
