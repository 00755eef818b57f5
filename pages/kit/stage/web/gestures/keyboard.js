// Adding, choosing, moving and removing points without a pointer.

import { words } from "../common/wording.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 4;
const LONG_STEP = 24;

/** @param {import("../drawing/plot.js").Plot} plot @param {import("./editor.js").Editor} editor */
export function followKeys(plot, editor) {
  Object.assign(plot.area, { tabIndex: 0, role: "application", ariaDescription: words.plot_keys });
  plot.title.id = `title-${plot.name}`;
  plot.area.setAttribute("aria-labelledby", plot.title.id);

  /** @param {KeyboardEvent} event Returns whether the key meant something here. */
  function act({ key, shiftKey }) {
    const selected = editor.selected?.plot === plot ? editor.selected : null;
    if (key === "Enter") {
      const place = selected
        ? editor.placeOf(plot, selected).map((pixels) => pixels + LONG_STEP)
        : plot.axes.map((axis) => axis._length / 2);
      editor.select(plot, editor.add(plot, place));
    } else if (key === "[" || key === "]") {
      const handles = editor.handles(plot);
      const at = handles.findIndex(
        ({ layer, index }) => layer.handles === selected?.layer.handles && index === selected?.index,
      );
      editor.select(plot, handles.at(key === "]" ? (at + 1) % handles.length : Math.max(at, 0) - 1) ?? null);
    } else if (!selected) {
      return false;
    } else if (key in ARROWS) {
      const step = shiftKey ? LONG_STEP : STEP;
      editor.move(
        plot,
        selected,
        editor.placeOf(plot, selected).map((pixels, at) => pixels + step * ARROWS[key][at]),
        ARROWS[key][0] ? [0] : [1],
      );
    } else if (key === "Delete" || key === "Backspace") {
      editor.remove([selected]);
    } else if (key === "Escape") {
      editor.select(plot, null);
    } else {
      return false;
    }
    return true;
  }

  plot.area.addEventListener(
    "keydown",
    (event) => !event.ctrlKey && !event.metaKey && act(event) && event.preventDefault(),
  );
  plot.area.addEventListener("blur", () => editor.selected?.plot === plot && editor.select(plot, null));
}
