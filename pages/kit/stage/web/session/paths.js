// Reading and changing a scene by path, such as "sigma" or "landmarks.0.2". Scenes are never mutated.

/** @param {Json} scene @param {string} path @returns {any} */
export function valueAt(scene, path) {
  return path.split(".").reduce((value, key) => value?.[key], scene);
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

/** @param {Scene} scene @param {string} table @returns {Rows} */
export function rowsOf(scene, table) {
  return valueAt(scene, rowsPath(table)) ?? [];
}
