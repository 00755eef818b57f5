// The scene of the open lesson: applies edits in order, and keeps one request in flight for its picture.

import { words } from "../common/dom.js";
import { bulksFor, keepBulks } from "../storage/storage.js";
import { takenApart } from "../transport/parcels.js";
import { unpack } from "../transport/wire.js";
import { valueAt, withValue } from "./paths.js";
import { Reel } from "./reel.js";

const SETTLE_MS = 150;
const BATCH_MS = 30;
const DISTANT_MS = 60; // past this delay, frames ahead ride along with an edit's own picture

/**
 * @typedef {{ path?: string, gesture: object, resumed?: boolean }} Job
 * @typedef {Job & { change: (scene: Scene) => Scene, value?: unknown }} Edit
 * @typedef {Job & { name: string, args: Json, base?: Scene, done: (reply: Json | null) => void }} Command
 * @typedef {object} Listener
 * @property {() => Json} context What every request carries besides the scene.
 * @property {(frame: Frame) => void} picture
 * @property {() => void} changed The scene, the tool, `busy` or `holding` has changed.
 * @property {(reply: Json) => void} replied
 * @property {(link: string | null) => void} settled Editing has paused, and this is the scene's link.
 */

/** @param {string} path @param {unknown} value */
function setting(path, value) {
  return { path, value, change: (/** @type {Scene} */ scene) => withValue(scene, path, value) };
}

/** @implements {Driver} */
export class Session {
  /** @type {Item | null} */
  tool = null;
  /** The slider that was moved last. @type {Item | null} */
  lastSlider = null;
  closed = false;
  /** Counts the commands and undos, after which playback should not go on. */
  upheavals = 0;
  /** Why the latest request was refused, if it was. */
  refusal = "";

  #wire;
  #listener;
  #lastGood;
  /** Waiting behind a command, whose result they must be applied to. @type {(Edit | Command)[]} */
  #queue = [];
  #flying = false;
  /** The command in flight. @type {Command | undefined} */
  #command;
  #flyingAhead = false;
  // Each change of scene is a version. These are the latest made, asked for, drawn and linked.
  #versions = { made: 0, asked: 0, drawn: 0, linked: 0 };
  /** @type {string | null} */
  #link = null;
  #unfinished = false;
  #settling = 0;
  /** @type {object | null} */
  #gesture = null;
  /** Gestures that have their undo step already. @type {WeakSet<object>} */
  #recorded = new WeakSet();
  /** @type {Map<string, Reel>} */
  #reels = new Map();
  /** @type {{ slider: Item, playing: boolean } | null} */
  #watched = null;

  /**
   * @param {import("../transport/wire.js").Wire} wire
   * @param {Scene} scene
   * @param {import("./history.js").History} history
   * @param {Listener} listener
   */
  constructor(wire, scene, history, listener) {
    this.#wire = wire;
    this.scene = this.#lastGood = scene;
    this.history = history;
    this.#listener = listener;
  }

  get busy() {
    return this.#queue.length > 0 || Boolean(this.#command) || this.#versions.drawn < this.#versions.made;
  }

  get holding() {
    return this.#gesture !== null;
  }

  /** What was asked for and is not yet in the scene, as far as JSON can hold it. @returns {Json[]} */
  get waiting() {
    // A job is resumed only once, lest one that never ends come back with every reload.
    return [this.#command ?? [], this.#queue]
      .flat()
      .filter((job) => !job.resumed && ("value" in job || ("args" in job && !takenApart(job.args).blobs.size)));
  }

  /** @param {Json[]} jobs What was `waiting` when the page was left. */
  resume(jobs) {
    const common = { gesture: {}, resumed: true };
    for (const { name, args, base, path, value } of jobs)
      this.#queue.push({ ...common, ...(name ? { name, args, base, path, done: () => {} } : setting(path, value)) });
    this.#advance();
  }

  close() {
    this.closed = true;
    for (const job of this.#queue.splice(0)) if ("done" in job) job.done(null);
  }

  begin() {
    this.#gesture = {};
  }

  end() {
    this.#gesture = null;
    this.#advance();
  }

  /** @param {Item} tool */
  pick(tool) {
    this.tool = tool;
    this.#listener.changed();
  }

  /** @param {(scene: Scene) => Scene} change @param {string} [path] The slider whose reel still holds. */
  edit(change, path) {
    this.#queue.push({ change, path, gesture: this.#gesture ?? {} });
    this.#advance();
  }

  /** @param {string} path @param {unknown} value @param {string} [then] */
  set(path, value, then, gesture = this.#gesture ?? {}) {
    this.#queue.push({ ...setting(path, value), gesture });
    if (then) this.#queue.push({ name: then, args: {}, path, gesture, done: () => {} });
    this.#advance();
  }

  /**
   * @param {string} name @param {Json} [args] @param {Scene} [base] The scene to apply it to, if not the latest.
   * @returns {Promise<Json | null>}
   */
  command(name, args = {}, base = undefined) {
    return new Promise((done) => {
      const gesture = this.#gesture ?? {};
      this.upheavals++;
      if (base) this.#queue = this.#queue.filter((job) => job.gesture !== gesture); // a drag needs only its latest
      this.#queue.push({ name, args, base, gesture, done });
      this.#advance();
    });
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.upheavals++;
    this.#queue.push({ change: (scene) => this.history[way](scene), gesture: this.history });
    this.#advance();
  }

  /** Ask for the same scene again, as after a change of language. */
  refresh() {
    this.#reels.clear();
    this.#versions.made++;
    this.#advance();
  }

  /** @param {Item} slider @param {number} value */
  slide(slider, value, gesture = this.#gesture ?? {}) {
    if (!slider.then) this.lastSlider = slider;
    this.#queue = this.#queue.filter((job) => job.path !== slider.path || job.gesture !== gesture);
    const stop = this.#queue.length || this.#command ? null : this.#reels.get(slider.path)?.stops.get(value);
    if (!stop) return this.set(slider.path, value, slider.then, gesture);
    this.#adopt(stop.scene ?? withValue(this.scene, slider.path, value), gesture, slider.path);
    this.#versions.asked = this.#versions.made;
    this.#draw(stop.frame, this.scene, this.#versions.made);
    this.#advance();
  }

  /** @param {Item} slider */
  watch(slider, playing = false) {
    if (this.#watched && this.#watched.slider.path === slider.path && this.#watched.playing === playing) {
      this.#watched.slider = slider;
      return;
    }
    if (slider.then && slider.then !== "points") return;
    this.#watched = { slider, playing };
    this.#advance();
  }

  /** Whether waiting longer would not bring this stop's picture any sooner. @param {Item} slider @param {number} value */
  isReady(slider, value) {
    return !this.busy && (this.#reels.get(slider.path)?.stops.has(value) ?? false);
  }

  /** Show a reply's picture of the present scene. @param {Json} reply */
  open(reply) {
    this.#draw(unpack(reply.frame, reply.parts), this.scene, 0);
    this.#link = reply.link;
    this.#advance();
  }

  /** @param {Scene} scene @param {object} gesture @param {string} [path] */
  #adopt(scene, gesture, path) {
    if (scene === this.scene) return;
    if (!this.#recorded.has(gesture) && gesture !== this.history) this.history.record(this.scene);
    this.#recorded.add(gesture);
    this.scene = scene;
    this.#versions.made++;
    for (const other of this.#reels.keys()) if (other !== path) this.#reels.delete(other);
    if (this.#watched?.slider.path !== path) this.#watched = null;
  }

  /** @param {Frame} frame @param {Scene} scene @param {number} version */
  #draw(frame, scene, version) {
    if (version < this.#versions.drawn) return; // the reel has shown something newer
    this.#versions.drawn = version;
    this.#lastGood = scene;
    this.#unfinished = frame.unfinished;
    this.#listener.picture(frame);
  }

  /** Do the most urgent thing that can be done now. */
  #advance() {
    if (this.closed) return;
    while (!this.#command && this.#queue.length && "change" in this.#queue[0]) {
      const { change, gesture, path } = /** @type {Edit} */ (this.#queue.shift());
      this.#adopt(change(this.scene), gesture, path);
    }
    clearTimeout(this.#settling);
    if (!this.#flying) {
      if (this.#queue.length) this.#request(/** @type {Command} */ (this.#queue.shift()));
      else if (this.#versions.asked < this.#versions.made) this.#request();
      else this.#idle();
    }
    this.#listener.changed();
  }

  #idle() {
    if (this.#unfinished && !this.holding) return void this.#request(undefined, true);
    if (!this.#unfinished) this.#lookAhead();
    this.#settling = setTimeout(() => {
      if (this.#unfinished || (!this.holding && this.#versions.linked < this.#versions.made))
        this.#request(undefined, true);
      else if (!this.holding && this.#versions.made) this.#listener.settled(this.#link);
    }, SETTLE_MS);
  }

  /** @param {Command} [command] @param {boolean} [idle] No edit is waiting for this. */
  async #request(command, idle = false) {
    this.#flying = true;
    this.#command = command;
    let scene = this.scene;
    let version = this.#versions.made;
    this.#versions.asked = version;
    const ahead = !command && this.#wire.delay > DISTANT_MS ? this.#wanted() : null;
    const reply = await this.#ask({
      scene: command?.base ?? scene,
      command: command && { name: command.name, args: command.args },
      ahead: ahead?.request,
      idle,
    });
    this.#flying = false;
    this.#command = undefined;
    this.refusal = reply?.refusal ?? "";
    if (!reply || this.closed) return command?.done(null);
    if (reply.bulks) keepBulks(reply.bulks).catch(() => this.#listener.replied({ notice: words.not_stored }));
    if (reply.setup) this.#listener.replied({ setup: reply.setup });
    if (reply.refusal) {
      this.#retreat(command);
    } else {
      if (reply.scene && command) {
        scene = reply.scene;
        this.#adopt(scene, command.gesture, command.path);
        version = this.#versions.asked = this.#versions.made;
      }
      ahead?.reel.add(reply.ahead, reply.parts);
      this.#link = reply.link;
      this.#versions.linked = version;
      this.#draw(unpack(reply.frame, reply.parts), scene, version);
    }
    this.#listener.replied({ ...reply, setup: undefined });
    command?.done(reply.refusal ? null : reply);
    this.#advance();
  }

  /** After a refusal, go back to the last scene that could be drawn. @param {Command} [command] */
  #retreat(command) {
    this.#unfinished = false;
    this.#versions.linked = this.#versions.made;
    if (this.scene === this.#lastGood) {
      this.#versions.drawn = this.#versions.made;
    } else if (command && !command.path) {
      this.#versions.made++; // the edits before it may be sound
    } else {
      if (this.history.past.at(-1) === this.#lastGood) this.history.past.pop();
      this.#adopt(this.#lastGood, this.history);
    }
  }

  #wanted() {
    if (!this.#watched) return null;
    const { slider, playing } = this.#watched;
    const reel = this.#reels.get(slider.path) ?? new Reel();
    this.#reels.set(slider.path, reel);
    const values = reel.missing(slider.stops, valueAt(this.scene, slider.path), playing);
    // An edit waits for the batch before it, so a batch is kept short beside the round trip.
    const seconds = Math.max(BATCH_MS, this.#wire.delay / 2) / 1000;
    const request = { path: slider.path, values, seconds, points: slider.then === "points" };
    return values.length ? { reel, request } : null;
  }

  async #lookAhead() {
    const ahead = this.#flyingAhead ? null : this.#wanted();
    if (!ahead) return;
    this.#flyingAhead = true;
    const reply = await this.#ask({ scene: this.scene, ahead: ahead.request, only_ahead: true });
    this.#flyingAhead = false;
    if (reply?.ahead) ahead.reel.add(reply.ahead, reply.parts);
    else if (reply) for (const value of ahead.request.values) ahead.reel.stops.set(value, null);
    this.#advance();
  }

  /** @param {Json} request */
  async #ask(request) {
    const whole = { ...this.#listener.context(), ...request, ...(request.only_ahead && { setup: false }) };
    let reply = await this.#wire.ask(whole);
    // The server may drop one scene's rows while another's travel, so whatever it has asked for goes along each time.
    const asked = new Set();
    while (
      !request.only_ahead &&
      !this.closed &&
      reply?.needs_bulks?.some((/** @type {string} */ key) => !asked.has(key))
    ) {
      for (const key of reply.needs_bulks) asked.add(key);
      const scenes = [request.scene, request.command?.args.scene].filter((scene) => asked.has(scene?.data?.bulk));
      reply = await this.#wire.ask({ ...whole, bulks: await bulksFor(scenes) });
    }
    return reply;
  }
}
