// Undo and redo. Every step is a whole scene.

const MOST_STEPS = 200;

export class History {
  /** @type {Scene[]} */
  past = [];
  /** @type {Scene[]} */
  future = [];

  /** @param {Scene} scene The scene before an edit. */
  record(scene) {
    this.past = [...this.past.slice(1 - MOST_STEPS), scene];
    this.future = [];
  }

  /** @param {Scene} now */
  undo(now) {
    if (this.past.length) this.future.push(now);
    return this.past.pop() ?? now;
  }

  /** @param {Scene} now */
  redo(now) {
    if (this.future.length) this.past.push(now);
    return this.future.pop() ?? now;
  }
}
