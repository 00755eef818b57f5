// The element that holds every page, with its notices and drawers.

import { fill, find, findAll, make } from "../common/dom.js";
import { words } from "../common/wording.js";
import { choices } from "../storage/address.js";
import { thisBrowser } from "../storage/stores.js";

const NOTICE_MS = 15000;

// Outside Streamlit's own tree, so that nothing it does can grey, move or rebuild the stage.
export const stage = make("div", { "data-stage": "", "data-frame": 0, "aria-busy": "true" });
const hiding = make("style");
let noticeTimer = 0;
let tallestMessages = 0;
// Messages have a strip of their own at the foot of the screen. Drawers end above it, and the page scrolls clear of it.
const clearOfMessages = new ResizeObserver(([{ contentRect }]) => {
  for (const drawer of findAll("[data-drawer]", stage)) drawer.style.bottom = `${contentRect.height}px`;
  // The room stays when a message goes, or a page that is scrolled to its end would jump.
  tallestMessages = Math.max(tallestMessages, contentRect.height);
  stage.style.paddingBottom = `max(0px, ${tallestMessages}px - var(--strip))`;
});
/** @type {Element | null} */
let beforeDrawer = null;

/** @param {Setup} setup */
export function mount(setup) {
  Object.assign(words, setup.words);
  stage.innerHTML = setup.html;
  clearOfMessages.disconnect();
  clearOfMessages.observe(find(".messages", stage));
  document.title = setup.title;
  document.documentElement.lang = setup.lang === "zh" ? "zh-Hans" : "en";
  hiding.textContent = choices.hide
    .map((name) => `[data-hide="${CSS.escape(name)}"] { display: none !important; }`)
    .join("\n");
  if (!stage.isConnected) document.body.append(stage, hiding);
  document.body.classList.add("staged");
  applyLook();
}

/** Rebuild the page, and carry over the focus, typed text and the last file's columns. @param {() => void} rebuild */
export function keepingEntries(rebuild) {
  const action = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.action;
  const texts = findAll("textarea", stage).map((box) => box.value);
  const preview = find('[data-filled="preview"]', stage);
  rebuild();
  for (const [index, box] of findAll("textarea", stage).entries()) box.value = texts[index];
  if (preview) find('[data-filled="preview"]', stage).replaceWith(preview);
  if (action) find(`[data-action="${action}"]`, stage).focus();
}

export function applyLook() {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = thisBrowser.get("theme") ?? (dark ? "dark" : "light");
  document.documentElement.classList.toggle("presenting", choices.present && Boolean(find(".board")));
}

/** @param {string} html Empty to dismiss. */
export function notify(html) {
  const notice = find(".notice", stage);
  notice.hidden = !html;
  fill(find("[data-notice]", notice), html);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

/** @returns {string | undefined} */
export function openDrawerName() {
  return find("[data-drawer]:not([hidden])", stage)?.dataset.drawer;
}

/** @param {string} name Empty to close. */
export function openDrawer(name) {
  const before = openDrawerName();
  if (name === (before ?? "")) return;
  if (!before) beforeDrawer = document.activeElement;
  if (!name && !document.activeElement?.closest(".drawer")) beforeDrawer = null; // the focus has moved on
  for (const drawer of findAll("[data-drawer]", stage)) drawer.hidden = drawer.dataset.drawer !== name;
  (name ? find(`[data-drawer="${name}"]`, stage) : beforeDrawer)?.focus({ preventScroll: true });
}

/** @param {HTMLFormElement} form Each name's values. */
export function valuesOf(form) {
  const data = new FormData(form);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).map(String)]));
}
