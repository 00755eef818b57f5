// What the browser keeps, so that a reload or a server restart loses nothing.

/** Embedded pages and private windows may have no storage. @param {"sessionStorage" | "localStorage"} area */
function jsonStore(area) {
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

export const thisTab = jsonStore("sessionStorage");
export const thisBrowser = jsonStore("localStorage");

/** The user's deck. A slide stored without an id gets the same one in every tab. @returns {KeptSlide[]} */
export function slides() {
  /** @type {Slide[]} */
  const deck = thisBrowser.get("deck") ?? [];
  return deck.map((slide, index) => ({ id: `at-${index}`, ...slide }));
}
