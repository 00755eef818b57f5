/** Not `randomUUID`, which is missing on plain http. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
