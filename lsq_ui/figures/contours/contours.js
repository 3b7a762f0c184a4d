/** The contours of a loss, with a line as a dot among them. */
import { rangeAround } from "../../runtime/axis.js";
import { brief } from "../../runtime/format.js";
import { asExact, asFloat } from "../../runtime/program.js";
import { fromFloat, sub, toFloat, ZERO } from "../../runtime/ratio.js";
import { valuesOf } from "../controls/controls.js";
import { steadyAxes } from "../plot/steady-axes.js";
import { circle, clamp, text } from "../plot/svg.js";
import { bowlOf, valleyFloor } from "./bowl.js";
import { ContourPlot } from "./contour-plot.js";

const EMPTY = { x: rangeAround(ZERO, 2, 2), y: rangeAround(ZERO, 5, 5) };

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, options) {
  const { store } = board;
  const { dot } = options;
  const plane = new ContourPlot(element, board);
  const handle =
    dot?.moves &&
    plane.handles.add(dot.kind, board.text("plot.dot"), {
      begin: () => store.set(valuesOf(options.holds), { live: true }),
      move: ({ x, y }) => store.set({ [dot.moves[0].setting]: x, [dot.moves[1].setting]: y }, { live: true }),
    });

  const dotPoint = () => (dot?.w() && dot.b() ? { x: asExact(dot.w()), y: asExact(dot.b()) } : null);
  /** @param {import("./bowl.js").Bowl} bowl */
  const lowestPoint = (bowl) => ({ x: fromFloat(bowl.bestW), y: fromFloat(valleyFloor(bowl, bowl.bestW)) });

  // Room for the lines that cross the plot of the samples, around the lowest point and reaching to the dot.
  const axes = steadyAxes(plane, options.axes, () => {
    const bowl = bowlOf(options.bowl);
    if (!bowl) return { window: EMPTY, points: [], subject: [false] };
    const [lowest, shown, { x, y }] = [lowestPoint(bowl), dot?.when() && dotPoint(), store.window];
    /** @param {"x" | "y"} axis */
    const reach = (axis) => (shown ? 1.25 * Math.abs(toFloat(sub(shown[axis], lowest[axis]))) : 0);
    const halfW = Math.max((1.1 * y.span) / x.span, reach("x"));
    const halfB = Math.max(0.45 * y.span, 1.1 * Math.abs(bowl.meanX) * halfW, reach("y"));
    const window = { x: rangeAround(lowest.x, halfW, halfW), y: rangeAround(lowest.y, halfB, halfB) };
    return { window, points: [bowl.spread && lowest, shown].filter(Boolean), subject: [true] };
  });

  return {
    draw(live) {
      if (!plane.prepare(axes(), "w", "b")) return;
      const bowl = bowlOf(options.bowl);
      const level = dot?.when() ? options.level() : null;
      const waitsAtBottom = handle && !dot.when() && bowl?.spread && options.lowest();
      const point = waitsAtBottom ? lowestPoint(bowl) : handle || dot?.when() ? dotPoint() : null;
      handle?.place(point);
      const [x, y] = handle?.pixel ?? (point ? [plane.x.pixel(point.x), plane.y.pixel(point.y)] : [0, 0]);
      const [{ em }, side] = [plane, x > 0.7 * plane.width ? -1 : 1];
      const label = level ? `E = ${brief(level)}` : options.hint();
      plane.show([
        plane.bowl(bowl, level && asFloat(level), options.lowest(), live),
        point &&
          text(dot.kind, x + side * em, clamp(y + 0.3 * em, em, plane.height - 4), label, side < 0 ? "end" : "start"),
        point && !handle && circle(`dot ${dot.kind}`, [x, y], 0.4 * em),
      ]);
    },
  };
}
