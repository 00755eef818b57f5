// Pictures along a slider, computed by Python before they are needed.

import { valueAt } from "./paths.js";

const REACH = 60; // stops on each side of the thumb
const BATCH_MS = 30;

/** Null marks a stop that cannot be computed ahead. @typedef {Map<number, { frame: Frame, scene?: Scene } | null>} Reel */

/** @param {PackedFrame} frame @param {string[]} parts @returns {Frame} */
export function unpack(frame, parts) {
  const cells = Object.entries(frame.cells).map(([name, places]) => [name, places.map((place) => parts[place])]);
  return { ...frame, layout: parts[frame.layout], cells: Object.fromEntries(cells) };
}

/** @param {number[]} stops @param {number} value The index of the stop nearest to it. */
export function nearestStop(stops, value) {
  const above = stops.findIndex((stop) => stop >= value);
  if (above < 0) return stops.length - 1;
  return above > 0 && value - stops[above - 1] < stops[above] - value ? above - 1 : above;
}

/** The stops within reach, nearest first. @param {number[]} stops @param {number} value @param {boolean} forward */
function around(stops, value, forward) {
  const here = nearestStop(stops, value);
  const order = [here];
  for (let away = 1; away <= REACH; away++) order.push(...(forward ? [here + away] : [here + away, here - away]));
  return order.flatMap((index) => stops[index] ?? []);
}

export class Reels {
  /** By the slider's path. @type {Map<string, Reel>} */
  #reels = new Map();
  /** @type {{ slider: Slider, playing: boolean } | null} */
  #watched = null;

  /** Undefined until it has been fetched. @param {string} path @param {number} value */
  stopAt(path, value) {
    return this.#reels.get(path)?.get(value);
  }

  /** Returns whether there may be more to fetch. @param {Slider} slider @param {boolean} playing */
  watch(slider, playing) {
    if (slider.then && slider.then !== "points") return false;
    const isNew = this.#watched?.slider.path !== slider.path || this.#watched?.playing !== playing;
    this.#watched = { slider, playing };
    return isNew;
  }

  clear() {
    this.#reels.clear();
  }

  /** The scene has changed, perhaps along this slider. @param {string} [path] */
  keepOnly(path) {
    for (const other of this.#reels.keys()) if (other !== path) this.#reels.delete(other);
    if (this.#watched?.slider.path !== path) this.#watched = null;
  }

  /** What to ask for next, and where its reply goes. @param {Scene} scene @param {number} delay Of the line, in ms. */
  nextBatch(scene, delay) {
    if (!this.#watched) return null;
    const { path, stops, then } = this.#watched.slider;
    /** @type {Reel} */
    const reel = this.#reels.get(path) ?? new Map();
    this.#reels.set(path, reel);
    const values = around(stops, valueAt(scene, path), this.#watched.playing).filter((stop) => !reel.has(stop));
    if (!values.length) return null;
    // An edit waits for the batch before it, so a batch is kept short beside the round trip.
    const seconds = Math.max(BATCH_MS, delay / 2) / 1000;
    /** A reel that was dropped meanwhile is out of the map, and so is never shown. @param {Reply} reply */
    function fill({ ahead, parts = [] }) {
      if (!ahead) for (const value of values) reel.set(value, null);
      for (const { value, frame, scene } of ahead ?? [])
        reel.set(value, frame.unfinished ? null : { frame: unpack(frame, parts), scene });
    }
    return { ahead: { path, values, seconds, points: then === "points" }, fill };
  }
}
