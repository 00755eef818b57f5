// A lesson's guided steps. They have scenes and undo steps of their own, and leave the user's as they were.

import { History } from "../session/history.js";
import { thisTab } from "../storage/stores.js";

/** Commands that bring the user's own work, and so belong in the playground. */
const LEAVING = ["leave_tour", "upload", "restore", "carry"];

export class Tour {
  /** Of the picture on screen. Null in the playground. @type {Place | null} */
  place = null;
  /** Where the commands so far will lead. @type {Place | null} */
  wanted = null;
  #lesson;
  #ownHistory;
  #unanswered = 0;

  /** @param {import("./lesson.js").Lesson} lesson @param {History} ownHistory */
  constructor(lesson, ownHistory) {
    this.#lesson = lesson;
    this.#ownHistory = ownHistory;
  }

  /** The page has opened on a step. A reload keeps the guess and what was done there. @param {Place} place @param {boolean} reloaded */
  openAt(place, reloaded) {
    this.place = this.wanted = place;
    this.#lesson.session.history = new History();
    const stored = thisTab.get(`${this.#lesson.name}:tour`);
    if (reloaded && stored?.place.index === place.index) this.go(stored.place, stored.scene);
  }

  store() {
    return thisTab.set(`${this.#lesson.name}:tour`, { place: this.place, scene: this.#lesson.session.scene });
  }

  /** @param {Place | null} place @param {Scene} [scene] In place of the step's own. */
  async go(place, scene) {
    if (!place && !this.wanted) return;
    this.wanted = place;
    this.#unanswered++;
    const answer = this.#lesson.session.command(place ? "step" : "leave_tour", place ? { place, scene } : {});
    this.#lesson.writeAddress();
    await answer;
    if (!--this.#unanswered) this.wanted = this.place;
    this.#lesson.writeAddress();
  }

  /**
   * Sends a request for the place that it belongs to, and moves there if it succeeds.
   * @param {StageRequest} request @param {(request: StageRequest) => Promise<Reply | null>} send
   */
  async ask(request, send) {
    const name = request.command?.name ?? "";
    const isLeaving = this.place !== null && LEAVING.includes(name);
    const command = name === "leave_tour" ? { name: "set", args: {} } : request.command;
    if (name !== "step" && !isLeaving) return send({ ...request, command, place: this.place });

    if (!this.place) this.#lesson.store();
    const place = isLeaving ? null : /** @type {Place} */ (command?.args?.place);
    /** With none, Python takes the lesson's default. @type {Scene | undefined} */
    const own = isLeaving ? thisTab.get(this.#lesson.name)?.scene : undefined;
    const reply = await send({ ...request, command, place, scene: own });
    if (!reply || reply.refusal) return reply;
    const scene = /** @type {Scene} */ (reply.scene ?? own);
    const before = name === "leave_tour" ? scene : (own ?? scene);
    this.#lesson.session.startFrom(before, place ? new History() : this.#ownHistory);
    this.place = place;
    if (!this.#unanswered) this.wanted = place;
    return { ...reply, scene };
  }
}
