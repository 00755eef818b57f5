// Small helpers for making and finding elements.

/** The stage's own words, in the visitor's language. @type {Record<string, string>} */
export const words = {};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Json} [attributes] A function is a listener, such as `click`.
 * @param {...(Node | string)} children Strings stay text.
 */
export function make(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** @param {string} selector @param {ParentNode} [within] @returns {any} */
export function find(selector, within = document) {
  return within.querySelector(selector);
}

/** @param {string} selector @param {ParentNode} [within] @returns {any[]} */
export function findAll(selector, within = document) {
  return [...within.querySelectorAll(selector)];
}

/** @type {WeakMap<Element, string>} */
const filledWith = new WeakMap();

/** @param {Element} node @param {string} html Only ever from Python, which escapes users' text. */
export function fill(node, html) {
  if (filledWith.get(node) === html) return;
  filledWith.set(node, html);
  node.innerHTML = html;
}

/** @param {string} html */
export function textOf(html) {
  const holder = make("template");
  holder.innerHTML = html;
  return holder.content.textContent ?? "";
}

/** @param {string} name A colour in theme.css. */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {string} name @param {string} url */
export function download(name, url) {
  make("a", { href: url, download: name }).click();
}
