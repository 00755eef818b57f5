// An open lesson: joins its session to the board, the editor, the address and this tab's storage.

import { Board } from "../board/board.js";
import { downloadBlob, find, make } from "../common/dom.js";
import { words } from "../common/wording.js";
import { Panel } from "../controls/panel.js";
import { Editor } from "../gestures/editor.js";
import { followKeys } from "../gestures/keyboard.js";
import { followPointer } from "../gestures/pointer.js";
import { History } from "../session/history.js";
import { Session } from "../session/session.js";
import { isInLocale, locale, wasReloaded, writeAddress } from "../storage/address.js";
import { keepUndrawnRows } from "../storage/database.js";
import { thisTab } from "../storage/stores.js";
import { keptUpload } from "../storage/upload.js";
import { askWithRows } from "../transport/undrawn.js";
import { Picker } from "./picker.js";
import { keepingEntries, mount, notify, openDrawer, openDrawerName, stage } from "./shell.js";
import { Tables } from "./table.js";

/** Undo survives a visit to another lesson. @type {Map<string, History>} */
const histories = new Map();

const MOST_TOKENS = 10;

/** @param {string | null} token */
function checksumOf(token) {
  return token?.slice(-12);
}

export class Lesson {
  /** @type {Board} */
  board;
  /** @type {Tables} */
  tables;
  /** The guided step or challenge being shown. @type {number | null} */
  step = null;
  picker = new Picker(this);
  /** Called when the page has been built anew. */
  onMount = () => {};
  /** What the address holds. @type {string | null} */
  #token;
  /** The checksums of what the address held lately. @type {(string | undefined)[]} */
  #checksums = [];
  /** The scene whose handles are on the board. @type {Scene | null} */
  #followed = null;
  /** The scene that an open link or script is about. @type {Scene | null} */
  #described = null;
  /** The scene that Python's latest notice is about. @type {Scene | null} */
  #noticed = null;

  /** @param {import("../transport/wire.js").Wire} wire @param {Opening} reply @param {boolean} getsPoints At once. */
  constructor(wire, reply, getsPoints) {
    this.name = reply.page;
    this.#token = reply.notice ? null : reply.token;
    const history = histories.get(this.name) ?? new History();
    histories.set(this.name, history);
    const server = { ask: (/** @type {StageRequest} */ request) => this.#ask(wire, request), delay: () => wire.delay };
    this.session = new Session(reply.scene, history, server, window, {
      setup: (setup) => this.#rebuild(setup),
      picture: (frame) => this.#draw(frame),
      changed: () => this.#follow(),
      replied: (answer) => this.#present(answer),
      settled: (link) => this.#settle(link),
    });
    this.setup = reply.setup;
    this.editor = new Editor(this.session, this.setup.tables, notify);
    this.#build();
    this.#resume(reply, getsPoints);
  }

  /** This tab's own scene wins, unless the address holds one from somewhere else. @param {Opening} reply @param {boolean} getsPoints */
  #resume(reply, getsPoints) {
    const stored = thisTab.get(this.name);
    if (stored?.upload && !this.session.history.past.length) this.session.history.record(stored.upload);
    const differs = stored && JSON.stringify(stored.scene) !== JSON.stringify(reply.scene);
    // A reload asks for the address as it was, and this tab may have written a newer one while the answer travelled.
    const isOutdated = wasReloaded && stored?.marks?.includes(checksumOf(reply.token));
    const resumed = stored && (!reply.token || reply.token === stored.token || isOutdated);
    const waiting = (resumed && stored.waiting) || [];
    if (resumed && this.setup.guide[stored.step]) this.step = stored.step;
    const upload = keptUpload();
    const isNew = upload?.id !== stored?.met?.id;
    const isFree = !getsPoints && (resumed || !reply.token) && this.step === null && !waiting.length;
    const offer = isNew && isFree ? upload : null;
    this.picker.met = (!isNew && stored?.met) || { id: upload?.id, usable: true };
    if (resumed && differs) {
      const { past, future } = this.session.history;
      this.session.command("restore", { scene: stored.scene }).then((restored) => {
        Object.assign(this.session.history, { past, future });
        if (restored) this.session.resume(waiting);
        else this.session.refresh();
      });
    } else {
      if (differs) this.session.history.record(stored.scene);
      if (stored && !differs && stored.scene.data.origin !== "upload") this.#token = reply.link;
      if (!offer) this.session.open(reply);
      if (!offer && upload) this.session.refresh(); // the server's first picture could not list it
      this.session.resume(waiting);
    }
    if (offer) this.picker.load(offer, true).then(() => this.board.frame || this.session.refresh());
    if (reply.notice) notify(reply.notice);
    this.writeAddress();
  }

  /** @param {import("../transport/wire.js").Wire} wire @param {StageRequest} request @returns {Promise<Reply | null>} */
  #ask(wire, request) {
    const setup = !request.only_ahead && !isInLocale(this.setup);
    const whole = { ...locale(), step: this.step, setup, upload: this.picker.listed(), ...request };
    // Rows for frames ahead would overtake the request of an edit.
    return askWithRows(wire, whole, () => !request.only_ahead && this.session.state !== "stopped");
  }

  #build() {
    mount(this.setup);
    this.board = new Board(stage, this.session, (plot) => {
      followPointer(plot, this.editor);
      followKeys(plot, this.editor);
    });
    this.tables = new Tables(find("[data-tables]"), this.editor);
  }

  /** @param {Setup} setup */
  #rebuild(setup) {
    this.board.remove();
    this.setup = setup;
    this.editor.tables = setup.tables;
    keepingEntries(() => this.#build());
    this.onMount();
  }

  /** @param {Frame} frame */
  #draw(frame) {
    const { session } = this;
    this.board.show(frame, session.holding);
    const tools = this.items("tools").filter((item) => item.type === "tool");
    session.tool = tools.find((tool) => tool.name === session.tool?.name) ?? tools[0] ?? null;
    this.#followed = session.scene;
  }

  #follow() {
    const { scene, holding, busy, history } = this.session;
    if (scene !== this.#followed || !holding) this.board.follow(holding || busy, !holding);
    this.#followed = scene;
    stage.ariaBusy = String(busy);
    find('[data-action="undo"]').disabled = !history.past.length;
    find('[data-action="redo"]').disabled = !history.future.length;
    const noise = this.items("example")
      .filter((item) => "stops" in item)
      .find((item) => item.path === "noise");
    Object.assign(find('[data-action="fresh"]'), { hidden: !noise, disabled: noise?.locked });
    this.editor.show();
    if (this.#noticed && this.#noticed !== scene) {
      this.#noticed = null;
      notify("");
    }
    const drawer = openDrawerName();
    if (drawer === "preview" && !busy) this.picker.show();
    if (drawer === "table") this.showTables();
    if ((drawer === "link" || drawer === "code") && scene !== this.#described) openDrawer("");
  }

  /** @param {Reply} reply */
  #present({ scene, undrawn, refusal, notice = refusal, drawer, download: file }) {
    if (scene && !this.session.busy && !this.session.holding) this.editor.selected = null;
    if (undrawn) keepUndrawnRows(undrawn).catch(() => notify(words.not_stored));
    if (notice) {
      notify(notice);
      this.#noticed = this.session.scene;
    }
    if (drawer && drawer.name !== "preview") find(`[data-filled="${drawer.name}"]`).innerHTML = drawer.html;
    if (drawer?.open) {
      this.#described = this.session.scene;
      openDrawer(drawer.name);
    }
    if (file) downloadBlob(file.name, new Blob([file.text]));
  }

  /** @param {string | null} link */
  #settle(link) {
    this.#token = this.session.scene.data.origin === "upload" ? null : link;
    this.writeAddress();
    if (!this.store()) notify(words.not_stored);
  }

  writeAddress() {
    writeAddress(this.#token);
    this.#checksums = [...new Set([checksumOf(this.#token), ...this.#checksums])].slice(0, MOST_TOKENS);
  }

  store() {
    // Until its first picture, the session still holds the server's default and not this tab's scene.
    if (!this.board.frame) return true;
    const { scene, history, waiting } = this.session;
    // Of the undo steps, only an upload that was replaced is worth the room: it cannot be clicked together again.
    const upload = [...history.past, scene].findLast(({ data }) => data.origin === "upload");
    return thisTab.set(this.name, {
      token: this.#token,
      marks: this.#checksums,
      step: this.step,
      scene,
      waiting,
      met: this.picker.met,
      upload: upload === scene ? null : upload,
    });
  }

  /** The controls of one panel, or of all that the lesson itself has. @param {string} [name] @returns {Item[]} */
  items(name) {
    const panels = [...this.board.cells].filter(([key, cell]) =>
      name ? key === name : cell.node.parentNode === this.board.node,
    );
    return panels.flatMap(([, cell]) =>
      cell instanceof Panel ? cell.entries.flatMap(({ item }) => (item.type === "row" ? item.items : item)) : [],
    );
  }

  showTables() {
    this.tables.update((this.board.frame?.cells.computed ?? []).map((part) => JSON.parse(part)));
  }

  listImages() {
    const lines = this.board.figures.map((figure) => {
      const button = (/** @type {"png" | "svg"} */ format) =>
        make(
          "button",
          { click: () => figure.save(format), "data-save": `${figure.name}.${format}` },
          format.toUpperCase(),
        );
      return make("p", { class: "image" }, make("span", {}, figure.label), button("png"), button("svg"));
    });
    find("[data-images]").replaceChildren(...lines);
  }

  close() {
    this.store();
    this.session.close();
    this.board.remove();
  }
}
