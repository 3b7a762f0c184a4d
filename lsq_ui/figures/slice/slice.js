/** Curves with a place marked on each, and a handle that slides the last one's place along it. */
import { rangeAround, valueAt } from "../../runtime/axis.js";
import { setAttributes } from "../../runtime/dom.js";
import { roundedTo } from "../../runtime/format.js";
import { asExact, asFloat, isNumber } from "../../runtime/program.js";
import { compare, sub, toFloat, ZERO } from "../../runtime/ratio.js";
import { valuesOf } from "../controls/controls.js";
import { Plot } from "../plot/plot.js";
import { steadyAxes } from "../plot/steady-axes.js";
import { circle, clamp, group, path, text } from "../plot/svg.js";
import { Trail } from "../run/trail.js";

const PIECES = 48;
const TANGENT_SHARE = 0.3;

/** @type {(low: any, high: any) => import("../../runtime/axis.js").Range} */
const between = (low, high) =>
  isNumber(low) && isNumber(high)
    ? rangeAround(asExact(low), 0, toFloat(sub(asExact(high), asExact(low))) || 1)
    : rangeAround(ZERO, 1, 1);

/** @param {Plot} plot @param {any} curve @param {boolean} labelBelow */
function markedCurve(plot, curve, labelBelow) {
  const { width, height, em } = plot;
  /** @param {any} place */
  const pixelAbove = (place) => plot.y.pixel(curve.height({ place }) ?? Number.NaN);
  const y = curve.when() && isNumber(curve.place()) ? pixelAbove(curve.place()) : Number.NaN;
  if (!Number.isFinite(y)) return null;
  const x = plot.x.pixel(curve.place());
  const [from, to] = [0, 1].map((end) =>
    curve.ends[end]() ? clamp(plot.x.pixel(curve.ends[end]()) / width, 0, 1) : end,
  );
  /** @param {number} part Of the way from one end to the other. */
  let heightAt = (part) => pixelAbove(valueAt(plot.x.range, from + (to - from) * part));
  if (curve.isParabola) {
    // Three exact heights settle the rest.
    const [start, middle, end] = [0, 0.5, 1].map(heightAt);
    heightAt = (part) => start + part * (end - start) + part * (1 - part) * (4 * middle - 2 * start - 2 * end);
  }
  const parts = Array.from({ length: PIECES + 1 }, (_, i) => i / PIECES);

  const lean = Math.atan((asFloat(curve.slope() ?? 0) * plot.x.range.span * height) / (plot.y.range.span * width));
  const [right, up] = [Math.cos(lean), Math.sin(lean)];
  const reaches = [-TANGENT_SHARE * width, TANGENT_SHARE * width];
  // The label stands inside the bowl, clear of the tangent.
  const [half, side] = [0.25 * em * curve.label().length, labelBelow ? -1 : 1];
  const [labelX, labelY] = [x - side * up * (half + em), y + 0.3 * em - side * right * 1.4 * em];
  return group(`cut ${curve.kind()}`, [
    path("outline", plot.path(parts.map((part) => [(from + (to - from) * part) * width, heightAt(part)]))),
    curve.slope() !== null && path("tangent", plot.path(reaches.map((reach) => [x + reach * right, y - reach * up]))),
    Math.abs(y) < 2 * height && circle("dot", [x, y], "0.26em"),
    text("", clamp(labelX, half, width - half), clamp(labelY, em, height - 0.3 * em), curve.label()),
  ]);
}

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, { curves, window, titles, stop, moves, tracks, belowZero, handleLabel }) {
  const plot = new Plot(element, board);
  const main = curves.at(-1);
  /** @type {Trail[]} */
  const trails = tracks.map((/** @type {any} */ track) => new Trail(plot, board, track));
  const handle = plot.handles.add("mine", handleLabel, {
    horizontal: true,
    magnets: () => (stop() ? [{ x: asExact(stop()), y: ZERO }] : []),
    move({ x }) {
      // An arrow key does not step over the stop.
      const sides = [asExact(main.place()), x].map((place) => compare(place, asExact(stop() ?? place)));
      board.program.bind({ place: !plot.handles.dragging && sides[0] * sides[1] < 0 ? stop() : x });
      board.store.set(valuesOf(moves), { live: true });
    },
  });
  // The whole picture is a grip, since a tangent is a thin thing to catch.
  plot.element.classList.toggle("slides", moves.length > 0);
  plot.area.addEventListener("pointerdown", (event) => event.button || plot.handles.grab(handle, event));
  const axes = steadyAxes(plot, null, () => ({
    window: { x: between(window[0](), window[1]()), y: between(window[2](), window[3]()) },
    points: [],
  }));

  return {
    draw() {
      if (!plot.prepare(axes(), titles[0], titles[1])) return;
      plot.show([
        belowZero && path("below-zero", `M0 ${plot.y.pixel(0)}H${plot.width}V${plot.height}H0Z`),
        belowZero && text("below-zero", 0.4 * plot.em, plot.height - 0.3 * plot.em, belowZero, "start"),
        ...trails.map((trail) => trail.shape(({ w, loss }) => [plot.x.pixel(w), plot.y.pixel(loss)], false)),
        ...curves.map((/** @type {any} */ curve) => markedCurve(plot, curve, curve !== main)),
      ]);
      const height = moves.length && isNumber(main.place()) ? main.height({ place: main.place() }) : null;
      handle.place(isNumber(height) ? { x: asExact(main.place()), y: roundedTo(asExact(height)) } : null);
      const spoken = `${handle.element.textContent}, ${main.label()}`;
      setAttributes(handle.element, { "data-kind": main.kind(), "aria-valuetext": spoken });
    },
  };
}
