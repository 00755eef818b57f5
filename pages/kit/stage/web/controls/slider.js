// A live slider with a box for typed values, and the player built on it.

import { fill, make, textOf } from "../common/dom.js";
import { words } from "../common/wording.js";
import { valueAt } from "../session/paths.js";
import { nearestStop } from "../session/reels.js";
import { holdStill, isHeld } from "./still.js";

const SHORTEST_PLAY_S = 2.5;
const SLOW_PER_S = 5;

/** @param {number} value @param {boolean} [exact] */
function written(value, exact = false) {
  const short = exact || Number.isInteger(value) ? value : Number(value.toPrecision(6));
  return short && Math.abs(short) < 1e-4 ? short.toExponential() : String(short);
}

/** A box as wide as its number. @param {(value: number) => void} onValue @param {boolean} [exact] Show every digit. */
export function numberBox(onValue, exact = false) {
  const node = make("input", { type: "number", step: "any" });
  let typing = false;
  let shown = 0;
  let room = 0;
  /** @param {number} characters */
  function resize(characters) {
    if (characters !== room) node.style.setProperty("--characters", String(characters));
    room = characters;
  }
  node.addEventListener("input", () => {
    typing = true;
    resize(Math.max(room, node.value.length));
  });
  node.addEventListener("change", () => {
    typing = false;
    if (Number.isFinite(node.valueAsNumber)) onValue(node.valueAsNumber);
    else node.value = String(shown);
  });
  node.addEventListener("blur", () => (typing = false));
  /** @param {number} value @param {number} [least] Characters to keep room for. */
  function show(value, least = 0) {
    shown = value;
    if (typing) return;
    const text = written(value, exact);
    if (node.value !== text) node.value = text;
    resize(Math.max(text.length, least, isHeld() ? room : 0));
  }
  return { node, show };
}

/** Evenly spaced stops keep their own values on the input; any others are counted. @param {number[]} stops */
function scaleOf(stops) {
  const step = Number((stops[1] - stops[0]).toPrecision(9));
  const even = stops.every((stop, index) => Math.abs(stop - stops[0] - index * step) < step * 1e-6);
  return even ? { min: stops[0], max: stops[stops.length - 1], step } : { min: 0, max: stops.length - 1, step: 1 };
}

/** @param {Driver} driver @param {Slider} item @returns {Control<Slider>} */
export function slider(driver, item) {
  let scale = scaleOf(item.stops);
  let held = false;
  let longest = 0;
  const label = make("span", { class: "label" });
  const beside = make("span", { class: "beside" });
  const limit = make("span", { class: "limit" });
  const range = make("input", { type: "range", "data-control": item.control });
  const box = numberBox((value) => driver.slide(item, value));
  const track = make("span", { class: "track" }, range, limit);
  const node = make("div", { class: "slider", "data-hide": item.control }, label, track, box.node, beside);
  node.style.setProperty("--tint", `var(--${item.colour})`);

  range.addEventListener("input", () =>
    driver.slide(item, item.stops[Math.round((range.valueAsNumber - scale.min) / scale.step)]),
  );
  for (const type of ["pointerenter", "focus", "pointerdown", "input"])
    range.addEventListener(type, () => item.locked || driver.watch(item));
  range.addEventListener("pointerdown", ({ button }) => {
    if (button) return;
    held = true;
    driver.begin();
    const release = new AbortController();
    for (const type of ["pointerup", "pointercancel"]) {
      const letGo = () => {
        release.abort();
        held = false;
        driver.end();
      };
      addEventListener(type, letGo, { signal: release.signal });
    }
  });

  /** @param {Slider} next */
  function update(next) {
    if (next.label !== item.label || !label.hasChildNodes()) {
      fill(label, next.label);
      range.ariaLabel = textOf(next.label);
      box.node.ariaLabel = `${range.ariaLabel}, ${words.exact}`;
    }
    item = held ? { ...next, stops: item.stops } : next;
    if (!held) {
      scale = scaleOf(item.stops);
      // The box has room for every stop, so that it never takes length from the track under the thumb.
      longest = Math.max(...item.stops.map((stop) => written(stop).length));
      for (const [name, value] of Object.entries(scale))
        if (range.getAttribute(name) !== `${value}`) range.setAttribute(name, `${value}`);
    }
    // The thumb follows the hand; the number is always that of the picture on screen.
    const thumb = ((held || driver.busy) && !item.locked ? valueAt(driver.scene, item.path) : null) ?? item.value;
    range.value = String(scale.min + scale.step * nearestStop(item.stops, thumb));
    range.ariaValueText = String(item.value);
    range.disabled = box.node.disabled = item.locked;
    box.show(item.value, longest);
    fill(beside, item.beside);
    node.classList.toggle("limited", Boolean(item.limit));
    if (item.limit) {
      const [at] = item.limit;
      const stable = item.stops.filter((stop) => stop <= at).length;
      limit.style.setProperty("--at", String(Math.min(1, Math.max(0, (stable - 0.5) / (item.stops.length - 1)))));
    }
    fill(limit, item.limit ? `<span>${item.limit[1]}</span>` : "");
  }
  return { node, update };
}

/** @param {Driver} driver @param {Slider} item @returns {Control<Slider>} */
export function player(driver, item) {
  const scrubber = slider(driver, item);
  const last = () => item.stops[item.stops.length - 1];
  const now = () => Math.min(valueAt(driver.scene, item.path), last()); // a run may end before the step asked for
  let request = 0;
  let endHold = () => {};

  /** @param {string} name @param {string} glyph @param {() => void} click */
  const key = (name, glyph, click) =>
    make("button", { "aria-label": words[name], title: words[name], "data-player": name, click }, glyph);
  const play = key("play", "", () => (request ? stop() : start()));
  const slow = key("slow", words.slow, () => (slow.ariaPressed = String(slow.ariaPressed !== "true")));
  slow.ariaPressed = "false";

  /** @param {number} value */
  function jump(value) {
    stop();
    if (value !== now()) driver.slide(item, value);
    driver.watch(item, true);
  }

  function stop() {
    if (!request) return;
    cancelAnimationFrame(request);
    request = 0;
    endHold();
    play.ariaLabel = play.title = words.play;
    play.classList.remove("playing");
  }

  function start() {
    const run = { interruptions: driver.interruptions };
    if (now() >= last()) driver.slide(item, item.stops[0], run);
    play.ariaLabel = play.title = words.pause;
    play.classList.add("playing");
    endHold = holdStill(node);
    let due = 0;
    request = requestAnimationFrame(function tick(time) {
      const next = item.stops.find((value) => value > now());
      if (next === undefined || !play.isConnected || driver.interruptions !== run.interruptions) return stop();
      driver.watch(item, true);
      if (time >= due && driver.isReady(item, next)) {
        const perSecond = item.stops.length / SHORTEST_PLAY_S;
        // Half a display frame early, so that a fast reel gets every frame.
        due = time + 1000 / (slow.ariaPressed === "true" ? Math.min(SLOW_PER_S, perSecond / 2) : perSecond) - 8;
        driver.slide(item, next, run);
      }
      request = requestAnimationFrame(tick);
    });
  }

  // Whole steps go one at a time; a reel along any other slider goes stop by stop.
  /** @param {number} way */
  const beside = (way) => (item.counts ? now() + way : item.stops[nearestStop(item.stops, now()) + way]) ?? now();
  const keys = make(
    "div",
    { class: "keys", pointerenter: () => driver.watch(item, true) },
    key("rewind", "", () => jump(item.stops[0])),
    key("step_back", "", () => jump(Math.max(item.stops[0], beside(-1)))),
    play,
    key("step", "", () => jump(Math.min(last(), beside(1)))),
    slow,
  );
  scrubber.node.addEventListener("pointerdown", stop, { capture: true });
  const node = make("div", { class: "player", "data-hide": item.control }, keys, scrubber.node);
  return {
    node,
    update(next) {
      item = next;
      scrubber.update(item);
    },
  };
}
