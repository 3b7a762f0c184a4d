/** The outline of a quadratic, for drawing it. boards/lines.py works out its numbers. */
import { tidyStep } from "../../runtime/axis.js";
import { asFloat } from "../../runtime/program.js";
import { add, fromFloat, mul, ratio, roundTo, toFloat } from "../../runtime/ratio.js";

/** @typedef {Record<"m" | "meanX" | "meanY" | "spread" | "bestW" | "least", number>} Bowl */

const RINGS = 9;
const SHALLOW = 5;
const FINEST = 1000;

/** @type {(live: Record<string, import("../../runtime/board.js").Live>) => Bowl | null} Null if it has no bottom. */
export function bowlOf(live) {
  const fields = Object.entries(live).map(([name, value]) => [name, value() && asFloat(value())]);
  return fields.every(([, value]) => Number.isFinite(value)) ? Object.fromEntries(fields) : null;
}

/** @type {(bowl: Bowl, w: number) => number} The b at which the valley is lowest. */
export const valleyFloor = (bowl, w) => bowl.meanY - w * bowl.meanX;

/** @type {(bowl: Bowl, w: number, b: number) => number} */
const height = (bowl, w, b) =>
  bowl.least + bowl.spread * (w - bowl.bestW) ** 2 + bowl.m * (b - valleyFloor(bowl, w)) ** 2;

/**
 * The region below a level between two values of w, as vertical slices that crowd toward its rounded ends.
 * @param {Bowl} bowl @param {number} level @param {number} from @param {number} to @param {number} count
 */
export function slices(bowl, level, from, to, count) {
  const reach = bowl.spread ? Math.sqrt(Math.max(0, level - bowl.least) / bowl.spread) : Number.POSITIVE_INFINITY;
  const [left, right] = [Math.max(from, bowl.bestW - reach), Math.min(to, bowl.bestW + reach)];
  return Array.from({ length: left < right ? count + 1 : 0 }, (_, i) => {
    const w = left + ((right - left) * (1 - Math.cos((Math.PI * i) / count))) / 2;
    const floor = valleyFloor(bowl, w);
    return { w, floor, half: Math.sqrt(Math.max(0, level - height(bowl, w, floor)) / bowl.m) };
  });
}

/** @type {(bowl: Bowl, halfW: number, halfB: number) => number} The most that it rises in a window of this size. */
export const riseWithin = (bowl, halfW, halfB) =>
  bowl.spread * halfW ** 2 + bowl.m * (halfB + Math.abs(bowl.meanX) * halfW) ** 2;

/**
 * Tidy values for the contours of a bowl that rises this far above its least. Steps of 1, 2, 5 crowd toward
 * the bottom, where a long valley would otherwise have none; a shallow bowl needs even steps.
 * @param {number} least @param {number} rise @returns {import("../../runtime/ratio.js").Ratio[]}
 */
export function tidyLevels(least, rise) {
  if (!(rise > 0 && Number.isFinite(least + rise))) return [];
  if (rise < SHALLOW * least) {
    const step = tidyStep(rise / RINGS);
    const first = roundTo(fromFloat(least), step);
    return Array.from({ length: 3 * RINGS }, (_, i) => add(first, mul(step, ratio(BigInt(i - RINGS)))));
  }
  const levels = [tidyStep(rise / FINEST)];
  while (levels.length < RINGS) levels.push(tidyStep(1.5 * toFloat(levels[levels.length - 1])));
  return levels;
}
