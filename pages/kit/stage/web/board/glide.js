// In a tour, cells move to their new places and new ones fade in, so that the eye can follow.

const TIMING = { duration: 380, easing: "ease-out" };

/** @param {HTMLElement} board */
export function placesOf(board) {
  return new Map([...board.children].map((cell) => [cell, cell.getBoundingClientRect()]));
}

/** @param {HTMLElement} board @param {Map<Element, DOMRect>} before */
export function glide(board, before) {
  if (!before.size || !board.closest("[data-touring]") || matchMedia("(prefers-reduced-motion)").matches) return;
  for (const [cell, to] of placesOf(board)) {
    const from = before.get(cell);
    const scale =
      from && cell.localName === "figure" ? `scale(${from.width / to.width}, ${from.height / to.height})` : "";
    const start = from ? { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px) ${scale}` } : { opacity: 0 };
    cell.animate(
      [start, { transform: "none", opacity: 1 }].map((key) => ({ ...key, transformOrigin: "0 0" })),
      TIMING,
    );
  }
}
