/** A pair of axes that hold still, an SVG layer to draw on, and handles to drag. */

import { Axis, rangeAround, valueAt } from "../../runtime/axis.js";
import { find } from "../../runtime/dom.js";
import { Handles } from "./handles.js";
import { drawShapes, group, path, pathThrough, text } from "./svg.js";

/**
 * @typedef {import("../../runtime/axis.js").Range} Range
 * @typedef {import("./svg.js").Pixel} Pixel
 * @typedef {import("../../runtime/axis.js").Window} Window
 * @typedef {object} PlotOptions
 * @property {boolean} [equalScales]  Widens one range so that right angles look right.
 * @property {import("../../runtime/ratio.js").Ratio} [smallestXStep]
 */

/** The italics that formulas use. */
export const LETTERS = new Map(Object.entries({ x: "𝑥", y: "𝑦", w: "𝑤", b: "𝑏", E: "𝐸", L: "𝐿", f: "𝑓" }));
const PLACEHOLDER = { low: { n: 0n, d: 1n }, span: 1 };

export class Plot {
  x = new Axis(PLACEHOLDER, 1, false);
  y = new Axis(PLACEHOLDER, 1, true);
  /** @type {Window | null} */ window = null;
  /** @type {unknown[]} All that the axes depend on. */ #drawnFor = [];

  /**
   * @param {HTMLElement} figure With what `plot` of __init__.py writes in it.
   * @param {import("../../runtime/board.js").Board} board @param {PlotOptions} [options]
   */
  constructor(figure, board, options = {}) {
    const element = find(figure, ".plot");
    this.element = element;
    this.board = board;
    this.options = options;
    this.area = find(element, ".plot-area");
    this.layer = find(element, ".plot-layer");
    this.handles = new Handles(this, board);
    this.size = board.sizeOf(element);
  }

  /** The font size in pixels, by which marks are sized. */
  get em() {
    return this.size.em;
  }

  get view() {
    return this.x;
  }

  get width() {
    return this.x.length;
  }

  get height() {
    return this.y.length;
  }

  /** @param {import("./svg.js").Shapes} shapes All that is to be on the plot. */
  show(shapes) {
    drawShapes(this.layer, shapes);
  }

  /** @param {Pixel[]} points */
  path(points) {
    return pathThrough(points, this.width, this.height);
  }

  /**
   * Call this first when drawing. The axes are redrawn only for another window object, title or size.
   * @param {Window} window @param {string} xTitle @param {string} yTitle
   * @returns {boolean} False while the plot is hidden, when there is nothing to draw.
   */
  prepare(window, xTitle, yTitle) {
    const { width, height } = this.size;
    if (!width || !height) return false;
    const now = [window, xTitle, yTitle, width, height];
    if (now.some((part, i) => part !== this.#drawnFor[i])) this.#layOut(window, [xTitle, yTitle]);
    [this.window, this.#drawnFor] = [window, now];
    return true;
  }

  /** @param {Window} window @param {string[]} titles */
  #layOut(window, titles) {
    const { em } = this;
    const [top, right, bottom] = [1.65 * em, 0.9 * em, 1.5 * em + (titles[0].length > 2 ? 1.1 * em : 0)];
    const height = Math.max(1, this.size.height - top - bottom);
    /** @param {string[]} labels */
    const widest = (labels) => 0.5 * em * Math.max(1, ...labels.map((label) => label.length));
    /** @param {number} left */
    const placeAxes = (left) => {
      const width = Math.max(1, this.size.width - left - right);
      const perPixel = Math.max(window.x.span / width, window.y.span / height);
      /** @param {Range} range @param {number} length */
      const fitted = (range, length) =>
        this.options.equalScales
          ? rangeAround(valueAt(range, 0.5), (perPixel * length) / 2, (perPixel * length) / 2)
          : range;
      this.x = new Axis(fitted(window.x, width), width, false);
      this.y = new Axis(fitted(window.y, height), height, true);
      return this.y.ticks(2.1 * em);
    };
    const left = Math.round(widest(placeAxes(2 * em).ticks.map(({ label }) => label)) + 0.8 * em);
    const rows = placeAxes(left);
    const trial = this.x.ticks(2.4 * em, this.options.smallestXStep);
    const columns = this.x.ticks(
      Math.max(2.4 * em, widest(trial.ticks.map(({ label }) => label)) + em),
      this.options.smallestXStep,
    );

    for (const { style } of [this.area, this.handles.layer]) style.inset = `${top}px ${right}px ${bottom}px ${left}px`;
    const [xTitle, yTitle] = [columns, rows].map(({ offset }, i) => (LETTERS.get(titles[i]) ?? titles[i]) + offset);
    const [xStyle, yStyle] = titles.map((title) => (LETTERS.has(title) ? `title letter ${title}` : "title"));
    const shortTitle = titles[0].length <= 2;
    const titleWidth = shortTitle ? widest([titles[0] + columns.offset]) + (columns.offset ? 2 : 0.7) * em : 0;
    const shapes = [
      ...columns.ticks.flatMap(({ pixel, label, zero }) => {
        const half = widest([label]) / 2;
        const fits = pixel + half < this.width + right - titleWidth && pixel - half > -left;
        return [
          path(zero ? "zero" : "grid", `M${pixel} 0V${height}`),
          fits && text("", pixel, height + 1.15 * em, label),
        ];
      }),
      ...rows.ticks.flatMap(({ pixel, label, zero }) => [
        path(zero ? "zero" : "grid", `M0 ${pixel}H${this.width}`),
        text("", -0.4 * em, pixel + 0.28 * em, label, "end"),
      ]),
      text(xStyle, this.width + right - 2, height + (shortTitle ? 1.15 : 2.3) * em, xTitle, "end"),
      text(yStyle, 0.3 * em - left, -0.7 * em, yTitle, "start"),
    ];
    drawShapes(find(this.element, ".plot-axes"), [group("", shapes, { transform: `translate(${left} ${top})` })]);
  }
}
