// Keeps the page's layout still while a hand is on a plot or a slider, or a reel plays.

let holds = 0;
let adjusting = false;
/** @type {Set<() => void>} */
const waiting = new Set();
/** The styles that are set for as long as any hold lasts. @type {[HTMLElement, string][]} */
const pins = [];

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

/** @param {HTMLElement} node @param {string} name @param {string} value */
function pin(node, name, value) {
  node.style.setProperty(name, value);
  pins.push([node, name]);
}

function endHold() {
  if (--holds) return;
  for (const [node, name] of pins.splice(0)) node.style.removeProperty(name);
  for (const task of waiting) task();
  waiting.clear();
}

/** @param {HTMLElement} node A plot's area, a slider or a player. @returns {() => void} Ends the hold. */
export function holdStill(node) {
  const blocks = blocksBefore(node).map((block) => ({ block, height: block.getBoundingClientRect().height }));
  if (node.matches(".slider")) pin(node, "grid-template-columns", getComputedStyle(node).gridTemplateColumns);
  for (const { block, height } of blocks) {
    pin(block, "height", `${height}px`);
    pin(block, "overflow-y", "clip");
  }
  holds++;
  return endHold;
}

/** @param {PointerEvent} event */
function holdWhilePressed({ target, button }) {
  const control = target instanceof Element && !button && target.closest(".area, [type=range]:enabled");
  if (!control) return;
  const pressed = new AbortController();
  pressed.signal.onabort = holdStill(/** @type {HTMLElement} */ (control.closest(".area, .slider")));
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
