// Pictures along one slider, computed by Python before they are needed.

import { unpack } from "../transport/wire.js";

const REACH = 60; // stops on each side of the thumb

/** @param {number[]} stops @param {number} value The index of the stop nearest to it. */
export function nearestStop(stops, value) {
  const above = stops.findIndex((stop) => stop >= value);
  if (above < 0) return stops.length - 1;
  return above > 0 && value - stops[above - 1] < stops[above] - value ? above - 1 : above;
}

export class Reel {
  /** Null marks a stop that is too slow to compute ahead. @type {Map<number, { frame: Frame, scene?: Scene } | null>} */
  stops = new Map();

  /** The stops still to fetch, nearest first. @param {number[]} all @param {number} value @param {boolean} forward */
  missing(all, value, forward) {
    const here = nearestStop(all, value);
    const order = [here];
    for (let away = 1; away <= REACH; away++) order.push(...(forward ? [here + away] : [here + away, here - away]));
    return order.map((index) => all[index]).filter((stop) => stop !== undefined && !this.stops.has(stop));
  }

  /** @param {Json[]} ahead @param {string[]} parts */
  add(ahead, parts) {
    for (const { value, frame, scene } of ahead) {
      this.stops.set(value, frame.unfinished ? null : { frame: unpack(frame, parts), scene });
    }
  }
}
