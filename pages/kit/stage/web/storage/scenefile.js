// Scene files and decks, as docs/formats.md describes them. A deck can be larger than the server's whole budget,
// so it is read and written here. Python meets one slide at a time, and checks it when it is shown.

import { tooBig, worded, words } from "../common/wording.js";

/** @typedef {{ kind: string, slides: Slide[], undrawn: Record<string, string> }} Stored */

const KINDS = ["scene", "deck"];

/** @param {any} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {any} slide @param {object} undrawn */
function hasRows(slide, undrawn) {
  const key = slide?.scene?.data?.bulk;
  return key === null || (typeof key === "string" && Object.keys(undrawn).includes(key));
}

/** @param {number} size @param {unknown[]} slides @param {Setup} setup */
function excess(size, slides, { limits }) {
  if (size > limits.file) return tooBig(words.too_big_to_send, limits.file);
  return slides.length > limits.slides && worded(words.too_many_slides, { limit: limits.slides.toLocaleString("en") });
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** @param {Blob} file @param {Setup} setup @returns {Promise<Stored | string>} A string is why it is refused. */
export async function fromFile(file, setup) {
  const { format, version, slides, bulks: undrawn } = parsed(await file.text());
  const kind = KINDS.find((name) => format === `thetalab-${name}`);
  if (!kind || typeof version !== "number") return words.damaged_file;
  if (!setup.versions.includes(version)) return worded(words.unknown_version, { version });
  const whole =
    isObject(undrawn) &&
    Object.values(undrawn).every((packed) => typeof packed === "string") &&
    Array.isArray(slides) &&
    slides.length > 0 &&
    slides.every(
      (slide) => hasRows(slide, undrawn) && setup.lessons.includes(slide.lesson) && typeof slide.caption === "string",
    );
  if (!whole) return words.damaged_file;
  return excess(file.size, slides, setup) || { kind, slides: slides.map(bare), undrawn };
}

/** @param {Slide} slide */
function bare({ lesson, caption, scene }) {
  return { lesson, caption, scene };
}

/**
 * What `fromFile` would refuse is not written.
 * @param {string} kind @param {Slide[]} slides @param {Record<string, Blob>} undrawn @param {Setup} setup
 * @returns {Promise<Blob | string>} A string is why it is refused.
 */
export async function toFile(kind, slides, undrawn, setup) {
  const lost = slides.findIndex((slide) => !hasRows(slide, undrawn));
  if (lost >= 0) return worded(words.slide_rows_lost, { number: lost + 1 });
  const head = { format: `thetalab-${kind}`, version: setup.versions.at(-1), slides: slides.map(bare) };
  /** @type {BlobPart[]} */
  const parts = [JSON.stringify(head).slice(0, -1), ',"bulks":{'];
  // Each becomes a blob at once, so that only one is ever held as a string.
  for (const [index, [key, packed]] of Object.entries(undrawn).entries())
    parts.push(new Blob([index ? "," : "", JSON.stringify(key), ":", JSON.stringify(await packed.text())]));
  const file = new Blob([...parts, "}}"]);
  return excess(file.size, slides, setup) || file;
}
