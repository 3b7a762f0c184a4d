/** The reader's own line: where it is, and the two handles that move it. */
import { gridOf, valueAt } from "../../draw/axis.js";
import { windowOf } from "../../draw/data-window.js";
import { lineThrough, moments, predict } from "../../generated/fit.js";
import { roundTo, ZERO } from "../../model/ratio.js";
import { pointsOf, sumsOf } from "../../model/samples.js";

/**
 * @typedef {import("../../draw/data-plot.js").Line} Line
 * @typedef {import("../../shell/lab.js").Lab} Lab
 */

/** Where the handles stand, as shares of the plot's width. */
const STATIONS = { left_handle: 0.07, right_handle: 0.79 };

/** @type {WeakMap<object, import("../../model/ratio.js").Ratio>} */
const startingHeights = new WeakMap();

/** Until it is moved, the line is level at a tidy height near the mean of y as loaded. @param {Lab} lab @returns {Line} */
export function myLine({ settings, samples }) {
  const { loaded } = samples;
  if (!startingHeights.has(loaded)) {
    const sums = loaded === samples.data ? samples.sums : sumsOf(pointsOf(loaded));
    startingHeights.set(loaded, sums.m.n ? roundTo(moments(sums).meanY, gridOf(windowOf(samples).y)) : ZERO);
  }
  return { w: settings.my_w ?? ZERO, b: settings.my_b ?? startingHeights.get(loaded) };
}

/** @param {import("../../draw/data-plot.js").DataPlot} plot @param {Lab} lab @returns {(line: Line | null) => void} */
export function myLineHandles(plot, lab) {
  /** @param {number} part @param {Line} line */
  function pointOn(part, { w, b }) {
    const x = roundTo(valueAt(plot.x.range, part), plot.x.grid);
    return { x, y: predict(w, b, x) };
  }

  const handles = Object.entries(STATIONS).map(([name, part], i, stations) => ({
    part,
    handle: plot.handles.add("mine vertical", lab.text(`fit.${name}`), {
      vertical: true,
      move({ x, y }) {
        const pivot = pointOn(stations[1 - i][1], myLine(lab));
        const { w, b } = lineThrough(x, y, pivot.x, pivot.y);
        lab.set({ my_w: w, my_b: b }, { live: true });
      },
      end: () => lab.set({}),
    }),
  }));

  return (line) => {
    for (const { part, handle } of handles) handle.place(line && pointOn(part, line));
  };
}
