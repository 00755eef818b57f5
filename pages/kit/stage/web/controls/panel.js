// Panels: lists of controls and text, kept in place from picture to picture.

import { fill, make, textOf } from "../common/dom.js";
import { valueAt } from "../session/paths.js";
import { numberBox, player, slider } from "./slider.js";

/** @template Kind @typedef {(driver: Driver, item: Kind) => Control<Kind>} Maker */

/** @type {Maker<TextItem>} */
function text() {
  const node = make("div");
  return {
    node,
    update(item) {
      if (node.className !== item.kind) node.className = item.kind;
      fill(node, item.html);
    },
  };
}

/** @type {Maker<NumberBox>} */
function typed(driver, { path, command }) {
  const label = make("span", { class: "label" });
  const box = numberBox((value) => (command ? driver.command(command, { value }) : driver.set(path, value)));
  box.node.dataset.typed = path;
  return {
    node: make("label", { class: "typed", "data-hide": path }, label, box.node),
    update(item) {
      fill(label, item.label);
      box.show(item.value);
    },
  };
}

/** @type {Maker<Options>} */
function options(driver, item) {
  const label = make("span", { class: "label" });
  const group = make("span", {
    class: "segments",
    role: "group",
    "aria-label": textOf(item.label),
    "data-options": item.path,
  });
  /** @returns {unknown[]} */
  const chosen = () => [valueAt(driver.scene, item.path)].flat();
  for (const [value, name] of item.options) {
    const toggled = () =>
      chosen().includes(value) ? chosen().filter((other) => other !== value) : [...chosen(), value];
    const click = () => driver.set(item.path, item.many ? toggled() : value, item.then);
    fill(group.appendChild(make("button", { value, click })), name);
  }
  fill(label, item.label);
  return {
    node: make("div", { class: "options", "data-hide": item.path }, label, group),
    update() {
      for (const [index, [value]] of item.options.entries())
        group.children[index].ariaPressed = String(chosen().includes(value));
    },
  };
}

/** An option is a value, its name, and perhaps an action of the frame to take in place of setting it. @type {Maker<Options>} */
function menu(driver, item) {
  const label = make("span", { class: "label" });
  function change() {
    const [value, , action] = item.options[select.selectedIndex];
    if (!action) driver.set(item.path, value, item.then);
  }
  const entries = item.options.map(([value, name, action]) =>
    make("option", { value, ...(action && { "data-choice": action }) }, textOf(name)),
  );
  const select = make("select", { "data-options": item.path, change }, ...entries);
  fill(label, item.label);
  return {
    node: make("label", { class: "options", "data-hide": item.path }, label, select),
    update(next) {
      if (driver.busy && next.value !== undefined && select.isConnected) return; // the choice awaits its picture
      const value = next.value ?? valueAt(driver.scene, item.path);
      select.selectedIndex = Math.max(
        0,
        item.options.findIndex(([option]) => option === value),
      );
    },
  };
}

/** @type {Maker<Toggle>} */
function toggle(driver, item) {
  const label = make("span", { class: "label" });
  const box = make("input", {
    type: "checkbox",
    "data-toggle": item.path,
    change: () => driver.set(item.path, box.checked, item.then),
  });
  return {
    node: make("label", { class: "toggle", "data-hide": item.path }, box, label),
    update(next) {
      fill(label, next.label);
      box.checked = valueAt(driver.scene, item.path);
    },
  };
}

/** @type {Maker<Button>} */
function button(driver, item) {
  const node = make("button", { "data-command": item.command, click: () => driver.command(item.command, item.args) });
  return {
    node,
    update(next) {
      item = next;
      fill(node, item.label);
      node.disabled = !item.enabled;
    },
  };
}

/** @type {Maker<ToolButton>} */
function tool(driver, item) {
  const node = make("button", { class: "bare", "data-tool": item.name, click: () => driver.pick(item) });
  return {
    node,
    update(next) {
      item = next;
      fill(node, item.label);
    },
  };
}

/** @type {Maker<Row>} */
function row(driver) {
  const panel = new Panel(make("div", { class: "row" }), driver);
  return {
    node: panel.node,
    update: (item) =>
      panel.update(
        item.items.map((child) => JSON.stringify(child)),
        true,
      ),
  };
}

/** @type {Record<string, Maker<any>>} */
const MAKERS = { text, slider, player, typed, options, menu, toggle, button, tool, row };

export class Panel {
  /** @type {{ part: string, item: Item, identity: string, control: Control }[]} */
  entries = [];

  /** @param {HTMLElement} node @param {Driver} driver */
  constructor(node, driver) {
    this.node = node;
    this.driver = driver;
  }

  /** @param {string[]} parts @param {boolean} [all] Also the unchanged ones, whose values live in the scene. */
  update(parts, all = false) {
    const unused = new Set(this.entries);
    this.entries = parts.map((part, index) => {
      const same = this.entries[index]?.part === part;
      const item = same ? this.entries[index].item : JSON.parse(part);
      // A control that keeps its identity keeps its element, and with it the focus and the pointer.
      const identity = [
        item.type,
        item.path,
        item.name,
        item.command,
        item.options && [item.options, item.label],
      ].join();
      const old = [...unused].find((entry) => entry.identity === identity);
      if (old) unused.delete(old);
      const control = old?.control ?? MAKERS[item.type](this.driver, item);
      if (all || old?.part !== part) control.update(item);
      return { part, item, identity, control };
    });
    for (const { control } of unused) control.node.remove();
    this.entries.forEach(({ control }, index) => {
      if (this.node.children[index] !== control.node)
        this.node.insertBefore(control.node, this.node.children[index] ?? null);
    });
  }

  remove() {
    this.node.remove();
  }
}
