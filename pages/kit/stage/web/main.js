// The stage's entry point: takes replies from Streamlit, and listens to the page.

import { find } from "./common/dom.js";
import { act, actionFor, restyle } from "./page/actions.js";
import { followOtherTabs } from "./page/deck.js";
import { load, loadCells } from "./page/files.js";
import { showBar } from "./page/guide.js";
import { deliver, open } from "./page/pages.js";
import { stage } from "./page/shell.js";
import { deleteUnused } from "./storage/database.js";
import { slides } from "./storage/stores.js";
import { decode } from "./transport/wire.js";

/** @type {Promise<unknown>} */
let plotlyLoaded;

/** @param {Uint8Array} data @param {Send} send */
export async function receive(data, send) {
  const reply = decode(data);
  if (reply.page !== "home") await plotlyLoaded;
  if (!deliver(reply, send)) return;
  if (open.lesson) open.lesson.onMount = showBar;
  showBar();
  deleteUnused([open.lesson?.session.scene, ...slides().map((slide) => slide.scene)]);
}

/** @param {Promise<unknown>} plotly */
export function start(plotly) {
  plotlyLoaded = plotly;
  // In an outage Streamlit opens a dialog, unseen, which makes all but its own top layer inert and so takes the focus.
  stage.dataset.reactAriaTopLayer = "true";
  followOtherTabs();
  stage.addEventListener("click", onClick);
  stage.addEventListener("change", onChange);
  stage.addEventListener("submit", (event) => event.preventDefault());
  stage.addEventListener("dragover", (event) => event.preventDefault());
  stage.addEventListener("drop", (event) => {
    event.preventDefault();
    if (open.lesson) load(open.lesson, [...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const typing = target instanceof Element && target.matches("input:not([type=range]), textarea");
    if (open.lesson && !typing) loadCells(open.lesson, clipboardData?.getData("text") ?? "");
  });
  // On the body, so that Streamlit's own shortcuts (R reruns, C clears its cache) never hear a key.
  document.body.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const action = open.lesson && !event.defaultPrevented && actionFor(event);
    if (!action) return;
    event.preventDefault();
    act(action[0], action[1]);
  });
  addEventListener("pagehide", () => open.lesson?.store());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const [button, choice, inGrid] = /** @type {any[]} */ (
    ["[data-action]", "[data-set]", '[data-filled="preview"] button'].map((selector) => target.closest(selector))
  );
  if (inGrid) open.lesson?.picker.report(inGrid);
  if (choice) open.lesson?.session.set(choice.dataset.set, JSON.parse(choice.dataset.value));
  if (target.closest("[data-tool]") && open.lesson?.editor.mode === "erase") act("mode", "erase");
  if (!button || (button.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
  event.preventDefault();
  act(button.dataset.action, button.value ?? button.dataset.value);
}

/** @param {Event} event */
function onChange(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (!open.lesson) return;
  if (input.type === "file") {
    load(open.lesson, [...(input.files ?? [])]);
    input.value = ""; // so that the same file can be chosen again
  } else if (input.form?.dataset.filled === "preview") {
    open.lesson.picker.report(input);
  } else if (input.form?.dataset.filled === "link") {
    act("share");
  } else if (find("[data-choice]:checked", input)) {
    act(find(":checked", input).dataset.choice);
  }
}
