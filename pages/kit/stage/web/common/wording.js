// The stage's own words, and filling their {fields}.

/** In the visitor's language. @type {Record<string, string>} */
export const words = {};

/** @param {string} template @param {Record<string, string | number>} fields Nothing is escaped. */
export function worded(template, fields) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}

/** @param {number} bytes */
export function megabytes(bytes, digits = 0) {
  return (bytes / 2 ** 20).toFixed(digits);
}

/** @param {string} template @param {number} bytes The limit. */
export function tooBig(template, bytes) {
  return worded(template, { limit: megabytes(bytes) });
}
