/** The editable data set: its points, their six sums, and the undo history. */
import { MAX_DRAGGED_POINTS } from "../generated/constants.js";
import { summands } from "../generated/fit.js";
import { exactText, readNumber } from "./format.js";
import { add, compare, magnitude, parse, sub, ZERO } from "./ratio.js";

/**
 * @typedef {import("./ratio.js").Ratio} Ratio
 * @typedef {import("../generated/fit.js").Sums} Sums
 * @typedef {{x: Ratio, y: Ratio}} Point
 *
 * @typedef {object} Dataset  Never changed in place. Values are numeric text.
 * @property {string[][]} x  One array per feature.
 * @property {string[]} y
 * @property {string[]} names  One per x column, then y's; empty where there is none.
 * @property {number} shown  The x column that the one-feature pages show.
 * @property {boolean} [fromFile]  Keeps the values out of the address.
 *
 * @typedef {{data: Dataset, loaded: Dataset}} Version  `loaded` is what Reset returns to.
 * @typedef {"live" | "edit" | "load"} Change  A drag in progress, a finished edit, or another data set.
 */

const UNDO_DEPTH = 100;
const SUM_NAMES = /** @type {const} */ (["m", "sx", "sy", "sxx", "sxy", "syy"]);

/** @type {(sums: Sums, points: Point[], combine: typeof add) => Sums} The one summing loop. */
function accumulate(sums, points, combine) {
  const total = { ...sums };
  for (const { x, y } of points) {
    const terms = summands(x, y);
    for (const name of SUM_NAMES) total[name] = combine(total[name], terms[name]);
  }
  return total;
}

/** @type {(points: Point[]) => Sums} */
export const sumsOf = (points) =>
  accumulate({ m: ZERO, sx: ZERO, sy: ZERO, sxx: ZERO, sxy: ZERO, syy: ZERO }, points, add);

/** @type {(data: Dataset) => Point[]} */
export const pointsOf = (data) => data.y.map((y, i) => ({ x: parse(data.x[data.shown][i]), y: parse(y) }));

/** A fraction with smaller parts than this is within the limits however it is written. */
const SURELY_SHORT = 10n ** 10n;

/** @type {(point: Point) => boolean} Past the limits, a point could not be read back from the link. */
const withinLimits = ({ x, y }) =>
  [x, y].every((value) => magnitude(value.n) + value.d < SURELY_SHORT || readNumber(exactText(value)));

export class Samples {
  /** @type {Version[]} */ past = [];
  /** @type {Version[]} */ future = [];
  /** @type {Set<number>} Rows moved since the last commit. */ #moved = new Set();

  /** @param {Dataset} data @param {(change: Change) => void} onChange */
  constructor(data, onChange) {
    this.onChange = onChange;
    /** The data as of the last finished edit. */
    this.data = data;
    this.loaded = data;
    /** Where the points are now, in mid-drag too. A point that moves is a new object. */
    this.points = pointsOf(data);
    this.sums = sumsOf(this.points);
  }

  get m() {
    return this.points.length;
  }

  get movable() {
    return this.m <= MAX_DRAGGED_POINTS;
  }

  /** A click gives one x, so it cannot add a sample that has several. */
  get canAdd() {
    return this.m < MAX_DRAGGED_POINTS && this.data.x.length === 1;
  }

  /** Moves points, by index, without ending the gesture. @param {Iterable<[number, Point]>} moves */
  move(moves) {
    let changed = false;
    for (const [index, point] of moves) {
      const old = this.points[index];
      if (!old || (!compare(old.x, point.x) && !compare(old.y, point.y)) || !withinLimits(point)) continue;
      this.sums = accumulate(accumulate(this.sums, [old], sub), [point], add);
      this.points[index] = point;
      this.#moved.add(index);
      changed = true;
    }
    if (changed) this.onChange("live");
  }

  /** Ends a gesture: everything moved since the last commit becomes one undo step. */
  commit() {
    if (!this.#moved.size) return;
    const [x, y] = [[...this.data.x[this.data.shown]], [...this.data.y]];
    for (const index of this.#moved) {
      x[index] = exactText(this.points[index].x);
      y[index] = exactText(this.points[index].y);
    }
    this.#moved.clear();
    this.#remember();
    this.data = { ...this.data, x: this.data.x.with(this.data.shown, x), y };
    this.onChange("edit");
  }

  /** @param {Point} point */
  add(point) {
    if (!this.canAdd || !withinLimits(point)) return;
    this.commit();
    const { x, y } = this.data;
    this.edit({ ...this.data, x: [[...x[0], exactText(point.x)]], y: [...y, exactText(point.y)] });
  }

  /** @param {number} index */
  remove(index) {
    this.commit();
    const { x, y } = this.data;
    this.edit({ ...this.data, x: x.map((column) => column.toSpliced(index, 1)), y: y.toSpliced(index, 1) });
  }

  /** Changes values in this data set; the axes stay. @param {Dataset} data */
  edit(data) {
    this.commit();
    if (data === this.data) return;
    this.#remember();
    this.#become({ data, loaded: this.loaded });
  }

  /** Replaces the data set; axes and data-dependent settings start afresh. @param {Dataset} data */
  load(data) {
    this.#remember();
    this.#become({ data, loaded: data });
  }

  reset() {
    this.edit(this.loaded);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Version[]} from @param {Version[]} to */
  #travel(from, to) {
    this.commit();
    const version = from.pop();
    if (!version) return;
    to.push({ data: this.data, loaded: this.loaded });
    this.#become(version);
  }

  #remember() {
    this.past = [...this.past.slice(1 - UNDO_DEPTH), { data: this.data, loaded: this.loaded }];
    this.future = [];
  }

  /** @param {Version} version */
  #become({ data, loaded }) {
    const change = loaded === this.loaded ? "edit" : "load";
    this.#moved.clear();
    this.data = data;
    this.loaded = loaded;
    this.points = pointsOf(data);
    this.sums = sumsOf(this.points);
    this.onChange(change);
  }
}
