/** The loss against the step, as it is or as the logarithm of its gap to the least. */
import { rangeAround } from "../../runtime/axis.js";
import { asFloat } from "../../runtime/program.js";
import { fromFloat, ONE, ZERO } from "../../runtime/ratio.js";
import { Plot } from "../plot/plot.js";
import { path, text } from "../plot/svg.js";
import { Trail } from "./trail.js";

const DECADES = 9;
const FIRST_STEPS = 20;
const HEADROOM = 1.7;

/** @type {import("../../runtime/board.js").Mount} */
export function lossCurve(element, board, { tracks, steps, least, log, ahead, titles, leastLabel }) {
  const plot = new Plot(element, board, { smallestXStep: ONE });
  /** @type {Trail[]} */
  const trails = tracks.map((/** @type {any} */ track) => new Trail(plot, board, track));
  const main = trails[trails.length - 1];
  /** @param {import("./trail.js").Iterate} at */
  const measure = (at) => (log() ? Math.log10(Math.max(1e-300, at.gap)) : at.loss);
  let view = { key: "", top: 1, window: { x: rangeAround(ZERO, 0, 1), y: rangeAround(ZERO, 0, 1) } };

  return {
    draw(live) {
      const { now } = main;
      // The loss does most of its falling at once, so the axis starts short and doubles with the run.
      const doublings = Math.max(0, Math.ceil(Math.log2((now?.step ?? 0) / FIRST_STEPS)));
      const shown = Math.min(asFloat(steps()), log() ? Number.POSITIVE_INFINITY : FIRST_STEPS * 2 ** doublings);
      const top = live ? view.top : now ? measure(main.at(0)) : 1;
      const key = String([log(), top, shown]);
      if (key !== view.key) {
        const y = log()
          ? rangeAround(fromFloat(Math.round(top)), DECADES, 2)
          : rangeAround(ZERO, 0, HEADROOM * Math.min(top, 1e300) || 1);
        view = { key, top, window: { x: rangeAround(ZERO, 0, shown), y } };
      }
      if (!plot.prepare(view.window, titles[0], titles[log() ? 2 : 1])) return;
      const level = now && !log() ? plot.y.pixel(least()) : -1;
      plot.show([
        level >= 0 && path("floor", `M0 ${level}H${plot.width}`),
        level >= 0 && text("best", plot.width - 4, level - 0.6 * plot.em, leastLabel, "end"),
        ...trails.map((trail) => trail.shape((at) => [plot.x.pixel(at.step), plot.y.pixel(measure(at))], ahead())),
      ]);
    },
  };
}
