/** Short movements that respect a reader's wish for less motion. */

const wish = matchMedia("(prefers-reduced-motion: reduce)");
export const reducedMotion = () => wish.matches;

let isCalling = false;
/** Whether this is inside an `onFrame`. What then waited for the next frame would trail behind. */
export const inAnimationFrame = () => isCalling;

/**
 * Calls `onFrame` with progress easing from 0 to exactly 1. Once `stop` aborts, it is not called again.
 * @param {number} duration In milliseconds. @param {AbortSignal} stop @param {(progress: number) => void} onFrame
 */
export function animate(duration, stop, onFrame) {
  if (reducedMotion()) return onFrame(1);
  const started = performance.now();
  requestAnimationFrame(function frame() {
    if (stop.aborted) return;
    const time = Math.min(1, (performance.now() - started) / duration);
    isCalling = true;
    try {
      onFrame(time * time * (3 - 2 * time));
    } finally {
      isCalling = false;
    }
    if (time < 1) requestAnimationFrame(frame);
  });
}
