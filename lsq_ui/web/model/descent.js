/** The one iteration loop: gradient descent in floats, step for step as lsq_core.descend takes it. */
import { descentStep, goalOf, height, rates, verdictAt } from "../generated/bowl.js";
import { exactBowl, nearestMinimum } from "../generated/fit.js";
import { fromFloat, toFloat } from "./ratio.js";

/**
 * @typedef {import("../generated/fit.js").Sums} Sums
 * @typedef {import("../generated/bowl.js").Bowl} Bowl
 * @typedef {{w: number, b: number}} Parameters
 * @typedef {Parameters & {loss: number, reachW: number, reachB: number}} Iterate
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
  let [reachW, reachB] = [0, 0];
  for (let at = start; path.length <= steps; at = descentStep(bowl, scale, rate, at.w, at.b)) {
    const loss = height(bowl, scale, at.w, at.b);
    if (!Number.isFinite(loss)) break;
    reachW = Math.max(reachW, Math.abs(at.w));
    reachB = Math.max(reachB, Math.abs(at.b));
    path.push({ w: at.w, b: at.b, loss, reachW, reachB });
  }

  const goal = goalOf(bowl, limits, rate, target.w, target.b);
  /** @param {Iterate} at */
  const verdict = (at) => verdictAt(limits, goal, rate, at);
  /** @param {Iterate} at */
  const statusAt = (at) => verdict(at).status;
  return { bowl, scale, rate, limits, target, path, verdict, statusAt };
}
