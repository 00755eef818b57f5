// The table in which exact coordinates are typed.

import { fill, findAll, make, textOf } from "../common/dom.js";
import { words } from "../common/wording.js";
import { numberBox } from "../controls/slider.js";
import { cellPath, rowsOf, withValue } from "../session/paths.js";

const PAGE = 100;

export class Tables {
  #most = PAGE;
  #shape = "";
  /** @type {(() => void)[]} */
  #refreshers = [];
  /** By table, a column and its values; or null while no row of it is in use. @type {Map<string, Computed["column"]>} */
  #computed = new Map();

  /** @param {HTMLElement} node @param {import("../gestures/editor.js").Editor} editor */
  constructor(node, editor) {
    this.node = node;
    this.editor = editor;
  }

  /** @param {Computed[]} computed What the model sets in place of the scene's own values. */
  update(computed) {
    this.#computed = new Map(computed.map(({ path, column }) => [path, column]));
    this.#show();
  }

  #show() {
    const { scene } = this.editor.session;
    const names = Object.keys(this.editor.tables).filter((name) => this.#computed.get(name) !== null);
    const shape = JSON.stringify([
      this.#most,
      scene.data.names,
      names.map((name) => [name, rowsOf(scene, name).length]),
    ]);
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
    const titles = name === "data" ? [...editor.session.scene.data.names, words.role] : columns.map(textOf);
    const lines = rows.slice(0, this.#most).map((row, index) => {
      const cells = row.map((_, column) => {
        const set = (/** @type {number} */ value) =>
          editor.session.edit((scene) => withValue(scene, cellPath(name, index, column), value));
        const box = numberBox(set, true);
        box.node.ariaLabel = `${titles[column]} ${index + 1}`;
        this.#refreshers.push(() => {
          const [locked, values] = this.#computed.get(name) ?? [];
          box.node.disabled = locked === column;
          const value = box.node.disabled ? values?.[index] : rowsOf(editor.session.scene, name)[index][column];
          box.show(value ?? NaN);
        });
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
      this.#show();
    };
    const heading = make("h3");
    fill(heading, editor.tables[name].title);
    return [
      heading,
      name === "data" ? make("p", { class: "hint" }, words.roles) : "",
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
