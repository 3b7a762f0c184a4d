/** The reader's own line: where it is, and the two handles that move it. */
import { lineThrough, moments, predict } from "../generated/fit.js";
import { add, fromFloat, lowestTerms, mul, roundTo, ZERO } from "../model/ratio.js";
import { pointsOf, sumsOf } from "../model/samples.js";
import { gridOf, valueAt } from "./axis.js";
import { windowOf } from "./data-window.js";

/**
 * @typedef {import("./data-plot.js").Line} Line
 * @typedef {import("../shell/lab.js").Lab} Lab
 */

/** Where the handles stand, as shares of the plot's width. */
const STATIONS = [0.07, 0.79];

/** @type {WeakMap<object, import("../model/ratio.js").Ratio>} */
const loadedMeans = new WeakMap();

/** @type {(samples: Lab["samples"], handle: number) => import("../model/ratio.js").Ratio} */
function station(samples, handle) {
  const { x } = windowOf(samples);
  return roundTo(valueAt(x, STATIONS[handle]), gridOf(x));
}

/**
 * @param {Lab} lab
 * @param {number[]} lifts Until it is moved, its handles are this many grid steps above the mean of y as loaded.
 * @returns {Line}
 */
export function myLine({ settings, samples }, lifts = [0, 0]) {
  if (settings.my_w && settings.my_b) return { w: settings.my_w, b: settings.my_b };
  const { loaded } = samples;
  if (!loadedMeans.has(loaded)) {
    const sums = loaded === samples.data ? samples.sums : sumsOf(pointsOf(loaded));
    loadedMeans.set(loaded, sums.m.n ? moments(sums).meanY : ZERO);
  }
  const grid = gridOf(windowOf(samples).y);
  const [left, right] = lifts.map((lift) =>
    add(roundTo(loadedMeans.get(loaded) ?? ZERO, grid), mul(fromFloat(lift), grid)),
  );
  const { w, b } = lineThrough(station(samples, 0), left, station(samples, 1), right);
  return { w: settings.my_w ?? w, b: settings.my_b ?? b };
}

/** @param {import("./data-plot.js").DataPlot} plot @param {Lab} lab @returns {(line: Line | null) => void} */
export function myLineHandles(plot, lab) {
  const handles = ["plot.left_handle", "plot.right_handle"].map((name, i) =>
    plot.handles.add("mine vertical", lab.text(name), {
      vertical: true,
      move(to) {
        const pivot = handles[1 - i].point;
        if (!pivot) return;
        const { w, b } = lineThrough(to.x, to.y, pivot.x, pivot.y);
        lab.set({ my_w: lowestTerms(w), my_b: lowestTerms(b) }, { live: true });
      },
      end: () => lab.set({}),
    }),
  );

  return (line) => {
    for (const [i, handle] of handles.entries()) {
      const x = station(lab.samples, i);
      handle.place(line && { x, y: predict(line.w, line.b, x) });
    }
  };
}
