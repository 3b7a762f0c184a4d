/** Drags that the lab performs itself, for a lecturer with only a clicker or a reader who asks. */
import { animate } from "./animate.js";
import { gridOf, holds, windowText } from "./axis.js";
import { windowAround } from "./data-window.js";
import { add, compare, div, mul, ratio, roundTo, sub } from "./ratio.js";

/**
 * @typedef {import("./store.js").Point} Point
 * @typedef {import("./store.js").Store} Store
 */

const DURATION_MS = 900;
const STAGES = 50;

/** @type {(points: Point[], name: "x" | "y") => Point[]} */
const ascending = (points, name) => points.toSorted((a, b) => compare(a[name], b[name]));

/** @type {(points: Point[]) => import("./ratio.js").Ratio} */
const middleOf = (points) => div(points.map(({ x }) => x).reduce(add), ratio(BigInt(points.length)));

/** @type {(points: Point[], store: Store) => import("./ratio.js").Ratio} A move that the back row can see. */
function riseOf(points, store) {
  const heights = ascending(points, "y");
  const rise = sub(heights[heights.length - 1].y, heights[0].y);
  return rise.n ? rise : mul(ratio(4n), gridOf(store.window.y));
}

/** @type {Record<string, (points: Point[], store: Store) => Point[]>} Where each experiment takes the points. */
const DESTINATIONS = {
  lift_middle(points, store) {
    const middle = points.find(({ x }) => !compare(x, middleOf(points)));
    return points.map((point) => (point === middle ? { ...point, y: add(point.y, riseOf(points, store)) } : point));
  },
  drop_last(points, store) {
    const last = ascending(points, "x").at(-1);
    return points.map((point) => (point === last ? { ...point, y: sub(point.y, riseOf(points, store)) } : point));
  },
  squeeze(points, store) {
    const x = roundTo(middleOf(points), gridOf(store.window.x));
    return points.map(({ y }) => ({ x, y }));
  },
};

/** @type {(store: Store, name: string) => number} The first point that the experiment would move. */
export const movedBy = (store, name) =>
  DESTINATIONS[name](store.points, store).findIndex((point, i) => point !== store.points[i]);

/** Performs the named experiment, if there is one, as one edit. @param {Store} store @param {string} name */
export function experiment(store, name) {
  store.commit();
  if (!(name in DESTINATIONS) || !store.m || !store.movable) return;
  const starts = [...store.points];
  const ends = DESTINATIONS[name](starts, store);
  const inSight = ends.every((point) => holds(store.window, point));
  if (!inSight) store.set({ axes: windowText(windowAround([...starts, ...ends])) }, { live: true });
  // Anything else that the reader does takes over from here.
  const interrupted = new AbortController();
  store.subscribe((live) => live || interrupted.abort(), interrupted.signal);
  animate(DURATION_MS, interrupted.signal, (progress) => {
    const part = ratio(BigInt(Math.round(progress * STAGES)), BigInt(STAGES));
    /** @param {number} i @param {"x" | "y"} axis */
    const between = (i, axis) => add(starts[i][axis], mul(part, sub(ends[i][axis], starts[i][axis])));
    store.move(
      starts.flatMap((start, i) => (start === ends[i] ? [] : [[i, { x: between(i, "x"), y: between(i, "y") }]])),
    );
    if (progress === 1) store.commit();
  });
}
