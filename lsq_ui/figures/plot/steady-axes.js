/** Axes that stay put through the reader's edits, and are kept in the view so that a link brings them back. */
import { animate } from "../../runtime/animate.js";
import { holds, readWindow, windowText } from "../../runtime/axis.js";
import { add, fromFloat, mul, sub } from "../../runtime/ratio.js";

/**
 * @typedef {import("../../runtime/axis.js").Window} Window
 * @typedef {object} Needs
 * @property {Window} window  What frames the figure as it is now.
 * @property {import("../../runtime/store.js").Point[]} points  What must be in sight.
 * @property {unknown[]} [subject]  When any of these changes, the old axes are of no use.
 */

const GLIDE_MS = 350;

/**
 * @param {import("./plot.js").Plot} plot
 * @param {import("../../runtime/board.js").Live | null} setting With none, they hold still only during a gesture.
 * @param {() => Needs} needs @returns {() => Window} The axes to draw.
 */
export function steadyAxes({ board, element }, setting, needs) {
  const { store } = board;
  /** @param {Window | null} window @param {Needs} now */
  const serves = (window, { points }) => window && points.every((point) => holds(window, point));
  /** @param {Needs} now */
  const subjectOf = (now) => [store.window, ...(now.subject ?? [])];
  /** @param {Needs} now */
  const isSameSubject = (now) => subjectOf(now).every((part, i) => part === subject[i]);
  /** @param {Needs} now */
  function wanted(now) {
    const kept = setting && readWindow(setting());
    return kept && serves(kept, now) ? kept : now.window;
  }
  let subject = subjectOf(needs());
  let target = wanted(needs());
  let drawn = target;
  let gliding = new AbortController();

  function keep() {
    const now = needs();
    const stays = isSameSubject(now) && serves(target, now) && windowText(target) !== windowText(now.window);
    return setting ? { [setting.setting]: stays ? windowText(target) : null } : {};
  }
  store.keepers.add(keep);
  board.closed.addEventListener("abort", () => {
    store.keepers.delete(keep);
    gliding.abort();
  });

  store.subscribe((live) => {
    if (live) return;
    const now = needs();
    const [from, to, glides] = [drawn, wanted(now), isSameSubject(now)];
    subject = subjectOf(now);
    if (windowText(to) === windowText(target)) return;
    target = to;
    gliding.abort();
    gliding = new AbortController();
    /** @param {"x" | "y"} axis @param {number} progress */
    const between = (axis, progress) => ({
      low: add(from[axis].low, mul(fromFloat(progress), sub(to[axis].low, from[axis].low))),
      span: from[axis].span + progress * (to[axis].span - from[axis].span),
    });
    /** @param {number} progress */
    const show = (progress) => {
      drawn = progress < 1 ? { x: between("x", progress), y: between("y", progress) } : to;
      board.redraw(element);
    };
    if (glides) animate(GLIDE_MS, gliding.signal, show);
    else show(1);
  }, board.closed);

  return () => drawn;
}
