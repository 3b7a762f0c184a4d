/** A run among the contours, with the downhill arrow and a start to drag. */
import { rangeAround } from "../../runtime/axis.js";
import { fromFloat, toFloat, ZERO } from "../../runtime/ratio.js";
import { bowlOf } from "../contours/bowl.js";
import { ContourPlot } from "../contours/contour-plot.js";
import { steadyAxes } from "../plot/steady-axes.js";
import { arrowThrough, clamp, group, path, text } from "../plot/svg.js";
import { Trail } from "../run/trail.js";

const EMPTY = { x: rangeAround(ZERO, 2, 2), y: rangeAround(ZERO, 2, 2) };
const ARROW_EMS = 2.8;
const LABEL_EMS = 4.4;

/** @type {import("../../runtime/board.js").Mount} */
export function walkOnContours(element, board, options) {
  const { store } = board;
  const { start, minimum, move } = options;
  const plane = new ContourPlot(element, board, { equalScales: true });
  /** @type {Trail[]} */
  const trails = options.tracks.map((/** @type {any} */ track) => new Trail(plane, board, track));
  const main = trails[trails.length - 1];
  const handle = plane.handles.add("start mine", options.handleLabel, {
    move: ({ x, y }) => store.set({ [start[0].setting]: x, [start[1].setting]: y }, { live: true }),
  });
  const startPoint = () => ({ x: start[0](), y: start[1]() });

  const axes = steadyAxes(plane, options.axes, () => {
    if (!main.now) return { window: EMPTY, points: [], subject: [false] };
    const [from, to] = [[0, 1].map((i) => toFloat(start[i]())), [0, 1].map((i) => minimum[i]())];
    const half = Math.max(0.8 * Math.hypot(to[0] - from[0], to[1] - from[1]), 0.1 * store.window.y.span);
    const [x, y] = [0, 1].map((i) => rangeAround(fromFloat(0.6 * to[i] + 0.4 * from[i]), half, half));
    const points = [startPoint(), { x: fromFloat(to[0]), y: fromFloat(to[1]) }];
    return { window: { x, y }, points, subject: [options.subject()] };
  });

  /** @param {import("../run/trail.js").Iterate | null} now */
  function downhill(now) {
    const size = now && !options.arrived() ? Math.hypot(move[0](), move[1]()) : 0;
    const [x, y] = now ? plane.pixelOf(now) : [-1, -1];
    const visible = size > 0 && Number.isFinite(size) && x >= 0 && x <= plane.width && y >= 0 && y <= plane.height;
    if (!visible) return [];
    const [right, down] = [move[0](), -move[1]()].map((part) => (part / size) * ARROW_EMS * plane.em);
    /** @type {import("../plot/svg.js").Pixel} */
    const tip = [x + right, y + down];
    const half = (LABEL_EMS * plane.em) / 2;
    const across = clamp(tip[0] + (right < 0 ? -half : half), half, plane.width - half);
    const label = text("arrow-label", across, tip[1] + 1.35 * plane.em, options.arrowLabel());
    return [path("arrow", arrowThrough([[x, y], tip], plane.em)), !now?.step && label];
  }

  return {
    draw(live) {
      if (!plane.prepare(axes(), "w", "b")) return;
      handle.place(startPoint());
      const [[x, y], { em }] = [handle.pixel, plane];
      plane.show([
        plane.bowl(bowlOf(options.bowl), options.level(), options.lowest(), live),
        ...trails.map((trail) => trail.shape((at) => plane.pixelOf(at), options.ahead())),
        group("", downhill(main.now)),
        text("mine", Math.max(3 * em, x - 0.8 * em), Math.max(em, y - 0.5 * em), options.startLabel, "end"),
      ]);
    },
  };
}
