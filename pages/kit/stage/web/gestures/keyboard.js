// Adding, choosing, moving and removing points without a pointer, and reading their values.

import { words } from "../common/wording.js";
import { hideTip, showTip } from "./tip.js";
import { ARROWS, viewByKey } from "./viewing.js";

const STEP = 4;
const LONG_STEP = 24;

/** @param {import("../drawing/plot.js").Plot} plot @param {import("./editor.js").Editor} editor */
export function followKeys(plot, editor) {
  Object.assign(plot.area, { tabIndex: 0, role: "application", ariaDescription: words.plot_keys });
  plot.title.id = `title-${plot.name}`;
  plot.area.setAttribute("aria-labelledby", plot.title.id);

  const chosenPlace = () => (editor.selected?.plot === plot ? editor.placeOf(plot, editor.selected) : null);
  const middle = () => plot.axes.map((axis) => axis._length / 2);

  /** @param {KeyboardEvent} event Returns whether the key meant something here. */
  function act({ key, shiftKey }) {
    const selected = editor.selected?.plot === plot ? editor.selected : null;
    if (key === "Enter") {
      const place = selected ? editor.placeOf(plot, selected).map((pixels) => pixels + LONG_STEP) : middle();
      editor.select(plot, editor.add(plot, place));
    } else if (key === "[" || key === "]") {
      const handles = editor.handles(plot);
      const at = handles.findIndex(
        ({ layer, index }) => layer.handles === selected?.layer.handles && index === selected?.index,
      );
      editor.select(plot, handles.at(key === "]" ? (at + 1) % handles.length : Math.max(at, 0) - 1) ?? null);
      const place = chosenPlace();
      if (place && !plot.holds(place)) plot.pan(middle().map((pixels, at) => pixels - place[at]));
    } else if (!selected) {
      return viewByKey(plot, key, middle());
    } else if (key in ARROWS && !plot.holds(editor.placeOf(plot, selected), 2) && plot.isZoomed) {
      return viewByKey(plot, key, middle()); // a step would pull it into view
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
      return viewByKey(plot, key, editor.placeOf(plot, selected));
    }
    return true;
  }

  plot.area.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.target !== plot.area || !act(event)) return;
    event.preventDefault();
    showTip(plot, chosenPlace);
  });
  plot.area.addEventListener("blur", () => {
    if (editor.selected?.plot !== plot) return;
    editor.select(plot, null);
    hideTip();
  });
}
