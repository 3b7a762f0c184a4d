/**
 * A run on plotly's surface. What moves is SVG over it, seen by the same camera. Whenever plotly does not show
 * the present surface, a sketch on a canvas stands in.
 */
import { setAttributes, setText } from "../../runtime/dom.js";
import { show } from "../../runtime/format.js";
import { asFloat } from "../../runtime/program.js";
import { addShape, arrowThrough } from "../plot/svg.js";
import { Trail } from "../run/trail.js";
import { PlotlyScene } from "../scene/plotly-scene.js";
import { Box } from "../surface/box.js";

/** @typedef {import("../plot/svg.js").Pixel} Pixel */

const RINGS = { plotly: 24, pointer: 50 };
const PIECES = 8;
const SHORTEST_ARROW_EMS = 1.6;
const POINTER_PIXELS = 9;

/** @type {import("../../runtime/board.js").Mount} */
export function walkOnSurface(element, board, options) {
  const { frame, figure, start, minimum, move } = options;
  const scene = new PlotlyScene(element, board, "loss", figure.layout.scene.camera);
  const { camera } = scene;
  const box = new Box(element, board, camera, options);
  const { layer } = box;
  const lowest = addShape(layer, "circle", { class: "dot best", r: "0.3em" });
  const origin = addShape(layer, "circle", { class: "origin", r: "0.5em" });
  /** @type {Trail[]} */
  const trails = options.tracks.map((/** @type {any} */ track) => new Trail(box, board, track, PIECES));
  const main = trails[trails.length - 1];
  const arrow = addShape(layer, "path", { class: "arrow" });
  const startLabel = addShape(
    layer,
    "text",
    { class: "mine", dy: "-1.1em", "text-anchor": "middle" },
    options.startLabel,
  );
  const pointed = addShape(layer, "text", { x: "100%", y: "1em", class: "line-labels" });

  /** @param {{w: number, b: number}} line */
  const pixelOf = (line) => box.pixelOf(line);

  /** The line under the pointer. Seen through the near wall, it is on the far one. @param {MouseEvent} event */
  function lineUnder({ clientX, clientY }) {
    const { left, top } = layer.getBoundingClientRect();
    let [best, found] = [Number.POSITIVE_INFINITY, /** @type {number[] | null} */ (null)];
    for (const vertex of box.mesh(RINGS.pointer).flat()) {
      const { x, y, depth } = box.project(vertex);
      const distance = Math.hypot(left + x - clientX, top + y - clientY);
      if (distance < POINTER_PIXELS && distance - 30 * depth < best) [best, found] = [distance - 30 * depth, vertex];
    }
    return found && { w: frame.lineAt[0]({ across: found[0], along: found[1] }), b: frame.lineAt[1]() };
  }
  element.addEventListener("click", (event) => {
    const line = !camera.dragged && lineUnder(event);
    if (line) board.store.set({ [start[0].setting]: line.w, [start[1].setting]: line.b, [main.track.step.setting]: 0 });
  });
  element.addEventListener("pointermove", (event) => {
    const line = !event.buttons && lineUnder(event);
    setText(pointed, line ? `w = ${show(line.w)}, b = ${show(line.b)}, L = ${show(options.loss(line))}` : "");
  });
  element.addEventListener("pointerleave", () => setText(pointed, ""));

  /** Along the surface to where the step lands, or far enough to show its direction. @param {number} em */
  function arrowPath(em) {
    const { now } = main;
    if (!now || options.arrived()) return "";
    /** @param {number} steps */
    const after = (steps) => pixelOf({ w: now.w + steps * move[0](), b: now.b + steps * move[1]() });
    const from = pixelOf(now);
    /** @param {Pixel | null} to */
    const length = (to) => (from && to ? Math.hypot(to[0] - from[0], to[1] - from[1]) : Number.NaN);
    const shortest = (SHORTEST_ARROW_EMS * em * 0.01) / length(after(0.01));
    const steps = Math.max(shortest, options.wholeStep() ? 1 - (now.step % 1) : 0);
    const points = Array.from({ length: 2 * PIECES + 1 }, (_, i) => after((steps * i) / (2 * PIECES)));
    const seen = points.filter((point) => point !== null);
    return seen.length > 1 ? arrowThrough(seen, em) : "";
  }

  function plotlyFigure() {
    const rows = box.mesh(RINGS.plotly);
    const [x, y, z] = [0, 1, 2].map((axis) => rows.map((row) => row.map((vertex) => vertex[axis])));
    return { ...figure, data: [{ ...figure.data[0], x, y, z }] };
  }

  return {
    draw(live) {
      if (!camera.size.width) return;
      const { shape } = box;
      // With no GPU, plotly takes several frames to turn.
      const ready = scene.show(String(shape?.map((part) => part.toFixed(6))), plotlyFigure, live, camera.turning);
      box.draw(!ready);
      for (const trail of trails) trail.draw(pixelOf, options.ahead());
      setAttributes(arrow, { d: arrowPath(camera.size.em) });
      /** @param {import("../../runtime/board.js").Live[]} line @param {boolean} shown @returns {Pixel} */
      const spot = ([w, b], shown) =>
        (shape && shown ? pixelOf({ w: asFloat(w()), b: asFloat(b()) }) : null) ?? [-99, -99];
      const [[x, y], [cx, cy]] = [spot(start, true), spot(minimum, options.lowest())];
      setAttributes(origin, { cx: x, cy: y });
      setAttributes(startLabel, { x, y });
      setAttributes(lowest, { cx, cy });
    },
  };
}
