// Zooming and panning a plot. Each gesture is one that neither edits points nor scrolls the page.

/** @type {Record<string, number[]>} Pixels run down. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const FACTORS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };
const KEY_PAN_PX = 40;

/** @typedef {import("../drawing/plot.js").Plot} Plot */

/** @param {Plot} plot @param {number[]} from @returns {Drag} */
export function panning(plot, from) {
  return {
    move(place) {
      plot.pan([place[0] - from[0], place[1] - from[1]]);
      from = place;
    },
  };
}

/** @param {Plot} plot @param {string} key @param {number[]} about Returns whether the key meant something here. */
export function viewByKey(plot, key, about) {
  if (key in FACTORS) plot.zoom(FACTORS[key], about);
  else if (key in ARROWS && plot.isZoomed) plot.pan(ARROWS[key].map((way) => -way * KEY_PAN_PX));
  else return false;
  return true;
}

/** @param {Plot} plot @param {() => boolean} mayPinch Asked as a second finger lands. */
export function followZoom(plot, mayPinch = () => true) {
  const { area } = plot;
  area.addEventListener(
    "wheel",
    (event) => {
      // A trackpad's pinch arrives as Ctrl and the wheel. A plot that fills the screen has no page to scroll.
      if (!(event.ctrlKey || event.metaKey || plot.node.matches(".filled"))) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 16 : 1);
      plot.zoom(Math.exp(-Math.min(Math.max(pixels, -25), 25) / 100), plot.placeOf(event));
    },
    { passive: false },
  );

  /** @type {{ middle: number[], span: number } | null} */
  let pinch = null;
  /** @param {TouchEvent} event */
  function fingers({ touches }) {
    const places = [...touches]
      .filter(({ target }) => area.contains(/** @type {Node} */ (target)))
      .map((touch) => plot.placeOf(touch));
    if (places.length !== 2) return null;
    const [[x0, y0], [x1, y1]] = places;
    return { middle: [(x0 + x1) / 2, (y0 + y1) / 2], span: Math.max(Math.hypot(x1 - x0, y1 - y0), 1) };
  }
  area.addEventListener("touchstart", (event) => (pinch = fingers(event) && mayPinch() ? fingers(event) : null), {
    passive: true,
  });
  area.addEventListener(
    "touchmove",
    (event) => {
      const now = pinch && fingers(event);
      if (!pinch || !now) return;
      if (event.cancelable) event.preventDefault();
      plot.zoom(now.span / pinch.span, pinch.middle);
      panning(plot, pinch.middle).move(now.middle);
      pinch = now;
    },
    { passive: false },
  );
}
