// Adding, moving, choosing and removing the rows that plots show as handles.

import { findAll, make } from "../common/dom.js";
import { words } from "../common/wording.js";
import { DRAWN_SPLIT, rowsOf, rowsPath, valueAt, withValue } from "../session/paths.js";

/** @typedef {import("../drawing/plot.js").Plot} Plot */

/** The value at a pixel, in no more digits than the pixel deserves. @param {PlotlyAxis} axis @param {number} pixels */
export function valueOn(axis, pixels) {
  const inside = Math.min(Math.max(pixels, 1), axis._length - 1);
  const value = axis.p2c(inside);
  const power = Math.floor(Math.log10(Math.abs(axis.p2c(inside + 1) - value)));
  return Number(`${Math.round(value / 10 ** power)}e${power}`);
}

/** A file's own split is kept as places among the rows, which move up as rows go. @param {Scene} scene @param {number[]} gone */
function withSplitShifted(scene, gone) {
  /** @type {number[] | undefined} */
  const ends = valueAt(scene, DRAWN_SPLIT);
  const moved = ends?.map((end) => end - gone.filter((index) => index < end).length);
  return moved ? withValue(scene, DRAWN_SPLIT, moved) : scene;
}

export class Editor {
  /** @type {"place" | "brush" | "erase"} */
  mode = "place";
  /** @type {(Handle & { plot: Plot }) | null} */
  selected = null;
  #ring = make("div", { class: "ring" });

  /** @param {import("../session/session.js").Session} session @param {Setup["tables"]} tables @param {(html: string) => void} notify */
  constructor(session, tables, notify) {
    this.session = session;
    this.tables = tables;
    this.notify = notify;
  }

  /** Every handle in a plot, topmost last. @param {Plot} plot @returns {Handle[]} */
  handles(plot) {
    const { scene } = this.session;
    return plot
      .layersWith("handles")
      .flatMap((layer) => rowsOf(scene, layer.handles).map((_, index) => ({ layer, index })));
  }

  /** @param {Plot} plot @param {Handle} handle Pixels from the corner of the axes. */
  placeOf(plot, { layer, index }) {
    const row = rowsOf(this.session.scene, layer.handles)[index];
    return plot.axes.map((axis, at) => axis.c2p(row?.[layer.columns[at]]));
  }

  /** @param {Plot} plot @param {Handles} layer @param {number[]} row @param {number[]} place */
  #rowAt(plot, layer, row, place, along = [0, 1]) {
    const moved = [...row];
    for (const at of along) moved[layer.columns[at]] = valueOn(plot.axes[at], place[at]);
    return moved;
  }

  /** @param {string} table @param {(rows: Rows) => Rows} change */
  change(table, change) {
    this.session.edit((scene) => this.#withRows(scene, table, change(rowsOf(scene, table))));
  }

  /** @param {Scene} scene @param {string} table @param {Rows} rows @returns {Scene} */
  #withRows(scene, table, rows) {
    const { least, most } = this.tables[table];
    if (rows.length >= least && rows.length <= most) return withValue(scene, rowsPath(table), rows);
    this.notify(rows.length > most ? words.full : words.last_one);
    return scene;
  }

  /** The layer that the chosen tool places into, if this plot has it. @param {Plot} plot */
  toolLayer(plot) {
    return plot.layersWith("handles").find((layer) => layer.handles === this.session.tool?.path);
  }

  /** @param {Plot} plot @param {number[]} place @returns {Handle | null} */
  add(plot, place) {
    const layer = this.toolLayer(plot);
    if (!layer || !this.session.tool) return null;
    const row = this.#rowAt(plot, layer, this.session.tool.row, place);
    const handle = { layer, index: -1 }; // known once the edit is applied, which may be after a command
    this.change(layer.handles, (rows) => {
      handle.index = rows.length;
      return [...rows, row];
    });
    return handle;
  }

  /** @param {Plot} plot @param {Handle} handle @param {number[]} place @param {number[]} [along] The axes to move on. */
  move(plot, handle, place, along) {
    const { layer } = handle;
    this.change(layer.handles, (rows) =>
      rows.map((row, index) => (index === handle.index ? this.#rowAt(plot, layer, row, place, along) : row)),
    );
  }

  /** @param {{ layer: { handles: string }, index: number }[]} handles */
  remove(handles) {
    if (handles.length) this.selected = null;
    for (const table of new Set(handles.map(({ layer }) => layer.handles))) {
      const gone = new Set(handles.filter(({ layer }) => layer.handles === table).map(({ index }) => index));
      this.session.edit((scene) => {
        const rows = rowsOf(scene, table).filter((_, index) => !gone.has(index));
        return this.#withRows(table === "data" ? withSplitShifted(scene, [...gone]) : scene, table, rows);
      });
    }
  }

  /** @param {Plot} plot @param {Handle | null} handle */
  select(plot, handle) {
    this.selected = handle && Object.assign(handle, { plot });
    const field = handle?.layer.select;
    if (field)
      this.session.edit((scene) => (scene[field] === handle.index ? scene : withValue(scene, field, handle.index)));
    this.show();
  }

  /** Ring the chosen handle, and light the chosen tool. */
  show() {
    for (const button of findAll("[data-tool]"))
      button.ariaPressed = String(this.mode !== "erase" && button.dataset.tool === this.session.tool?.name);
    for (const button of findAll('[data-action="mode"]')) button.ariaPressed = String(button.value === this.mode);
    const { selected } = this;
    const place = selected?.plot.node.isConnected ? this.placeOf(selected.plot, selected) : [NaN, NaN];
    if (!selected || !Number.isFinite(place[0] + place[1])) {
      if (!this.session.busy) this.selected = null; // its row has gone
      return this.#ring.remove();
    }
    const [xaxis, yaxis] = selected.plot.axes;
    this.#ring.style.transform = `translate(${xaxis._offset + place[0]}px, ${yaxis._offset + place[1]}px)`;
    if (this.#ring.parentNode !== selected.plot.area) selected.plot.area.append(this.#ring);
  }
}
