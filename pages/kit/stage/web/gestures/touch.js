// Telling what a finger means. Up or down is a scroll; sideways, or after a rest, is a drag; lifting in place is a tap.

/** Pixels that a press may wander and still be in place. */
export const SLIP = 10;
const REST_MS = 400;

/**
 * @param {number[]} from
 * @param {{ take: (() => Drag) | null, tap: () => Drag | null, scroll: () => void }} meanings `take` is null on empty space.
 * @returns {Drag}
 */
export function undecided(from, { take, tap, scroll }) {
  /** @type {Drag | undefined} */
  let taken;
  let still = true;
  const resting = setTimeout(() => (taken = take?.()), REST_MS);
  return {
    mayScroll: () => !taken,
    move(place) {
      const [across, down] = place.map((pixels, at) => Math.abs(pixels - from[at]));
      if (still && Math.hypot(across, down) >= SLIP) {
        still = false;
        clearTimeout(resting);
        if (across > 2 * down) taken ??= take?.();
      }
      if (!still) taken?.move(place);
    },
    end(cancelled) {
      clearTimeout(resting);
      if (taken) taken.end?.(cancelled);
      else if (cancelled) scroll();
      else if (still) tap()?.end?.();
    },
  };
}
