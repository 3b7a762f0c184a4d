/** Some of the lines that tie for best when every x is the same. */
import { lineThrough, moments } from "../generated/fit.js";
import { add, fromFloat } from "../model/ratio.js";
import { windowOf } from "./data-window.js";

/** Rises, as shares of the plot's height, over a run of its width. */
const RISES = [-1.6, -0.8, -0.33, 0, 0.33, 0.8, 1.6];

/** @type {(samples: import("../model/samples.js").Samples) => import("./data-plot.js").DrawnLine[]} */
export function equallyGoodLines(samples) {
  if (!samples.m) return [];
  const { meanX, meanY } = moments(samples.sums);
  const { x, y } = windowOf(samples);
  return RISES.map((rise) => ({
    ...lineThrough(meanX, meanY, add(meanX, fromFloat(x.span)), add(meanY, fromFloat(rise * y.span))),
    kind: "fan",
  }));
}
