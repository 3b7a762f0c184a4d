/** The loss against the step, as it is or as the logarithm of its gap to the least. */
import { rangeAround } from "../../draw/axis.js";
import { Plot } from "../../draw/plot.js";
import { height } from "../../generated/bowl.js";
import { fromFloat, ONE, ZERO } from "../../model/ratio.js";
import { setAttributes, setText } from "../../shell/dom.js";
import { Trail } from "./trail.js";

const DECADES = 9;
const FIRST_STEPS = 20;
const HEADROOM = 1.7;

/** @param {HTMLElement} element @param {import("../../shell/lab.js").Lab} lab */
export function lossCurve(element, lab) {
  const plot = new Plot(element, lab, { smallestXStep: ONE });
  const [floor, floorLabel] = [plot.shape("path", "floor"), plot.shape("text", "best floor-label")];
  const trails = [new Trail(plot, "rival"), new Trail(plot, "mine")];
  let view = { key: "", top: 1, window: { x: rangeAround(ZERO, 0, 1), y: rangeAround(ZERO, 0, 1) } };

  /** @param {import("./run.js").Runs | null} runs @param {number} position @param {boolean} live */
  return (runs, position, live) => {
    const { steps, curve, ahead } = lab.settings;
    const log = curve === "log";
    const main = runs?.main;
    /** Straight from the completed square: subtracting the least loss would leave only rounding. @param {import("../../model/descent.js").Iterate} at */
    const measure = (at) =>
      log && main
        ? Math.log10(Math.max(Number.MIN_VALUE, height({ ...main.bowl, least: 0 }, main.scale, at.w, at.b)))
        : at.loss;
    const first = main ? measure(main.path[0]) : 1;
    // The loss does most of its falling at once, so the axis starts short and grows with the run.
    const shownSteps = log ? steps : Math.min(steps, Math.max(FIRST_STEPS, 1.15 * position));
    const top = live ? view.top : first;
    const key = String([log, top, shownSteps]);
    if (key !== view.key) {
      const y = log
        ? rangeAround(fromFloat(Math.round(Math.max(top, -300))), DECADES, 2)
        : rangeAround(ZERO, 0, HEADROOM * top || 1);
      view = { key, top, window: { x: rangeAround(ZERO, 0, shownSteps), y } };
    }
    if (
      !plot.prepare(
        view.window,
        lab.text("descent.step_axis"),
        lab.text(log ? "descent.curve.log_axis" : "descent.curve.loss"),
      )
    )
      return;
    const least = main && !log ? plot.y.pixel(main.scale * main.bowl.least) : null;
    setAttributes(floor, {
      d:
        least === null
          ? ""
          : plot.path([
              [0, least],
              [plot.width, least],
            ]),
    });
    setText(floorLabel, least === null || least < 0 ? "" : lab.text("descent.least"));
    setAttributes(floorLabel, { x: plot.width - 4, y: Math.max(0, least ?? 0) - 0.6 * plot.em });
    for (const [i, run] of [runs?.rival, main].entries())
      trails[i].draw(run ?? null, position, ahead, (at, step) => [plot.x.pixel(step), plot.y.pixel(measure(at))]);
  };
}
