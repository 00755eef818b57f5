// The scene of the open lesson: applies edits in order, and keeps one request in flight for its picture.
//
//   idle ── the scene changed ──→ drawing ──── any reply ──→ idle
//   idle ── a command is next ──→ commanding ─ any reply ──→ idle
//   any ─── stop() ─────────────→ stopped
//
// While drawing, edits apply at once and share the next request. While commanding, they wait for the command's scene.

import { withValue } from "./paths.js";
import { Reels, unpack } from "./reels.js";

const SETTLE_MS = 150;
const DISTANT_MS = 60; // past this delay, frames ahead ride along with an edit's own picture

/**
 * @typedef {{ path?: string, gesture: object, resumed?: boolean }} Job `path` is the slider whose reel still holds.
 * @typedef {Job & { change: (scene: Scene) => Scene, value?: unknown }} Edit
 * @typedef {Job & { name: string, args: object, base?: Scene, done?: (reply: Reply | null) => void }} QueuedCommand
 *
 * @typedef {object} Server
 * @property {(request: StageRequest) => Promise<Reply | null>} ask Null is a lost reply.
 * @property {() => number} delay Milliseconds that the line adds to a request.
 *
 * @typedef {object} Listener
 * @property {(setup: Setup) => void} setup The page has come in another language.
 * @property {(frame: Frame) => void} picture
 * @property {(reply: Reply) => void} replied
 * @property {() => void} changed The scene, the tool, `busy` or `holding` has changed.
 * @property {(link: string | null) => void} settled Editing has paused, and this is the scene's link.
 */

/** @param {string} path @param {unknown} value */
function setting(path, value) {
  return { path, value, change: (/** @type {Scene} */ scene) => withValue(scene, path, value) };
}

/** @implements {Driver} */
export class Session {
  /** @type {"idle" | "drawing" | "commanding" | "stopped"} */
  state = "idle";
  /** @type {ToolButton | null} */
  tool = null;
  /** The slider that was moved last. @type {Slider | null} */
  lastSlider = null;
  /** Counts the commands and undos, after which playback should not go on. */
  interruptions = 0;
  /** Why the latest request was refused, if it was. */
  refusal = "";

  #server;
  #clock;
  #listener;
  #lastDrawn;
  /** Commands, and the edits behind them. One that is in flight stays first. @type {(Edit | QueuedCommand)[]} */
  #queue = [];
  // Each change of scene is a version. These are the latest made, asked for, drawn and linked.
  #versions = { made: 0, asked: 0, drawn: 0, linked: 0 };
  /** @type {string | null} */
  #link = null;
  #unfinished = false;
  #settleTimer = 0;
  /** @type {object | null} */
  #gesture = null;
  /** Gestures that have their undo step already. @type {WeakSet<object>} */
  #recorded = new WeakSet();
  #reels = new Reels();
  /** Apart from `state`, since an edit does not wait for frames ahead. */
  #fetchingAhead = false;

  /**
   * @param {Scene} scene @param {import("./history.js").History} history
   * @param {Server} server @param {Pick<Window, "setTimeout" | "clearTimeout">} clock @param {Listener} listener
   */
  constructor(scene, history, server, clock, listener) {
    this.scene = this.#lastDrawn = scene;
    this.history = history;
    this.#server = server;
    this.#clock = clock;
    this.#listener = listener;
  }

  get busy() {
    return this.#queue.length > 0 || this.#versions.drawn < this.#versions.made;
  }

  get holding() {
    return this.#gesture !== null;
  }

  /** What was asked for and is not yet in the scene, as far as JSON can hold it. */
  get waiting() {
    // A job is resumed only once, lest one that never ends come back with every reload.
    return this.#queue.filter((job) => !job.resumed && ("args" in job ? !("files" in job.args) : "value" in job));
  }

  /** Show a reply's picture of the present scene. @param {Opening} reply */
  open(reply) {
    this.#accept(reply, { scene: this.scene, version: 0 });
    this.#advance();
  }

  /** @param {(QueuedCommand | { path: string, value: unknown })[]} jobs What was `waiting` when the page was left. */
  resume(jobs) {
    const common = { gesture: {}, resumed: true };
    this.#queue.push(...jobs.map((job) => ({ ...("name" in job ? job : setting(job.path, job.value)), ...common })));
    this.#advance();
  }

  /** Ask and draw no more. What is done from now on is only `waiting`. */
  stop() {
    this.state = "stopped";
    this.#clock.clearTimeout(this.#settleTimer);
  }

  close() {
    this.stop();
    for (const job of this.#queue.splice(0)) if ("name" in job) job.done?.(null);
  }

  begin() {
    this.#gesture = {};
  }

  end() {
    this.#gesture = null;
    this.#advance();
  }

  /** @param {ToolButton} tool */
  pick(tool) {
    this.tool = tool;
    this.#listener.changed();
  }

  /** @param {(scene: Scene) => Scene} change */
  edit(change) {
    this.#enqueue({ change, gesture: this.#gesture ?? {} });
  }

  /** @param {string} path @param {unknown} value @param {string} [then] */
  set(path, value, then, gesture = this.#gesture ?? {}) {
    this.#enqueue({ ...setting(path, value), gesture }, ...(then ? [{ name: then, args: {}, path, gesture }] : []));
  }

  /**
   * @template {string} Name
   * @param {Name} name @param {ArgsOf<Name>} [args] @param {Scene} [base] The scene to apply it to, if not the latest.
   * @returns {Promise<Reply | null>} Null if it was refused or lost.
   */
  command(name, args, base) {
    const gesture = this.#gesture ?? {};
    this.interruptions++;
    if (base) this.#dropUnsent((job) => job.gesture === gesture); // a drag needs only its latest
    return new Promise((done) => this.#enqueue({ name, args: args ?? {}, base, gesture, done }));
  }

  /** @param {"undo" | "redo"} way */
  undoOrRedo(way) {
    this.interruptions++;
    this.#enqueue({ change: (scene) => this.history[way](scene), gesture: this.history });
  }

  /** Ask for the same scene again, as after a change of language. */
  refresh() {
    this.#reels.clear();
    this.#versions.made++;
    this.#advance();
  }

  /** @param {Slider} slider @param {number} value */
  slide(slider, value, gesture = this.#gesture ?? {}) {
    if (!slider.then) this.lastSlider = slider;
    this.#dropUnsent((job) => job.path === slider.path && job.gesture === gesture);
    const stop = this.#queue.length ? null : this.#reels.stopAt(slider.path, value);
    if (!stop) return this.set(slider.path, value, slider.then, gesture);
    this.#setScene(stop.scene ?? withValue(this.scene, slider.path, value), gesture, slider.path);
    this.#versions.asked = this.#versions.made;
    this.#draw(stop.frame, this.scene, this.#versions.made);
    this.#advance();
  }

  /** @param {Slider} slider */
  watch(slider, playing = false) {
    if (this.#reels.watch(slider, playing)) this.#advance();
  }

  /** Whether waiting longer would not bring this stop's picture any sooner. @param {Slider} slider @param {number} value */
  isReady(slider, value) {
    return !this.busy && this.#reels.stopAt(slider.path, value) !== undefined;
  }

  /** @param {(Edit | QueuedCommand)[]} jobs */
  #enqueue(...jobs) {
    this.#queue.push(...jobs);
    this.#advance();
  }

  /** @param {(job: Job) => boolean} isOutdated */
  #dropUnsent(isOutdated) {
    this.#queue = this.#queue.filter((job, place) => (!place && this.state === "commanding") || !isOutdated(job));
  }

  /** @param {Scene} scene @param {object} gesture @param {string} [path] */
  #setScene(scene, gesture, path) {
    if (scene === this.scene) return;
    if (!this.#recorded.has(gesture) && gesture !== this.history) this.history.record(this.scene);
    this.#recorded.add(gesture);
    this.scene = scene;
    this.#versions.made++;
    this.#reels.keepOnly(path);
  }

  /** @param {Frame} frame @param {Scene} scene @param {number} version */
  #draw(frame, scene, version) {
    if (version < this.#versions.drawn) return; // the reel has shown something newer
    this.#versions.drawn = version;
    this.#lastDrawn = scene;
    this.#unfinished = frame.unfinished;
    this.#listener.picture(frame);
  }

  /** Every event ends here: do the most urgent thing that the state allows. */
  #advance() {
    if (this.state === "stopped") return;
    let [next] = this.#queue;
    for (; next && "change" in next; [next] = this.#queue) {
      this.#queue.shift();
      this.#setScene(next.change(this.scene), next.gesture, next.path);
    }
    this.#clock.clearTimeout(this.#settleTimer);
    if (this.state === "idle") {
      if (next || this.#versions.asked < this.#versions.made) this.#request(next);
      else if (this.#unfinished && !this.holding) this.#request(undefined, true);
      else this.#rest();
    }
    this.#listener.changed();
  }

  /** With nothing urgent to do: fetch frames ahead, and after a pause the link that a reel's frame lacks. */
  #rest() {
    if (!this.#unfinished) this.#fetchAhead();
    this.#settleTimer = this.#clock.setTimeout(() => {
      const { made, linked } = this.#versions;
      if (this.#unfinished || (!this.holding && linked < made)) this.#request(undefined, true);
      else if (!this.holding && made) this.#listener.settled(this.#link);
    }, SETTLE_MS);
  }

  /** @param {QueuedCommand} [command] @param {boolean} [idle] No edit is waiting for this. */
  async #request(command, idle = false) {
    this.state = command ? "commanding" : "drawing";
    const sent = { scene: this.scene, version: this.#versions.made };
    this.#versions.asked = sent.version;
    const batch = !command && this.#server.delay() > DISTANT_MS ? this.#nextBatch() : null;
    const reply = await this.#server.ask({
      scene: command?.base ?? sent.scene,
      command: command && { name: command.name, args: { ...command.args } },
      ahead: batch?.ahead,
      idle,
    });
    this.refusal = reply?.refusal ?? "";
    if (this.#isStopped()) return command?.done?.(null);
    this.state = "idle";
    if (command) this.#queue.shift();
    if (reply?.setup) this.#listener.setup(reply.setup);
    if (!reply) this.#versions.asked = this.#versions.drawn;
    else if (reply.refusal) this.#revert(command);
    else {
      batch?.fill(reply);
      this.#accept(reply, sent, command);
    }
    if (reply) this.#listener.replied(reply);
    command?.done?.(this.refusal ? null : reply);
    this.#advance();
  }

  #isStopped() {
    return this.state === "stopped";
  }

  /** @param {Reply} reply @param {{ scene: Scene, version: number }} sent @param {QueuedCommand} [command] */
  #accept({ scene: result, frame, parts = [], link = null }, { scene, version }, command) {
    if (result && command) {
      scene = result;
      this.#setScene(scene, command.gesture, command.path);
      version = this.#versions.asked = this.#versions.made;
    }
    this.#link = link;
    this.#versions.linked = version;
    if (frame) this.#draw(unpack(frame, parts), scene, version);
  }

  /** After a refusal, go back to the last scene that could be drawn. @param {QueuedCommand} [command] */
  #revert(command) {
    this.#unfinished = false;
    this.#versions.linked = this.#versions.made;
    if (this.scene === this.#lastDrawn) {
      this.#versions.drawn = this.#versions.made;
    } else if (command && !command.path) {
      this.#versions.made++; // the edits before it may be sound
    } else {
      if (this.history.past.at(-1) === this.#lastDrawn) this.history.past.pop();
      this.#setScene(this.#lastDrawn, this.history);
    }
  }

  #nextBatch() {
    return this.#reels.nextBatch(this.scene, this.#server.delay());
  }

  async #fetchAhead() {
    const batch = this.#fetchingAhead ? null : this.#nextBatch();
    if (!batch) return;
    this.#fetchingAhead = true;
    const reply = await this.#server.ask({ scene: this.scene, ahead: batch.ahead, only_ahead: true });
    this.#fetchingAhead = false;
    if (reply) batch.fill(reply);
    this.#advance();
  }
}
