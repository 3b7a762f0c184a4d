/** One axis: exact values to pixels and back, tidy steps, and tick labels that suit any scale. */
import { exactText, readNumber, show, withMinusSign } from "./format.js";
import { add, compare, fromFloat, mul, powerOfTen, ratio, roundTo, sub, toFloat, ZERO } from "./ratio.js";
import { MAX_EXPONENT } from "./supplied.js";

/**
 * @typedef {import("./ratio.js").Ratio} Ratio
 * @typedef {{low: Ratio, span: number}} Range  An exact start keeps 1e9 + 1 apart from 1e9 + 2.
 * @typedef {{x: Range, y: Range}} Window
 */

const GRID_CELLS = 14;
const LONGEST_LABEL = 10;

/** @type {(atLeast: number) => Ratio} The next of 1, 2, 5, 10, 20… */
export function tidyStep(atLeast) {
  const exponent = Math.floor(Math.log10(atLeast));
  const digit = [1, 2, 5].find((candidate) => candidate * 10 ** exponent >= atLeast * (1 - 1e-9)) ?? 10;
  return mul(ratio(BigInt(digit)), powerOfTen(exponent));
}

/** @type {(from: Ratio, before: number, after: number) => Range} */
export function rangeAround(from, before, after) {
  const span = Number((before + after).toPrecision(4));
  return { low: roundTo(sub(from, fromFloat(before)), tidyStep(span / 1000)), span };
}

/** @type {(range: Range) => Ratio} The step that snapping and the arrow keys use. It is the same on every screen. */
export const gridOf = (range) => tidyStep(range.span / GRID_CELLS);

/** @type {(range: Range, value: Ratio) => number} 0 at the start of the range and 1 at its end. */
export const share = (range, value) => toFloat(sub(value, range.low)) / range.span;

/** @type {(range: Range, part: number) => Ratio} */
export const valueAt = (range, part) => add(range.low, fromFloat(part * range.span));

/** @type {(window: Window, point: {x: Ratio, y: Ratio}) => boolean} */
export const holds = (window, { x, y }) =>
  [share(window.x, x), share(window.y, y)].every((part) => Math.abs(part - 0.5) <= 0.51);

/** @type {(window: Window) => string} The ends of both axes, as a link has them. */
export const windowText = ({ x, y }) => [x, y].flatMap((range) => [range.low, valueAt(range, 1)].map(exactText)).join();

/** @type {(text: string) => Window | null} */
export function readWindow(text) {
  const [x, y] = [0, 2].map((first) => {
    const [low, high] = [first, first + 1].map((i) => readNumber(text.split(",")[i] ?? "", 4 * MAX_EXPONENT));
    return low && high && compare(low, high) < 0 ? { low, span: toFloat(sub(high, low)) } : null;
  });
  return x?.span && y?.span ? { x, y } : null;
}

export class Axis {
  /** @param {Range} range @param {number} length In pixels. @param {boolean} upward */
  constructor(range, length, upward) {
    this.range = range;
    this.length = length;
    this.upward = upward;
    this.low = toFloat(range.low);
    this.high = this.low + range.span;
    this.grid = gridOf(range);
  }

  /** @param {Ratio | number} value */
  pixel(value) {
    const part = typeof value === "number" ? (value - this.low) / this.range.span : share(this.range, value);
    return (this.upward ? 1 - part : part) * this.length;
  }

  /**
   * Ticks at least `gap` pixels apart. Where labels would be too long, they count from `offset`.
   * @param {number} gap @param {Ratio} [smallestStep]
   * @returns {{ticks: {pixel: number, label: string, zero: boolean}[], offset: string}}
   */
  ticks(gap, smallestStep = ZERO) {
    const tidy = tidyStep((this.range.span * Math.min(gap, this.length / 2)) / this.length);
    const step = compare(tidy, smallestStep) < 0 ? smallestStep : tidy;
    const values = [];
    for (let value = roundTo(this.range.low, step); share(this.range, value) < 1.001; value = add(value, step)) {
      if (share(this.range, value) > -0.001) values.push(value);
    }
    const [first = ZERO] = values;
    const spelled = values.map((value) => withMinusSign(exactText(value)));
    const fits = spelled.every((label) => label.length <= LONGEST_LABEL);
    const rounded = Math.abs(toFloat(first)) < 100 * toFloat(step);
    const labels =
      fits && !(rounded && spelled.some((label) => label.length > 8))
        ? spelled
        : values.map((value) => show(rounded ? value : sub(value, first)));
    const offset = fits || rounded ? "" : ` ${first.n < 0n ? "+" : "−"} ${exactText(first).replace("-", "")}`;
    return {
      ticks: values.map((value, i) => ({ pixel: this.pixel(value), label: labels[i], zero: !value.n })),
      offset,
    };
  }
}
