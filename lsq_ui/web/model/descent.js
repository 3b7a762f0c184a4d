/** The one iteration loop: gradient descent in floats, step for step as lsq_core.descend takes it. */
import { agrees, descentStatus, descentStep, height, lastDigit, rates, sizeOf } from "../generated/bowl.js";
import { exactBowl, nearestMinimum } from "../generated/fit.js";
import { fromFloat, toFloat } from "./ratio.js";

/**
 * @typedef {import("../generated/fit.js").Sums} Sums
 * @typedef {import("../generated/bowl.js").Bowl} Bowl
 * @typedef {{w: number, b: number}} Parameters
 * @typedef {Parameters & {loss: number}} Iterate
 * @typedef {ReturnType<typeof descend>} Run
 */

/** @type {(sums: Sums) => Bowl} Needs at least one sample. */
export function bowlOf(sums) {
  const fields = Object.entries(exactBowl(sums)).map(([name, value]) => [name, toFloat(value)]);
  return Object.fromEntries(fields);
}

/**
 * @param {Sums} sums
 * @param {{scale: number, rate: number, start: Parameters, steps: number}} options
 */
export function descend(sums, { scale, rate, start, steps }) {
  const bowl = bowlOf(sums);
  const limits = rates(bowl, scale);
  const exact = nearestMinimum(sums, fromFloat(start.w), fromFloat(start.b));
  const target = { w: toFloat(exact.w), b: toFloat(exact.b) };

  /** @type {Iterate[]} It ends early where the next loss would overflow. */
  const path = [];
  const reach = { w: 0, b: 0 };
  for (let at = start; path.length <= steps; at = descentStep(bowl, scale, rate, at.w, at.b)) {
    const loss = height(bowl, scale, at.w, at.b);
    if (!Number.isFinite(loss)) break;
    path.push({ w: at.w, b: at.b, loss });
    reach.w = Math.max(reach.w, Math.abs(at.w));
    reach.b = Math.max(reach.b, Math.abs(at.b));
  }

  const unit = { w: lastDigit(sizeOf(target.w, reach.w)), b: lastDigit(sizeOf(target.b, reach.b)) };
  /** @param {Parameters} at */
  function statusAt(at) {
    const misses = Number(!agrees(at.w, target.w, unit.w)) + Number(!agrees(at.b, target.b, unit.b));
    return descentStatus(misses, rate, limits.maxRate);
  }
  return { bowl, scale, rate, limits, target, unit, path, statusAt };
}
