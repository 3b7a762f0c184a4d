/** The part of the (x, y) plane that frames some samples. */
import { rangeAround } from "./axis.js";
import { compare, ratio, sub, toFloat, ZERO } from "./ratio.js";

/**
 * @typedef {import("./store.js").Point} Point
 * @typedef {import("./axis.js").Window} Window
 */

/** A handful of points is there to be dragged, and gets room for it. */
const FEW_POINTS = 8;

/** @type {(values: import("./ratio.js").Ratio[], before: number, after: number) => import("./axis.js").Range} */
function rangeOf(values, before, after) {
  let [least, most] = values.length ? [values[0], values[0]] : [ZERO, ratio(4n)];
  for (const value of values) {
    if (compare(value, least) < 0) least = value;
    else if (compare(value, most) > 0) most = value;
  }
  const extent = toFloat(sub(most, least));
  if (!extent) {
    const half = 1.5 * Math.abs(toFloat(least)) || 3;
    return rangeAround(least, half, half);
  }
  // Zero is worth a little room: it is where b is read off.
  const toZero = least.n > 0n && toFloat(least) <= extent / 2 ? toFloat(least) + extent / 12 : 0;
  return rangeAround(least, Math.max(before * extent, toZero), (1 + after) * extent);
}

/** @type {(points: Point[]) => Window} */
export function windowAround(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  if (points.length <= FEW_POINTS) return { x: rangeOf(xs, 0.25, 0.5), y: rangeOf(ys, 0.3, 0.9) };
  const margin = points.length <= 30 ? 0.15 : 0.06;
  return { x: rangeOf(xs, margin, margin), y: rangeOf(ys, margin, 2 * margin) };
}
