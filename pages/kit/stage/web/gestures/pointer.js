// Mouse, pen and touch on a plot.

import { words } from "../common/wording.js";
import { zoom } from "../drawing/figure.js";
import { valueOn } from "./editor.js";
import { SLIP, undecided } from "./touch.js";

const TOUCH_REACH = 20;
const ERASER_REACH = 14;
const BRUSH_RADIUS = 26;
const BRUSH_MS = 35;
const DRAG_AFTER = 3;

/** Whether the user has been told how a finger moves a point. */
let hinted = false;

/** @param {number[]} one @param {number[]} other */
function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** @param {number[]} place @param {number[]} start @param {number[]} end */
function distanceToSegment(place, start, end) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const along = Math.min(
    1,
    Math.max(0, ((place[0] - start[0]) * dx + (place[1] - start[1]) * dy) / (dx * dx + dy * dy)),
  );
  return distance(place, [start[0] + along * dx, start[1] + along * dy]);
}

/** @param {import("../drawing/plot.js").Plot} plot @param {import("./editor.js").Editor} editor */
export function followPointer(plot, editor) {
  const { area } = plot;
  const { session } = editor;
  /** @type {(Drag & { pointer: number, at?: string }) | null} */
  let drag = null;

  /** @param {{ clientX: number, clientY: number }} event */
  function placeOf({ clientX, clientY }) {
    const { left, top } = area.getBoundingClientRect();
    return [clientX - left - plot.axes[0]._offset, clientY - top - plot.axes[1]._offset];
  }

  /** @param {number[]} place */
  const isInside = (place) => plot.axes.every((axis, at) => place[at] >= 0 && place[at] <= axis._length);

  /** The handles within reach, nearest first; of equals, the topmost. @param {number[]} place @param {number} [least] */
  function handlesNear(place, least = 0) {
    const scale = zoom();
    const reachOf = (/** @type {Handles} */ { styles }) =>
      Math.max(least, ((styles[0].look.marker?.size ?? 0) / 2 + 2) * scale);
    return editor
      .handles(plot)
      .reverse()
      .map((handle) => ({ ...handle, away: distance(place, editor.placeOf(plot, handle)) }))
      .filter(({ layer, away }) => away <= reachOf(layer))
      .sort(
        (one, other) =>
          Number(one.layer.handles === "data") - Number(other.layer.handles === "data") || one.away - other.away,
      );
  }

  /** @param {number[]} place @param {number} least */
  function dragTargetNear(place, least) {
    const [xaxis, yaxis] = plot.axes;
    return plot.layersWith("command").find((layer) => {
      const line = layer.x.map((x, at) => [xaxis.c2p(x), yaxis.c2p(layer.y[at])]);
      return (
        !line.length || line.slice(1).some((end, at) => distanceToSegment(place, line[at], end) <= Math.max(least, 6))
      );
    });
  }

  const jumpLayer = () => plot.layersWith("handles").find((layer) => layer.jump);

  /** @param {Handle} handle @param {number[]} from @returns {Drag} */
  function dragHandle(handle, from) {
    editor.select(plot, handle);
    let moved = false;
    return {
      move(place) {
        moved ||= distance(place, from) >= DRAG_AFTER;
        if (moved) editor.move(plot, handle, place);
      },
    };
  }

  /** @param {DragTarget} target @param {number[]} from @returns {Drag} */
  function dragByCommand(target, from) {
    const base = session.scene;
    const valuesAt = (/** @type {number[]} */ place) => plot.axes.map((axis, at) => valueOn(axis, place[at]));
    const [from_x, from_y] = valuesAt(from);
    let moved = !target.x.length;
    /** @param {number[]} place */
    function move(place) {
      const [x, y] = valuesAt(place);
      moved ||= distance(place, from) >= DRAG_AFTER;
      if (moved) session.command(target.command, { x, y, from_x, from_y }, base);
    }
    move(from);
    return { move, end: () => moved || editor.add(plot, from) }; // a click on a line still places a point
  }

  /** @param {number[]} centre @returns {Drag} */
  function spray(centre) {
    function drop() {
      if (!area.isConnected) return clearInterval(timer);
      const [radius, turn] = [BRUSH_RADIUS * zoom() * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      const place = [centre[0] + radius * Math.cos(turn), centre[1] + radius * Math.sin(turn)];
      if (isInside(place)) editor.add(plot, place);
    }
    editor.add(plot, centre);
    const timer = setInterval(drop, BRUSH_MS);
    return { move: (place) => (centre = place), end: () => clearInterval(timer) };
  }

  /** The handle that is drawn at a place, or else the nearest within reach. @param {number[]} place @param {number} reach */
  function aimedAt(place, reach, among = (/** @type {Handle} */ _) => true) {
    const nearestFirst = handlesNear(place, reach).sort((one, other) => one.away - other.away);
    return [...handlesNear(place), ...nearestFirst].filter(among).slice(0, 1);
  }

  /** A click takes one thing, and a drag all that it passes. @param {number[]} from @returns {Drag} */
  function erasing(from) {
    const erasable = (/** @type {Handle} */ { layer }) =>
      editor.tables[layer.handles].least < editor.tables[layer.handles].most;
    editor.remove(aimedAt(from, ERASER_REACH, erasable));
    let moved = false;
    return {
      move(place) {
        moved ||= distance(place, from) >= SLIP;
        if (moved) editor.remove(handlesNear(place, ERASER_REACH).filter(erasable));
      },
    };
  }

  /** What the eraser or the brush does here, if one is in hand. @param {number[]} place */
  function useTool(place) {
    if (editor.mode === "erase" && editor.toolLayer(plot)) return erasing(place);
    const sprays = editor.mode === "brush" && editor.toolLayer(plot)?.handles === "data" && isInside(place);
    return sprays ? spray(place) : null;
  }

  /** What a press here takes hold of, as a function that starts the drag. @param {number[]} place @param {number} reach */
  function holdAt(place, reach) {
    const [handle] = handlesNear(place, reach);
    if (handle) return () => dragHandle(handle, place);
    const target = isInside(place) && dragTargetNear(place, reach / 2);
    return target && (target.x.length || !reach) ? () => dragByCommand(target, place) : null;
  }

  /** A press on empty space. @param {number[]} place @returns {Drag | null} */
  function pressEmpty(place) {
    if (!isInside(place)) return null;
    const [target, layer] = [dragTargetNear(place, 0), jumpLayer()];
    if (target) return dragByCommand(target, place);
    const handle = layer ? { layer, index: 0 } : editor.add(plot, place);
    if (layer && handle) editor.move(plot, handle, place);
    return handle && dragHandle(handle, place);
  }

  /** @param {number[]} place @returns {Drag | null} */
  function press(place) {
    return holdAt(place, 0)?.() ?? pressEmpty(place);
  }

  /** A finger takes the ringed handle at once. Anywhere else it may be starting a scroll. @param {number[]} place @returns {Drag} */
  function touch(place) {
    const { selected } = editor;
    const [nearest] = handlesNear(place, TOUCH_REACH);
    if (
      selected?.plot === plot &&
      nearest?.layer.handles === selected.layer.handles &&
      nearest.index === selected.index
    )
      return dragHandle(nearest, place);
    const take = holdAt(place, TOUCH_REACH);
    return undecided(place, {
      take,
      tap: take ?? (() => pressEmpty(place)),
      scroll() {
        editor.select(plot, null);
        if (nearest && !hinted) editor.notify(words.touch_hint);
        hinted ||= Boolean(nearest);
      },
    });
  }

  area.addEventListener("pointerdown", (event) => {
    if (drag) return;
    const place = placeOf(event);
    // A Mac's right-click is Ctrl and the main button, and some browsers report it so.
    if (event.button === 2 || (event.button === 0 && event.ctrlKey))
      return editor.remove(aimedAt(place, ERASER_REACH / 2));
    if (event.button !== 0) return;
    session.begin();
    const started = useTool(place) ?? (event.pointerType === "touch" ? touch(place) : press(place));
    if (!started) return session.end();
    drag = { ...started, pointer: event.pointerId };
    if (event.isTrusted) area.setPointerCapture(event.pointerId);
  });
  /** @param {any} event */
  function follow(event) {
    const at = `${event.clientX} ${event.clientY}`;
    if (!drag || event.pointerId !== drag.pointer || at === drag.at) return;
    drag.at = at;
    drag.move(placeOf(event));
  }

  // A move is held back until the next display frame. Where the raw event exists, Python can start sooner.
  area.addEventListener("pointerrawupdate", (event) => session.busy || follow(event));
  area.addEventListener("pointermove", (event) => {
    if (drag) return follow(event);
    const place = placeOf(event);
    const acts = isInside(place) && (editor.toolLayer(plot) || jumpLayer() || dragTargetNear(place, 0));
    const grabs = editor.mode === "place" && (handlesNear(place).length || dragTargetNear(place, 0)?.x.length);
    area.style.cursor = grabs ? "grab" : acts ? (editor.mode === "erase" ? "cell" : "crosshair") : "";
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    area.addEventListener(type, (event) => {
      if (event.pointerId !== drag?.pointer) return;
      drag.end?.(type === "pointercancel");
      drag = null;
      session.end();
    });
  }
  area.addEventListener(
    "touchmove",
    (event) => drag && !drag.mayScroll?.() && event.cancelable && event.preventDefault(),
    {
      passive: false,
    },
  );
  area.addEventListener(
    "contextmenu",
    (event) => (drag || plot.layersWith("handles").length) && event.preventDefault(),
  );
}
