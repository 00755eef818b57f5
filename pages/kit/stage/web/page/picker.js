// "Your data": loads a table, and reports clicks in its grid. pages/kit/stage/uploads.py is the other side.

import { find, findAll } from "../common/dom.js";
import { words } from "../common/wording.js";
import { answered, filesOf, keepUpload, keptUpload, labelOf } from "../storage/upload.js";
import { notify, stage } from "./shell.js";

/** @typedef {import("../storage/upload.js").Upload} Upload */
/** What a grid shows. `choice` is Python's, and `start` a row that was asked for. */
/** @typedef {{ upload: Upload, choice?: ColumnChoice | null, start?: number }} Shown */

export class Picker {
  /** The last table that this lesson has met, and whether it can use it. @type {{ id?: string, usable: boolean }} */
  met = { usable: true };
  #lesson;
  /** @type {Shown | null} */
  #shown = null;
  /** The scene and language that the grid was made beside. */
  #madeFor = "";
  /** Each click builds on what the one before it led to. @type {Promise<unknown>} */
  #clicks = Promise.resolve();
  #asking = 0;

  /** @param {import("./lesson.js").Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
  }

  /** The last table, as this lesson's scene has read it if it is made from those files. */
  latest() {
    const [last, own] = [keptUpload(), keptUpload(this.#lesson.session.scene.example)];
    return own?.key === last?.key ? own : last;
  }

  /** What the menu of examples should list. */
  listed() {
    const upload = this.latest();
    return upload && this.met.usable ? labelOf(upload) : null;
  }

  /** @param {Upload | null} upload @param {boolean} [offered] From another lesson. */
  async load(upload, offered = false) {
    if (upload) await this.#ask("upload", { upload }, { offered });
  }

  /** A control of the grid was used. @param {HTMLInputElement} input */
  report({ name, type, checked, value, dataset }) {
    const isOff = type === "checkbox" && !checked;
    const [kind, what] = name.split(/:(.*)/s);
    this.#clicks = this.#clicks.then(async () => {
      const shown = this.#shown;
      if (!shown) return;
      if (kind === "start") return this.#ask("describe", { ...shown, start: Number(value) });
      const upload =
        kind === "answer" ? answered(shown.upload, what, isOff ? (dataset.off ?? "") : value) : shown.upload;
      /** @type {TableArgs["pick"]} */
      const pick = kind === "pick" ? [isOff ? `no_${what}` : what, value] : null;
      // What cannot be read that way at all goes back to how it was.
      if (!(await this.#ask("upload", { ...shown, upload }, { pick }))) await this.#ask("describe", shown);
    });
  }

  /** Bring the grid into line with the scene, which an undo or a reload may have changed. */
  show() {
    if (this.#asking || this.#madeFor === this.#sceneKey()) return;
    this.#madeFor = this.#sceneKey();
    const upload = keptUpload(this.#lesson.session.scene.example);
    const start = upload?.key === this.#shown?.upload.key ? this.#shown?.start : undefined;
    if (upload?.key !== this.#shown?.upload.key || !upload) this.#fill(null, "");
    if (upload) this.#ask("describe", { upload, start });
  }

  #sceneKey() {
    const { example, data } = this.#lesson.session.scene;
    return JSON.stringify([example, data.names, data.classes, this.#lesson.setup.lang]);
  }

  /** Whether a grid came back. @param {"upload" | "describe"} command @param {Shown} shown @param {Pick<TableArgs, "pick" | "offered">} [more] */
  async #ask(command, { upload, choice, start }, more = {}) {
    this.#asking++;
    stage.ariaBusy = "true";
    const { session } = this.#lesson;
    const files = await filesOf(upload);
    const args = { upload: labelOf(upload), answers: upload.answers, choice, start, ...more };
    const reply = files && (await session.command(command, { ...args, files }));
    this.#asking--;
    stage.ariaBusy = String(session.busy);
    if (!files && !more.offered) notify(words.file_gone);
    if (reply?.upload !== undefined) this.met = { id: upload.id, usable: Boolean(reply.upload) };
    if (!reply?.drawer) return false;
    this.#fill({ upload, choice: reply.drawer.choice, start }, reply.drawer.html);
    if (command === "upload") this.#madeFor = this.#sceneKey();
    if (reply.scene && !more.offered) await keepUpload(upload);
    return true;
  }

  /** The focus and the scrolling stay where they were. @param {Shown | null} shown @param {string} html */
  #fill(shown, html) {
    const form = find('[data-filled="preview"]');
    const focused = /** @type {HTMLInputElement | null} */ (
      form.contains(document.activeElement) ? document.activeElement : null
    );
    const scrolled = shown?.upload.key === this.#shown?.upload.key ? find(".scrolls", form) : null;
    const [left, top] = [scrolled?.scrollLeft, scrolled?.scrollTop];
    const moved = shown?.start !== this.#shown?.start;
    this.#shown = shown;
    form.innerHTML = html;
    find(".scrolls", form)?.scrollTo({ left, top });
    if (moved) find(`[data-line="${shown?.start}"]`, form)?.scrollIntoView({ block: "nearest" });
    if (!focused) return;
    const alike = findAll("[name]", form).filter(({ name }) => name === focused.name);
    (alike.find(({ value }) => value === focused.value) ?? alike[0] ?? form.closest(".drawer")).focus({
      preventScroll: true,
    });
  }
}
