/** A line that the reader moves: by either of two handles to tilt it, or by the line itself to lift it. */
import { valueAt } from "../../runtime/axis.js";
import { newElement, setVisible } from "../../runtime/dom.js";
import { asExact } from "../../runtime/program.js";
import { add, div, lowestTerms, mul, roundTo, sub } from "../../runtime/ratio.js";

/**
 * @typedef {import("../../runtime/ratio.js").Ratio} Ratio
 * @typedef {import("../../runtime/store.js").Point} Point
 */

/** Where the handles stand, as shares of the plot's width. */
const STATIONS = [0.07, 0.79];
const GRIP_PIXELS = 9;

/** @type {(line: any, x: Ratio) => Ratio} */
export const heightOf = (line, x) =>
  line.curve ? line.curve({ x }) : add(mul(asExact(line.w()), x), asExact(line.b()));

/** @param {import("../plot/plot.js").Plot} plot @param {any} line @returns {(lineAt?: (x: number) => number) => void} */
export function lineHandles(plot, line) {
  const { board } = plot;
  const [slope, intercept] = line.moves.map((/** @type {any} */ live) => live.setting);
  /** @param {Ratio} w @param {Point} through */
  const place = (w, { x, y }) =>
    board.store.set({ [slope]: lowestTerms(w), [intercept]: lowestTerms(sub(y, mul(w, x))) }, { live: true });
  /** @param {number} end */
  function station(end) {
    const x = roundTo(valueAt(plot.x.range, STATIONS[end]), plot.x.grid);
    return { x, y: heightOf(line, x) };
  }

  /** Whether the last press was on the line itself. */
  let lifting = false;
  const handles = ["plot.left_handle", "plot.right_handle"].map((name, end) =>
    plot.handles.add(line.kind, board.text(name), {
      vertical: true,
      move(to) {
        const pivot = station(1 - end);
        place(lifting && plot.handles.dragging ? asExact(line.w()) : div(sub(to.y, pivot.y), sub(to.x, pivot.x)), to);
      },
    }),
  );
  const grip = newElement("div", { class: "line-grip" });
  plot.handles.layer.prepend(grip);
  /** @param {PointerEvent} event */
  function press(event) {
    // The handle nearer the middle has the most room to move in.
    const [first, second] = handles.map(({ pixel }) => Math.abs(2 * pixel[1] - plot.height));
    lifting = event.target === grip;
    if (lifting && !event.button) plot.handles.grab(handles[first <= second ? 0 : 1], event);
  }
  plot.handles.layer.addEventListener("pointerdown", press, { capture: true });

  return (lineAt) => {
    for (const [end, handle] of handles.entries()) handle.place(lineAt ? station(end) : null);
    setVisible(grip, lineAt);
    if (!lineAt) return;
    const [left, right] = [lineAt(0), lineAt(plot.width)];
    const half = GRIP_PIXELS * Math.hypot(1, (right - left) / plot.width);
    grip.style.clipPath = `polygon(0 ${left - half}px, 100% ${right - half}px, 100% ${right + half}px, 0 ${left + half}px)`;
  };
}
