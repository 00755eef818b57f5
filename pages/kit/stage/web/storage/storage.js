// What the browser keeps, so that a reload or a server restart loses nothing.

import { LongText } from "../transport/parcels.js";

/** @typedef {import("./upload.js").Files} Files */

const KEPT_MS = 7 * 24 * 3600 * 1000;

/** Embedded pages and private windows may have no storage. @param {"sessionStorage" | "localStorage"} area */
function shelf(area) {
  /** @type {Map<string, any>} */
  const unsaved = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      try {
        return unsaved.get(key) ?? JSON.parse(window[area].getItem(`thetalab:${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value Returns whether it will outlast a reload. */
    set(key, value) {
      try {
        window[area].setItem(`thetalab:${key}`, JSON.stringify(value));
        unsaved.delete(key);
        return true;
      } catch {
        unsaved.set(key, value);
        return false;
      }
    },
    /** @param {string} key @param {() => void} onChange Called when another tab sets it, or clears the storage. */
    follow(key, onChange) {
      addEventListener("storage", (event) => [`thetalab:${key}`, null].includes(event.key) && onChange());
    },
  };
}

export const thisTab = shelf("sessionStorage");
export const thisBrowser = shelf("localStorage");

/** The user's deck. A slide stored without an id gets the same one in every tab. @returns {KeptSlide[]} */
export function slides() {
  /** @type {Slide[]} */
  const deck = thisBrowser.get("deck") ?? [];
  return deck.map((slide, index) => ({ id: `at-${index}`, ...slide }));
}

// Uploaded files and the undrawn rows of large data are too big for those, and go to IndexedDB under their key.

/** Text until it is first needed, then one blob, which a connection carries once. @type {Map<string, string | LongText>} */
const bulks = new Map();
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
export async function keepBulks(packed) {
  for (const [key, text] of Object.entries(packed)) bulks.set(key, text);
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

/** @param {(Scene | undefined)[]} scenes @returns {Promise<Record<string, LongText>>} */
export async function bulksFor(scenes) {
  /** @type {Record<string, LongText>} */
  const found = {};
  for (const key of keysOf(scenes)) {
    const kept = bulks.get(key) ?? (await inDatabase((store) => store.get(key)).catch(() => null));
    if (!kept) continue;
    found[key] = typeof kept === "string" ? new LongText([kept]) : kept;
    bulks.set(key, found[key]);
  }
  return found;
}

/** Delete the files and rows that no tab has used for a week. @param {(Scene | undefined)[]} inUse */
export function tidyBulks(inUse) {
  markUsed(keysOf(inUse));
  /** @type {[string, number][]} */
  const used = Object.entries(thisBrowser.get("used") ?? {});
  const stale = used.filter(([, time]) => Date.now() - time > KEPT_MS);
  for (const [key] of stale) inDatabase((store) => store.delete(key)).catch(() => {});
  if (stale.length) thisBrowser.set("used", Object.fromEntries(used.filter((entry) => !stale.includes(entry))));
}
