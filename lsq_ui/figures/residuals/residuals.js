/** Each sample's distance above or below a line, against x. */
import { rangeAround, share, valueAt } from "../../runtime/axis.js";
import { asFloat, isNumber } from "../../runtime/program.js";
import { neg, ZERO } from "../../runtime/ratio.js";
import { drawnRows } from "../../runtime/thinning.js";
import { Plot } from "../plot/plot.js";
import { clamp, path } from "../plot/svg.js";
import { axisTitles } from "../scatter/scatter.js";

/** @typedef {import("../../runtime/store.js").Point} Point */

const RESIDUAL_MARGIN = 1.25;
const MOST_WITH_STICKS = 200;

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, { w, b, residual }) {
  const { store } = board;
  const plot = new Plot(element, board);
  /** @type {Map<Point, {along: number, height: number}>} Exact when first seen, less the line's fall until then. */
  const known = new Map();
  /** @type {Point[]} On the line as it was at rest, at both ends of the axis. */
  let ends = [];

  /** In a drag, only what moved takes exact arithmetic. @param {boolean} live */
  function measure(live) {
    if (!isNumber(w()) || !isNumber(b())) return [];
    if (!live || !ends.length) {
      known.clear();
      ends = [0, 1].map((part) => valueAt(store.window.x, part)).map((x) => ({ x, y: neg(residual({ x, y: ZERO })) }));
    }
    const [left, right] = ends.map((end) => asFloat(residual(end)));
    return drawnRows(store.points, asFloat(w())).map((row) => {
      const point = store.points[row];
      const along = known.get(point)?.along ?? share(store.window.x, point.x);
      const fall = left + (right - left) * along;
      const height = known.get(point)?.height ?? asFloat(residual(point)) - fall;
      known.set(point, { along, height });
      return [along, height + fall];
    });
  }

  return {
    draw(live) {
      const spots = measure(live);
      const reach = RESIDUAL_MARGIN * Math.max(0, ...spots.map(([, height]) => Math.abs(height))) || 1;
      const window = (live && plot.window) || { x: store.window.x, y: rangeAround(ZERO, reach, reach) };
      if (!plot.prepare(window, axisTitles(board)[0], board.text("plot.residual_axis"))) return;
      const [zero, far] = [plot.y.pixel(0), 2 * plot.height];
      const places = spots.map(
        ([along, height]) => `M${(along * plot.width).toFixed(1)} ${clamp(plot.y.pixel(height), -far, far).toFixed(1)}`,
      );
      const dotWidth = `${clamp(1.9 / store.m ** 0.4, 0.2, 0.7)}em`;
      plot.show([
        store.m <= MOST_WITH_STICKS && path("sticks", places.map((at) => `${at}V${zero}`).join("")),
        spots.length && path("zero-line", `M0 ${zero}H${plot.width}`),
        path("residual-dots", places.map((at) => `${at}h0`).join(""), { "stroke-width": dotWidth }),
      ]);
    },
  };
}
