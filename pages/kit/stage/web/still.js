// Keeps the page's layout still while a hand is on a plot or a slider, or a reel plays.

let holds = 0;
let adjusting = false;
/** @type {Set<() => void>} */
const waiting = new Set();

export const isHeld = () => holds > 0;

/** Whether the last input was on a plot or a slider, where the next is likely to land too. */
export const isAdjusting = () => adjusting;

/** @param {() => void} task Runs now, or once when the last hold ends. */
export function whenStill(task) {
  if (holds) waiting.add(task);
  else task();
}

/** What would push `node` along if its text grew. @param {Element} node @returns {HTMLElement[]} */
function blocksBefore(node) {
  const parent = node.parentElement;
  if (!parent?.closest(".screen")) return [];
  const siblings = /** @type {HTMLElement[]} */ ([...parent.children]);
  const before = siblings.slice(0, siblings.indexOf(/** @type {HTMLElement} */ (node)));
  return [...before.filter((block) => getComputedStyle(block).contain !== "strict"), ...blocksBefore(parent)];
}

/** @param {HTMLElement} node A plot's area, a slider or a player. @returns {() => void} Ends the hold. */
export function holdStill(node) {
  /** @type {[HTMLElement, Record<string, string>][]} */
  const pins = blocksBefore(node).map((block) => [
    block,
    { height: `${block.getBoundingClientRect().height}px`, "overflow-y": "clip" },
  ]);
  if (node.matches(".slider"))
    pins.push([node, { "grid-template-columns": getComputedStyle(node).gridTemplateColumns }]);
  for (const [block, styles] of pins) for (const name in styles) block.style.setProperty(name, styles[name]);
  holds++;
  return () => {
    for (const [block, styles] of pins) for (const name in styles) block.style.removeProperty(name);
    if (--holds) return;
    for (const task of waiting) task();
    waiting.clear();
  };
}

/** @param {PointerEvent} event */
function holdWhilePressed({ target, button }) {
  const grip = target instanceof Element && !button && target.closest(".area, [type=range]:enabled");
  if (!grip) return;
  const pressed = new AbortController();
  pressed.signal.onabort = holdStill(/** @type {HTMLElement} */ (grip.closest(".area, .slider")));
  // A context menu takes the release for itself.
  for (const type of ["pointerup", "pointercancel", "contextmenu"])
    addEventListener(type, () => pressed.abort(), { capture: true, signal: pressed.signal });
}

addEventListener("pointerdown", holdWhilePressed, { capture: true });
for (const type of ["pointerdown", "keydown", "change"])
  addEventListener(
    type,
    ({ target }) => (adjusting = target instanceof Element && Boolean(target.closest(".area, .slider, .player"))),
    { capture: true },
  );
