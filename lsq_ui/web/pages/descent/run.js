/** From the page's settings to the runs that it shows. */
import { rates, standardDeviation } from "../../generated/bowl.js";
import { lossScales, moments, rescaledSums } from "../../generated/fit.js";
import { bowlOf, descend } from "../../model/descent.js";
import { fromFloat, ONE, toFloat, ZERO } from "../../model/ratio.js";

/**
 * @typedef {import("../../shell/lab.js").Lab} Lab
 * @typedef {NonNullable<ReturnType<typeof runsOf>>} Runs
 */

/** Null without samples. @param {Lab} lab */
export function runsOf({ samples, settings }) {
  if (!samples.m) return null;
  const shift = settings.scaling === "raw" ? ZERO : moments(samples.sums).meanX;
  const deviation = settings.scaling === "standardised" ? standardDeviation(bowlOf(samples.sums)) : 0;
  const unit = deviation ? fromFloat(deviation) : ONE;
  const sums = rescaledSums(samples.sums, shift, unit);
  const { sse, mse, halfMse } = lossScales(sums.m);
  const scale = toFloat(settings.loss === "sse" ? sse : settings.loss === "mse" ? mse : halfMse);
  const round = rates(bowlOf(sums), scale);
  const start = { w: toFloat(settings.w0), b: toFloat(settings.b0) };
  /** @param {number} rate */
  const run = (rate) => descend(sums, { scale, rate, start, steps: settings.steps });
  const main = run(
    settings.rate ? toFloat(settings.rate) : round[/** @type {"safe" | "below" | "above"} */ (settings.pace)],
  );
  const rival = settings.race ? run(settings.rate2 ? toFloat(settings.rate2) : round.rival) : null;
  return { main, rival, start, shift, unit };
}

/** Where a run is at a step, or between two while it plays. @param {import("../../model/descent.js").Run} run @param {number} position */
export function iterateAt({ path }, position) {
  const whole = Math.min(Math.floor(position), path.length - 1);
  const [from, to, part] = [path[whole], path[whole + 1] ?? path[whole], position % 1];
  /** @param {"w" | "b" | "loss"} name */
  const between = (name) => from[name] + part * (to[name] - from[name]);
  return { ...from, w: between("w"), b: between("b"), loss: between("loss") };
}

const STEPS_IN_FULL = 200;

/** The steps worth drawing up to `last`: the early ones, then an odd stride, which keeps a zig-zag visible. @param {number} last */
export function stepsToDraw(last) {
  const stride = 2 * Math.floor(last / (2 * STEPS_IN_FULL)) + 1;
  const steps = [];
  for (let step = 0; step < last; step += step < STEPS_IN_FULL ? 1 : stride) steps.push(step);
  return [...steps, last];
}
