/**
 * A run on plotly's surface. What moves is SVG over it, seen by the same camera. Whenever plotly does not show
 * the present surface, a sketch on a canvas stands in.
 */
import { show } from "../../runtime/format.js";
import { arrowThrough, circle, path, text } from "../plot/svg.js";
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
  /** @type {Trail[]} */
  const trails = options.tracks.map((/** @type {any} */ track) => new Trail(box, board, track, PIECES));
  const main = trails[trails.length - 1];
  let pointedAt = "";

  /** @param {{w: number, b: number}} line */
  const pixelOf = (line) => box.pixelOf(line);

  /** The line under the pointer. Seen through the near wall, it is on the far one. @param {MouseEvent} event */
  function lineUnder({ clientX, clientY }) {
    const { left, top } = box.layer.getBoundingClientRect();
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
  /** @param {ReturnType<typeof lineUnder>} line */
  function point(line) {
    const words = line ? `w = ${show(line.w)}, b = ${show(line.b)}, L = ${show(options.loss(line))}` : "";
    if (words === pointedAt) return;
    pointedAt = words;
    board.redraw(element);
  }
  element.addEventListener("pointermove", (event) => point(event.buttons ? null : lineUnder(event)));
  element.addEventListener("pointerleave", () => point(null));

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
      box.follow();
      const { shape } = box;
      // With no GPU, plotly takes several frames to turn.
      const ready = scene.show(String(shape?.map((part) => part.toFixed(6))), plotlyFigure, live, camera.turning);
      const [from, lowest] = [box.pixelOfLive(start), options.lowest() && box.pixelOfLive(minimum)];
      const { width, em } = camera.size;
      box.show(!ready, [
        lowest && circle("dot best", lowest, "0.3em"),
        from && circle("origin", from, "0.5em"),
        ...trails.map((trail) => trail.shape(pixelOf, options.ahead())),
        path("arrow", arrowPath(em)),
        from && text("mine", from[0], from[1] - 1.075 * em, options.startLabel),
        pointedAt && text("", width, 0.98 * em, pointedAt, "end"),
      ]);
    },
  };
}
