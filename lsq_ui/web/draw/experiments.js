/** Drags that the lab performs itself, for a lecturer with only a clicker or a reader who asks. */
import { moments } from "../generated/fit.js";
import { add, compare, mul, ratio, roundTo, sub, toFloat } from "../model/ratio.js";
import { pointsOf } from "../model/samples.js";
import { animate } from "./animate.js";
import { gridOf } from "./axis.js";
import { windowOf } from "./data-window.js";

/**
 * @typedef {import("../model/samples.js").Point} Point
 * @typedef {import("../model/samples.js").Samples} Samples
 */

const DURATION_MS = 900;
const STAGES = 50;

/** @type {(points: Point[], name: "x" | "y") => Point[]} */
const ascending = (points, name) => points.toSorted((a, b) => compare(a[name], b[name]));

/** @type {Record<string, (points: Point[], samples: Samples) => Point[]>} Where each experiment takes the points. */
const DESTINATIONS = {
  lift_middle(points, { sums }) {
    const { meanX } = moments(sums);
    /** @param {Point} point */
    const offCentre = ({ x }) => Math.abs(toFloat(sub(x, meanX)));
    const middle = points.reduce((best, point) => (offCentre(point) < offCentre(best) ? point : best));
    const heights = ascending(points, "y");
    const lift = sub(heights[heights.length - 1].y, heights[0].y);
    return points.map((point) => (point === middle ? { ...point, y: add(point.y, lift) } : point));
  },
  drop_last(points) {
    const [last, lowest] = [ascending(points, "x").at(-1), ascending(points, "y")[0]];
    return points.map((point) => (point === last ? { ...point, y: lowest.y } : point));
  },
  squeeze(points, samples) {
    const x = roundTo(moments(samples.sums).meanX, gridOf(windowOf(samples).x));
    return points.map(({ y }) => ({ x, y }));
  },
};

/**
 * Returns to the data `from`, then performs the named experiment, if there is one of that name.
 * @param {import("../shell/lab.js").Lab} lab @param {string} name
 * @param {import("../model/samples.js").Dataset} from @param {AbortSignal} stop
 */
export function experiment(lab, name, from, stop) {
  const { samples } = lab;
  samples.edit(from);
  if (!(name in DESTINATIONS) || !samples.m || !samples.movable) return;
  const starts = pointsOf(from);
  const ends = DESTINATIONS[name](starts, samples);
  animate(DURATION_MS, stop, (progress) => {
    // An edit by hand, or an undo, takes over.
    if (samples.data !== from) return;
    const part = ratio(BigInt(Math.round(progress * STAGES)), BigInt(STAGES));
    /** @param {number} i @param {"x" | "y"} axis */
    const between = (i, axis) => add(starts[i][axis], mul(part, sub(ends[i][axis], starts[i][axis])));
    samples.move(
      starts.flatMap((start, i) => (start === ends[i] ? [] : [[i, { x: between(i, "x"), y: between(i, "y") }]])),
    );
    if (progress === 1) samples.commit();
    lab.drawNow();
  });
}
