// Small helpers for making and finding elements.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} [attributes] A function is a listener, such as `click`.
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
  const before = filledWith.get(node);
  if (before === html) return;
  filledWith.set(node, html);
  if (!before || !retyped(node, before, html)) node.innerHTML = html;
}

const TAG = /(<[^>]*>)/;

/** Where only numbers changed, change only their text, which needs no restyling. @param {Element} node @param {...string} versions */
function retyped(node, ...versions) {
  const [before, after] = versions.map((html) => html.split(TAG).filter(Boolean));
  if (before.length !== after.length) return false;
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  return after.every((piece, index) => {
    const old = before[index];
    if (piece[0] === "<" || old[0] === "<") return piece === old;
    const text = texts.nextNode();
    if (piece === old) return true;
    if (text?.nodeValue !== old || piece.includes("&")) return false;
    text.nodeValue = piece;
    return true;
  });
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

/** @param {string} name @param {Blob} content */
export function downloadBlob(name, content) {
  const url = URL.createObjectURL(content);
  download(name, url);
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}
