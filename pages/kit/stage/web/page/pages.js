// Which page is open, and going to another.

import { find } from "../common/dom.js";
import { isInLocale, locale, writeAddress } from "../storage/address.js";
import { Wire } from "../transport/wire.js";
import { Lesson } from "./lesson.js";
import { keepingEntries, mount, stage } from "./shell.js";
import { showTransfer } from "./transfer.js";

const CHECK_MS = 250;

const wire = new Wire(performance, showTransfer);
setInterval(() => {
  const app = find("[data-test-connection-state]")?.dataset;
  const [connected, banner] = [app?.testConnectionState === "CONNECTED", find(".reconnecting")];
  if (banner && connected !== wire.connected) banner.hidden = connected;
  wire.check(connected, app?.testScriptState === "running");
}, CHECK_MS);

export const open = {
  page: "",
  /** Null on the home page. @type {Lesson | null} */
  lesson: null,
};
/** @type {((lesson: Lesson | null) => void) | null} */
let onArrival = null;
/** Whether the page on its way is about to be given points. */
let bringsPoints = false;

/** @param {Received} reply @param {Send} send Returns whether it opened a page. */
export function deliver(reply, send) {
  if (reply.page === open.page) {
    wire.send = send;
    // Sequence 0 is the page run afresh, as after a restart. It has not heard the request in flight.
    if (reply.seq === 0) {
      wire.resend();
      open.lesson?.writeAddress();
      document.title = (open.lesson?.setup ?? reply.setup ?? document).title;
    } else {
      wire.receive(reply);
    }
    return false;
  }
  if (!reply.setup) return false; // a late reply from the page before
  open.lesson?.close();
  wire.abandon();
  wire.send = send;
  if (!isInLocale(reply.setup)) {
    // The server could not know this browser's choices, so the page is opened anew in them.
    Object.assign(open, { page: "", lesson: null });
    stage.ariaBusy = "true";
    wire.exchange({ setup: true, token: reply.token, ...locale() });
    return false;
  }
  const opening = /** @type {Opening} */ (reply);
  open.page = opening.page;
  open.lesson = reply.page === "home" ? null : new Lesson(wire, opening, bringsPoints);
  if (!open.lesson) showHome(reply.setup);
  stage.scrollTo(0, 0);
  onArrival?.(open.lesson);
  onArrival = null;
  bringsPoints = false;
  return true;
}

/** @param {Setup} setup */
function showHome(setup) {
  mount(setup);
  stage.ariaBusy = "false";
  writeAddress(null);
}

/** Show the page in the language and notation now chosen. */
export async function applyLocale() {
  if (open.lesson) {
    open.lesson.writeAddress();
    return open.lesson.session.refresh();
  }
  const setup = (await wire.ask(locale()))?.setup;
  if (setup) keepingEntries(() => showHome(setup));
}

/** @type {Promise<Lesson | null>} */
let navigation = Promise.resolve(null);

/**
 * A scene to be shown there, which keeps the user here if it would be refused; or this lesson's points.
 * @typedef {{ scene?: Scene, carrying?: boolean }} Brought
 */

/**
 * Requests made on the way are followed in turn.
 * @param {string} page @param {Brought} [brought]
 */
export function goTo(page, brought = {}) {
  navigation = navigation.then(() => navigate(page, brought));
  return navigation;
}

/** @param {string} page @param {Brought} brought @returns {Promise<Lesson | null>} */
async function navigate(page, { scene, carrying }) {
  if (page === open.page) return open.lesson;
  if (open.lesson) {
    const { session } = open.lesson;
    if (scene && !(await session.command("try_on", { lesson: page, scene }))) return null;
    if (session.busy && wire.connected) await session.command("set");
    session.stop();
  }
  stage.ariaBusy = "true";
  // Streamlit would add a Back entry to clear the query. This tab remembers the scene without it.
  history.replaceState(history.state, "", location.pathname);
  bringsPoints = Boolean(scene ?? carrying);
  wire.ask({ goto: page, ...locale() });
  return new Promise((resolve) => (onArrival = resolve));
}
