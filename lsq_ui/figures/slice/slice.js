/** Curves with a place marked on each, and a handle that slides the last one's place along it. */
import { rangeAround, valueAt } from "../../runtime/axis.js";
import { find, setAttributes, setText, setVisible } from "../../runtime/dom.js";
import { roundedTo } from "../../runtime/format.js";
import { asExact, asFloat, isNumber } from "../../runtime/program.js";
import { compare, sub, toFloat, ZERO } from "../../runtime/ratio.js";
import { valuesOf } from "../controls/controls.js";
import { Plot } from "../plot/plot.js";
import { steadyAxes } from "../plot/steady-axes.js";
import { addShape } from "../plot/svg.js";
import { Trail } from "../run/trail.js";

/** @typedef {import("../plot/svg.js").Pixel} Pixel */

const PIECES = 48;
const TANGENT_SHARE = 0.3;

/** @type {(low: any, high: any) => import("../../runtime/axis.js").Range} */
const between = (low, high) =>
  isNumber(low) && isNumber(high)
    ? rangeAround(asExact(low), 0, toFloat(sub(asExact(high), asExact(low))) || 1)
    : rangeAround(ZERO, 1, 1);

/** @param {Plot} plot @param {any} curve @returns {(labelBelow: boolean) => void} Draws it. */
function curveOn(plot, curve) {
  const group = plot.shape("g", "");
  const [outline, tangent] = ["outline", "tangent"].map((name) => addShape(group, "path", { class: name }));
  const [dot, label] = [addShape(group, "circle", { class: "dot", r: "0.26em" }), addShape(group, "text")];
  /** @param {any} place @returns {Pixel} */
  const pixelAt = (place) => [plot.x.pixel(place), plot.y.pixel(curve.height({ place }) ?? Number.NaN)];

  return (labelBelow) => {
    const { width, height, em } = plot;
    const [x, y] = curve.when() && isNumber(curve.place()) ? pixelAt(curve.place()) : [0, Number.NaN];
    setVisible(group, Number.isFinite(y));
    if (!Number.isFinite(y)) return;
    const [from, to] = [0, 1].map((end) =>
      curve.ends[end]() ? Math.min(1, Math.max(0, plot.x.pixel(curve.ends[end]()) / width)) : end,
    );
    const places = Array.from({ length: PIECES + 1 }, (_, i) => from + ((to - from) * i) / PIECES);
    setAttributes(group, { class: `cut ${curve.kind()}` });
    setAttributes(outline, { d: plot.path(places.map((part) => pixelAt(valueAt(plot.x.range, part)))) });

    const lean = Math.atan((asFloat(curve.slope() ?? 0) * plot.x.range.span * height) / (plot.y.range.span * width));
    const [right, up] = [Math.cos(lean), Math.sin(lean)];
    /** @param {number} pixels @returns {Pixel} */
    const along = (pixels) => [x + pixels * right, y - pixels * up];
    const ends = curve.slope() === null ? [] : [-1, 1].map((side) => along(side * TANGENT_SHARE * width));
    setAttributes(tangent, { d: plot.path(ends) });
    setVisible(dot, Math.abs(y) < 2 * height);
    setAttributes(dot, { cx: x, cy: y });

    // The label stands inside the bowl, clear of the tangent.
    const [half, side] = [0.25 * em * curve.label().length, labelBelow ? -1 : 1];
    const [labelX, labelY] = [x - side * up * (half + em), y + 0.3 * em - side * right * 1.4 * em];
    setText(label, curve.label());
    setAttributes(label, {
      x: Math.min(width - half, Math.max(half, labelX)),
      y: Math.min(height - 0.3 * em, Math.max(em, labelY)),
    });
  };
}

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, { curves, window, titles, stop, moves, tracks, belowZero, handleLabel }) {
  const plot = new Plot(find(element, ".plot"), board);
  const main = curves.at(-1);
  const [below, belowLabel] = [plot.shape("path", "below-zero"), plot.shape("text", "below-zero")];
  setText(belowLabel, belowZero ?? "");
  /** @type {Trail[]} */
  const trails = tracks.map((/** @type {any} */ track) => new Trail(plot, board, track));
  const drawers = curves.map((/** @type {any} */ curve) => curveOn(plot, curve));
  const handle = plot.handles.add("mine horizontal", handleLabel, {
    horizontal: true,
    magnets: () => (stop() ? [{ x: asExact(stop()), y: ZERO }] : []),
    move({ x }) {
      // An arrow key does not step over the stop.
      const sides = [asExact(main.place()), x].map((place) => compare(place, asExact(stop() ?? place)));
      board.program.bind({ place: !plot.handles.dragging && sides[0] * sides[1] < 0 ? stop() : x });
      board.store.set(valuesOf(moves), { live: true });
    },
    end: () => board.store.commit(),
  });
  // The whole picture is a grip, since a tangent is a thin thing to catch.
  plot.element.classList.toggle("slides", moves.length > 0);
  plot.area.addEventListener("pointerdown", (event) => event.button || plot.handles.grab(handle, event));
  const axes = steadyAxes(board, null, () => ({
    window: { x: between(window[0](), window[1]()), y: between(window[2](), window[3]()) },
    points: [],
  }));

  return {
    draw() {
      if (!plot.prepare(axes(), titles[0], titles[1])) return;
      const zero = plot.y.pixel(0);
      setAttributes(below, { d: belowZero ? `M0 ${zero}H${plot.width}V${plot.height}H0Z` : "" });
      setAttributes(belowLabel, { x: 0.4 * plot.em, y: plot.height - 0.3 * plot.em });
      for (const trail of trails) trail.draw(({ w, loss }) => [plot.x.pixel(w), plot.y.pixel(loss)], false);
      for (const [i, draw] of drawers.entries()) draw(curves[i] !== main);
      const height = moves.length && isNumber(main.place()) ? main.height({ place: main.place() }) : null;
      handle.place(isNumber(height) ? { x: asExact(main.place()), y: roundedTo(asExact(height)) } : null);
      handle.element.dataset.kind = main.kind();
      setAttributes(handle.element, { "aria-valuetext": `${handle.element.textContent}, ${main.label()}` });
    },
  };
}
