/** Which samples to draw, of more than can be dragged. boards/thinning.py does the same for what Python draws. */
import { toFloat } from "./ratio.js";
import { MAX_DRAGGED_POINTS } from "./supplied.js";

/** @typedef {import("./store.js").Point} Point */

const CELLS_ACROSS = 40;
/** @type {WeakMap<Point[], {slope: number, rows: number[]}[]>} So many points never move. */
const chosen = new WeakMap();

/** @param {number[]} values */
function cellsOf(values) {
  let [least, most] = [values[0], values[0]];
  for (const value of values) [least, most] = [Math.min(least, value), Math.max(most, value)];
  return values.map((value) => Math.floor(((value - least) / (most - least) || 0) * (CELLS_ACROSS - 1) + 0.5));
}

/** @param {Point[]} points @param {number} slope */
function choose(points, slope) {
  const xs = points.map(({ x }) => toFloat(x));
  const [across, up] = [xs, points.map(({ y }, row) => toFloat(y) - slope * xs[row])].map(cellsOf);
  const cell = (/** @type {number} */ row) => across[row] * CELLS_ACROSS + up[row];
  const rows = Array.from({ length: MAX_DRAGGED_POINTS }, (_, i) => Math.floor((i * xs.length) / MAX_DRAGGED_POINTS));
  const filled = new Set(rows.map(cell));
  for (const row of xs.keys()) if (!filled.has(cell(row)) && filled.add(cell(row))) rows.push(row);
  return rows;
}

/**
 * Evenly spaced rows, and one for each patch of the plot that they would wrongly leave empty. So no outlier is hidden.
 * @param {Point[]} points @param {number} [slope] Of the line that the plot measures heights from.
 */
export function drawnRows(points, slope = 0) {
  if (points.length <= MAX_DRAGGED_POINTS) return [...points.keys()];
  const known = chosen.get(points) ?? [];
  const found = known.find((each) => each.slope === slope) ?? { slope, rows: choose(points, slope) };
  chosen.set(points, [found, ...known.filter((each) => each !== found)].slice(0, 2));
  return found.rows;
}
