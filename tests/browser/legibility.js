// Finds text that cannot be read. It knows nothing of the lessons, and measures what the browser laid out.

const SLACK = 1; // pixels
const SMALLEST_TYPE = 9; // pixels
const NUMBER = /[−-]?\d[\d.,]*(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|e[-+]?\d+)?/g;
const PAGES = "[data-stage], .drawer"; // the only things that a reader should have to scroll, and only down
const SCRIPTS = "sub, sup, tspan, :is(msub, msup, msubsup, munder, munderover) > :not(:first-child)";

const pen = document.createElement("canvas").getContext("2d");

function* ancestry(element) {
  for (let at = element; at && at !== document.body; at = at.parentElement) {
    yield at;
    if (getComputedStyle(at).position === "fixed") return;
  }
}

/** Text that is clipped to nothing is meant for screen readers. */
function isShown(element) {
  return (
    !element.matches("details:not([open])") &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !ancestry(element).some((at) => getComputedStyle(at).clipPath === "inset(50%)")
  );
}

function linesOf(node, start = 0, end = node.length) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter((line) => line.width > 0);
}

/** A line's box is taller than its letters, and close lines share the excess. */
function inkOf(line, size, upright) {
  const [dx, dy] = upright ? [0, (line.height - 0.8 * size) / 2] : [(line.width - 0.8 * size) / 2, 0];
  return new DOMRect(line.x + dx, line.y + dy, line.width - 2 * dx, line.height - 2 * dy);
}

/** Each line of each text node, and each box that shows a value. */
function piecesIn(root) {
  const pieces = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [element, text] = [node.parentElement, node.data.replaceAll("\u200b", "").trim()];
    if (!text || element.closest("select, textarea") || !isShown(element)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    const upright = !element.closest('text[transform*="rotate(-90"]');
    for (const line of linesOf(node)) pieces.push({ element, node, text, size, box: inkOf(line, size, upright) });
  }
  for (const element of root.querySelectorAll("input[type=number], select")) {
    const text = element.selectedOptions?.[0]?.text ?? element.value;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (isShown(element)) pieces.push({ element, text, size, box: element.getBoundingClientRect() });
  }
  return pieces;
}

function overlap(one, other) {
  const [left, right] = [Math.max(one.left, other.left), Math.min(one.right, other.right)];
  const [top, bottom] = [Math.max(one.top, other.top), Math.min(one.bottom, other.bottom)];
  return right - left > SLACK && bottom - top > SLACK ? [(left + right) / 2, (top + bottom) / 2] : null;
}

function nameOf(element) {
  return [element.localName, ...element.classList].join(".");
}

/** A file may have any number of rows and columns, so its grid scrolls both ways. */
function isInView({ element, box }) {
  const edge = element.closest(".scrolls.file")?.getBoundingClientRect();
  return !edge || (box.right <= edge.right && box.bottom <= edge.bottom);
}

function cutByAncestor({ element, node, box }) {
  for (const at of ancestry(node ? element : element.parentElement)) {
    const style = getComputedStyle(at);
    if (style.overflow === "visible" && !/paint|strict|content/.test(style.contain)) continue;
    const edge = at.getBoundingClientRect();
    const right = edge.left + at.clientLeft + at.clientWidth;
    if (box.left < edge.left - SLACK || box.right > right + SLACK) return `is cut at the side by ${nameOf(at)}`;
    if (at.matches(PAGES)) return null;
    if (box.top < edge.top - SLACK || box.bottom > edge.bottom + SLACK) return `is cut short by ${nameOf(at)}`;
  }
  return null;
}

function tooLongForItsBox({ element, node, text, size }) {
  if (node) return null;
  const style = getComputedStyle(element);
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const arrow = element.localName === "select" ? size : 0;
  const room = element.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - arrow;
  return pen.measureText(text).width > room + SLACK ? "is too long for its box" : null;
}

function brokenNumber({ node }) {
  for (const { 0: number, index } of node?.data.matchAll(NUMBER) ?? []) {
    const lines = linesOf(node, index, index + number.length);
    if (lines.some((line) => line.top > lines[0].top + lines[0].height / 2)) return `breaks ${number} over two lines`;
  }
  return null;
}

function tooSmall({ element, size }) {
  return size < SMALLEST_TYPE && !element.closest(SCRIPTS) ? "is too small" : null;
}

function collision(piece, pieces) {
  if (piece.element.closest(".trace:has(.point)")) return null; // the names of points meet where the points do
  const label = piece.element.closest("text, math") ?? piece.node ?? piece.element;
  const layer = (one) => one.element.closest(".drawer, .messages"); // `covered` judges what lies over what
  const other = pieces.find(
    (one) => overlap(piece.box, one.box) && !label.contains(one.node ?? one.element) && layer(one) === layer(piece),
  );
  return other ? `runs into “${other.text}”` : null;
}

/** Whether `cover` hides the piece both as the page stands and with the piece scrolled towards the middle. */
function hides(cover, { element, box }) {
  const page = element.closest(PAGES);
  const start = page.scrollTop;
  const first = element.getBoundingClientRect().top;
  const hidden = [start, start + box.top - page.clientHeight / 3].every((top) => {
    page.scrollTop = top;
    const moved = new DOMRect(box.x, box.y + element.getBoundingClientRect().top - first, box.width, box.height);
    const place = overlap(moved, cover.getBoundingClientRect());
    if (!place) return false;
    const stack = document.elementsFromPoint(...place);
    const depth = stack.findIndex((at) => at.contains(element));
    return depth < 0 || stack.slice(0, depth).includes(cover);
  });
  page.scrollTop = start;
  return hidden;
}

function covered(piece, covers) {
  const found = covers.find(
    ({ cover, box }) => overlap(piece.box, box) && !cover.contains(piece.element) && hides(cover, piece),
  );
  return found ? `is under ${nameOf(found.cover)}` : null;
}

/** @returns {string[]} One line for each fault. An open drawer lies over the lesson, so then only it is read. */
function unreadable() {
  const stage = document.querySelector("[data-stage]");
  const drawer = stage.querySelector(".drawer:not([hidden])");
  const page = drawer ?? stage;
  const roots = drawer ? [drawer, stage.querySelector(".notice")] : [stage];
  const opaque = [...stage.querySelectorAll(":not(svg *)")].filter(
    (element) => getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)" && isShown(element),
  );
  // Hit tests skip what lets the pointer through, though it hides text as well as anything.
  const solid = document.head.appendChild(document.createElement("style"));
  solid.textContent = "[data-stage] :not(svg *) { pointer-events: auto !important; }";
  const start = page.scrollTop;
  const faults = new Set();
  for (const top of [0, page.scrollHeight]) {
    page.scrollTop = top;
    const pieces = roots.flatMap(piecesIn).filter(isInView);
    const covers = opaque.map((cover) => ({ cover, box: cover.getBoundingClientRect() }));
    for (const piece of pieces) {
      const own = top
        ? null // scrolling changes only what covers what
        : (cutByAncestor(piece) ?? tooLongForItsBox(piece) ?? brokenNumber(piece) ?? tooSmall(piece) ?? collision(piece, pieces));
      const fault = own ?? covered(piece, covers);
      if (fault) faults.add(`“${piece.text}” ${fault}`);
    }
  }
  page.scrollTop = start;
  solid.remove();
  return [...faults];
}
