// The table in which exact coordinates are typed.

import { fill, findAll, make, textOf, words } from "./dom.js";
import { rowsOf, withValue } from "./paths.js";
import { numberBox } from "./slider.js";

const PAGE = 100;

export class Tables {
  #most = PAGE;
  #shape = "";
  /** @type {(() => void)[]} */
  #refreshers = [];

  /** @param {HTMLElement} node @param {import("./editor.js").Editor} editor */
  constructor(node, editor) {
    this.node = node;
    this.editor = editor;
  }

  update() {
    const { scene } = this.editor.session;
    const names = Object.keys(this.editor.tables);
    const shape = JSON.stringify([this.#most, scene.data.names, names.map((name) => rowsOf(scene, name).length)]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#refreshers = [];
      const focused = this.node.contains(document.activeElement);
      this.node.replaceChildren(...names.reverse().flatMap((name) => this.#table(name)));
      if (focused) findAll("input, p button", this.node).at(-1)?.focus({ preventScroll: true });
    }
    for (const refresh of this.#refreshers) refresh();
  }

  /** @param {string} name */
  #table(name) {
    const { editor } = this;
    const { columns, least, most } = editor.tables[name];
    const rows = rowsOf(editor.session.scene, name);
    const titles = name === "data" ? [...editor.session.scene.data.names, words.held_out] : columns.map(textOf);
    const lines = rows.slice(0, this.#most).map((row, index) => {
      const cells = row.map((_, column) => {
        const box = numberBox(
          (value) => editor.change(name, (all) => withValue(all, `${index}.${column}`, value)),
          true,
        );
        box.node.ariaLabel = `${titles[column]} ${index + 1}`;
        this.#refreshers.push(() => box.show(rowsOf(editor.session.scene, name)[index][column]));
        return make("td", {}, box.node);
      });
      const click = () => editor.remove([{ layer: { handles: name }, index }]);
      const remove = make("button", { class: "bare", "aria-label": `${words.remove} ${index + 1}`, click }, "×");
      return make("tr", {}, make("th", {}, String(index + 1)), ...cells, make("td", {}, least < most ? remove : ""));
    });
    const head = make("tr", {}, make("td"), ...titles.map((title) => make("th", {}, title)));
    const add = () => editor.change(name, (all) => [...all, all.at(-1) ?? titles.map(() => 0)]);
    const more = () => {
      this.#most += 4 * PAGE;
      this.update();
    };
    const heading = make("h3");
    fill(heading, editor.tables[name].title);
    return [
      heading,
      make("div", { class: "scrolls" }, make("table", { class: "coordinates", "data-table": name }, head, ...lines)),
      make(
        "p",
        {},
        least < most ? make("button", { click: add }, words.add_row) : "",
        " ",
        rows.length > this.#most ? make("button", { click: more }, words.more_rows) : "",
      ),
    ];
  }
}
