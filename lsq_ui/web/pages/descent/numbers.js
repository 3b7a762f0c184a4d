/** The current iterate in numbers and in words. */
import { conditionNumber, descentStep, gradient, lastDigit } from "../../generated/bowl.js";
import { show } from "../../model/format.js";
import { fromFloat, roundTo } from "../../model/ratio.js";
import { find, setAttributes, setVisible, slotFiller } from "../../shell/dom.js";

/**
 * @typedef {import("../../model/descent.js").Run} Run
 * @typedef {import("./run.js").Runs} Runs
 */

/** Past this κ, progress along the valley is too slow to see. */
const CRAWLS = 1000;
/** An overshoot below this is a zig-zag that anyone would notice. */
const ZIGZAGS = -0.6;
/** What floats leave of a cancellation, as a share of the numbers that cancelled. */
const ROUNDING_DUST = 1e-13;

/** @type {(run: Run, step: number, lastStep: number) => [string, string]} The keys of the status and of its reason. */
function verdict(run, step, lastStep) {
  const { status, lucky, everyDigit, overshoot } = run.verdict(run.path[step]);
  const atEnd = step === run.path.length - 1;
  if (lucky) return [atEnd && status === "running" ? "stopped" : status, `lucky_${status}`];
  if (status === "converged" && !everyDigit) return [status, "float_limit"];
  if (status === "converged") return [status, run.bowl.spread ? status : "trough"];
  if (status !== "running") return [status, atEnd && step < lastStep ? "overflow" : status];
  if ((conditionNumber(run.limits.largest, run.limits.smallest) ?? 0) > CRAWLS)
    return [atEnd ? "stopped" : status, "crawl"];
  if (atEnd) return ["stopped", "stopped"];
  return [status, overshoot < ZIGZAGS ? "zigzag" : status];
}

/** @param {HTMLElement} panel @param {import("../../shell/lab.js").Lab} lab */
export function descentNumbers(panel, lab) {
  const fill = slotFiller(panel);
  const statusLine = find(panel, ".status");
  const update = find(panel, ".update");
  const undefinedNumbers = Object.fromEntries(
    ["w", "b", "loss", "rate", "slopeW", "slopeB", "nextW", "nextB", "bestRate", "maxRate"].map((name) => [name, null]),
  );

  /** @param {string} status @param {string} why @param {string} [factor] */
  function say(status, why, factor = "") {
    const words = { status: lab.text(`descent.status.${status}`), why: lab.text(`descent.why.${why}`, { factor }) };
    fill(words);
    setAttributes(statusLine, { "data-status": status });
    return `${words.status} ${words.why}`;
  }

  /** @param {Run} run */
  function arrival(run) {
    const step = run.path.findIndex((at) => run.statusAt(at) === "converged");
    return lab.text(step < 0 ? "descent.never_arrives" : "descent.arrives", { rate: show(run.rate), step });
  }

  /** @type {Runs | null} */
  let described = null;

  /** What holds for the whole of a run. @param {Runs} runs */
  function describe(runs) {
    described = runs;
    const { largest, smallest, bestRate, maxRate } = runs.main.limits;
    const condition = conditionNumber(largest, smallest) ?? Number.POSITIVE_INFINITY;
    const shape = Number.isFinite(condition)
      ? lab.text("descent.shape", { ratio: show(Math.sqrt(condition)) })
      : lab.text("descent.endless");
    fill({ bestRate, maxRate, shape, race: runs.rival ? [runs.main, runs.rival].map(arrival).join(" ") : "" });
  }

  /** @param {Runs | null} runs @param {number} step @returns {string} The same, for a screen reader. */
  return (runs, step) => {
    setVisible(update, runs);
    if (!runs) {
      fill({ ...undefinedNumbers, step: 0, gap: "", shape: "", race: "" });
      return lab.samples.m ? say("beyond", "beyond") : say("none", "none");
    }
    if (runs !== described) describe(runs);
    const run = runs.main;
    const { bowl, scale, rate, target } = run;
    const { ahead, steps } = lab.settings;
    const at = run.path[step];
    const unit = { w: lastDigit(target.w, at.reachW), b: lastDigit(target.b, at.reachB) };
    const [status, why] = verdict(run, step, steps);
    const [slope, next] = [gradient(bowl, scale, at.w, at.b), descentStep(bowl, scale, rate, at.w, at.b)];
    /** @param {number} value @param {number} size */
    const clean = (value, size) =>
      !Number.isFinite(value) ? null : Math.abs(value) < ROUNDING_DUST * size ? 0 : value;
    const opening = run.path.slice(0, 2);
    /** @param {"w" | "b"} name */
    const size = (name) => Math.max(...opening.map((first) => Math.abs(first[name])));
    /** @param {"w" | "b"} name */
    const steepness = (name) => Math.max(...opening.map(({ w, b }) => Math.abs(gradient(bowl, scale, w, b)[name])));
    /** On arrival a parameter is shown to its target's last digit: 0.9996 is 1. @param {"w" | "b"} name @param {number} value */
    const parameter = (name, value) =>
      status === "converged" ? roundTo(fromFloat(value), fromFloat(unit[name])) : clean(value, size(name));
    /** @param {"w" | "b"} name */
    const gap = (name) =>
      show(status === "converged" ? 0 : (clean(target[name] - at[name], Math.abs(target[name])) ?? 0));
    const shown = {
      w: parameter("w", at.w) ?? 0,
      b: parameter("b", at.b) ?? 0,
      loss: clean(at.loss, ROUNDING_DUST * run.path[0].loss) ?? 0,
    };
    fill(
      {
        ...shown,
        step,
        rate,
        slopeW: clean(slope.w, steepness("w")),
        slopeB: clean(slope.b, steepness("b")),
        nextW: ahead ? parameter("w", next.w) : "?",
        nextB: ahead ? parameter("b", next.b) : "?",
        gap: lab.text(bowl.spread ? "descent.gap" : "descent.floor_gap", { w: gap("w"), b: gap("b") }),
      },
      at,
    );
    const factor = clean(-run.verdict(at).overshoot, 0);
    const words = ahead ? say(status, why, factor === null ? "∞" : show(factor)) : say("hidden", "hidden");
    return lab.text("descent.summary", {
      step,
      w: show(shown.w),
      b: show(shown.b),
      loss: show(shown.loss),
      status: words,
    });
  };
}
