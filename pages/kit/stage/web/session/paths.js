// Reading and changing a scene by path, such as "sigma" or "landmarks.0.2". Scenes are never mutated.

/** Where a file's own training, validation and test rows end, among the drawn rows. */
export const DRAWN_SPLIT = "data.file_split.0";

/** @param {Scene} scene @param {string} path @returns {any} */
export function valueAt(scene, path) {
  return path.split(".").reduce((value, key) => value?.[key], /** @type {any} */ (scene));
}

/** @param {any} holder @param {string} path @param {unknown} value @returns {any} */
export function withValue(holder, path, value) {
  const [key, ...rest] = path.split(".");
  if (rest.length && !(key in holder)) return holder; // the row was removed meanwhile
  const copy = Array.isArray(holder) ? [...holder] : { ...holder };
  copy[key] = rest.length ? withValue(holder[key], rest.join("."), value) : value;
  return copy;
}

/** @param {string} table "data", or a field of marks. */
export function rowsPath(table) {
  return table === "data" ? "data.rows" : table;
}

/** @param {string} table @param {number} row @param {number} column */
export function cellPath(table, row, column) {
  return `${rowsPath(table)}.${row}.${column}`;
}

/** @param {Scene} scene @param {string} table @returns {Rows} */
export function rowsOf(scene, table) {
  return valueAt(scene, rowsPath(table)) ?? [];
}
