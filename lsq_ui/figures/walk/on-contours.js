/** A run among the contours, with the downhill arrow and a start to drag. */
import { rangeAround } from "../../runtime/axis.js";
import { find, setAttributes, setText, setVisible } from "../../runtime/dom.js";
import { fromFloat, toFloat, ZERO } from "../../runtime/ratio.js";
import { bowlOf } from "../contours/bowl.js";
import { ContourPlot } from "../contours/contour-plot.js";
import { steadyAxes } from "../plot/steady-axes.js";
import { arrowThrough } from "../plot/svg.js";
import { Trail } from "../run/trail.js";

const EMPTY = { x: rangeAround(ZERO, 2, 2), y: rangeAround(ZERO, 2, 2) };
const ARROW_EMS = 2.8;

/** @type {import("../../runtime/board.js").Mount} */
export function walkOnContours(element, board, options) {
  const { store } = board;
  const { start, minimum, move } = options;
  const plane = new ContourPlot(find(element, ".plot"), board, { equalScales: true });
  /** @type {Trail[]} */
  const trails = options.tracks.map((/** @type {any} */ track) => new Trail(plane, board, track));
  const main = trails[trails.length - 1];
  const arrow = plane.shape("path", "arrow");
  const [arrowLabel, startLabel] = [plane.shape("text", "arrow-label"), plane.shape("text", "mine line-labels")];
  setText(startLabel, options.startLabel);
  const handle = plane.handles.add("start mine", options.handleLabel, {
    move: ({ x, y }) => store.set({ [start[0].setting]: x, [start[1].setting]: y }, { live: true }),
    end: () => store.commit(),
  });
  const startPoint = () => ({ x: start[0](), y: start[1]() });

  const axes = steadyAxes(board, options.axes, () => {
    if (!main.now) return { window: EMPTY, points: [], subject: [false] };
    const [from, to] = [[0, 1].map((i) => toFloat(start[i]())), [0, 1].map((i) => minimum[i]())];
    const half = Math.max(0.8 * Math.hypot(to[0] - from[0], to[1] - from[1]), 0.1 * store.window.y.span);
    const [x, y] = [0, 1].map((i) => rangeAround(fromFloat(0.6 * to[i] + 0.4 * from[i]), half, half));
    const points = [startPoint(), { x: fromFloat(to[0]), y: fromFloat(to[1]) }];
    return { window: { x, y }, points, subject: [options.subject()] };
  });

  /** @param {import("../run/trail.js").Iterate | null} now */
  function drawArrow(now) {
    const size = now && !options.arrived() ? Math.hypot(move[0](), move[1]()) : 0;
    const [x, y] = now ? plane.pixelOf(now) : [-1, -1];
    const visible = size > 0 && Number.isFinite(size) && x >= 0 && x <= plane.width && y >= 0 && y <= plane.height;
    setVisible(arrow, visible);
    setVisible(arrowLabel, visible && !now?.step);
    if (!visible) return;
    const [right, down] = [move[0](), -move[1]()].map((part) => (part / size) * ARROW_EMS * plane.em);
    /** @type {import("../plot/svg.js").Pixel} */
    const tip = [x + right, y + down];
    setAttributes(arrow, { d: arrowThrough([[x, y], tip], plane.em) });
    setText(arrowLabel, options.arrowLabel());
    setAttributes(arrowLabel, { x: tip[0], y: tip[1] + 1.35 * plane.em, "text-anchor": right < 0 ? "end" : "start" });
  }

  return {
    draw(live) {
      if (!plane.prepare(axes(), "w", "b")) return;
      plane.drawBowl(bowlOf(options.bowl), options.level(), options.lowest(), live);
      for (const trail of trails) trail.draw((at) => plane.pixelOf(at), options.ahead());
      drawArrow(main.now);
      handle.place(startPoint());
      const [x, y] = handle.pixel;
      setAttributes(startLabel, {
        x: Math.max(3 * plane.em, x - 0.8 * plane.em),
        y: Math.max(plane.em, y - 0.5 * plane.em),
      });
    },
  };
}
