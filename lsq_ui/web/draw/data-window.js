/** The part of the (x, y) plane on show. It is chosen when data are loaded, and shared by all pages. */
import { compare, ratio, sub, toFloat, ZERO } from "../model/ratio.js";
import { pointsOf } from "../model/samples.js";
import { rangeAround, share } from "./axis.js";

/**
 * @typedef {import("../model/samples.js").Point} Point
 * @typedef {import("../model/samples.js").Samples} Samples
 * @typedef {import("./plot.js").Window} Window
 */

/** A handful of points is there to be dragged, and gets room for it. */
const FEW_POINTS = 8;

/** @type {(values: import("../model/ratio.js").Ratio[], before: number, after: number) => import("./axis.js").Range} */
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
  const few = points.length <= FEW_POINTS;
  const margin = points.length <= 30 ? 0.15 : 0.06;
  return {
    x: rangeOf(
      points.map(({ x }) => x),
      few ? 0.25 : margin,
      few ? 0.5 : margin,
    ),
    y: rangeOf(
      points.map(({ y }) => y),
      few ? 0.4 : margin,
      few ? 1 : 2 * margin,
    ),
  };
}

/** @type {WeakMap<Samples, {loaded: unknown, data: unknown, window: Window}>} */
const windows = new WeakMap();

/** @type {(samples: Samples, window?: Window) => Window} Frames the points as they are now. */
export function reframe(samples, window = windowAround(samples.points)) {
  windows.set(samples, { loaded: samples.loaded, data: samples.data, window });
  return window;
}

/** @type {(samples: Samples) => Window} The same object for as long as it holds every point. */
export function windowOf(samples) {
  const known = windows.get(samples);
  if (known?.data === samples.data) return known.window;
  if (samples.data === samples.loaded && known?.loaded !== samples.loaded) return reframe(samples);
  const window = known?.loaded === samples.loaded ? known.window : windowAround(pointsOf(samples.loaded));
  /** @param {number} part */
  const inside = (part) => Math.abs(part - 0.5) <= 0.51;
  const holds = samples.points.every(({ x, y }) => inside(share(window.x, x)) && inside(share(window.y, y)));
  return reframe(samples, holds ? window : undefined);
}
