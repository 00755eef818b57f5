// The part of a plot that is in view. It never reaches past the axes that Python drew for, so all in it is complete.

const MOST_TIMES = 10; // beyond this, the corners of sampled curves would show

export class View {
  times = 1;
  /** The view's left and bottom, as shares of the whole. */
  #corner = [0, 0];

  /** @param {number} factor @param {number[]} about Shares of the view, across and up, that stay in place. */
  zoom(factor, about) {
    const times = Math.min(Math.max(this.times * factor, 1), MOST_TIMES);
    this.#corner = this.#corner.map((start, at) => start + about[at] * (1 / this.times - 1 / times));
    this.times = times < 1.001 ? 1 : times;
    this.pan([0, 0]);
  }

  /** @param {number[]} shares Of the view, across and up. */
  pan(shares) {
    const moved = this.#corner.map((start, at) => start + shares[at] / this.times);
    this.#corner = moved.map((start) => Math.min(Math.max(start, 0), 1 - 1 / this.times));
  }

  reset() {
    this.zoom(0, [0, 0]);
  }

  /** @param {AxisLayout} axis @param {number} at 0 across, 1 up. @returns {AxisLayout} */
  of(axis, at) {
    if (this.times === 1) return axis;
    const [low, high] = axis.range;
    return { ...axis, range: [0, 1].map((end) => low + (this.#corner[at] + end / this.times) * (high - low)) };
  }
}
