/** The residual plot: each sample's distance above or below the best line, against x. */
import { rangeAround, valueAt } from "../../draw/axis.js";
import { Plot } from "../../draw/plot.js";
import { predict, residual } from "../../generated/fit.js";
import { sub, toFloat, ZERO } from "../../model/ratio.js";
import { find, setAttributes, setText } from "../../shell/dom.js";

/**
 * @typedef {import("../../draw/data-plot.js").Line} Line
 * @typedef {import("../../model/samples.js").Point} Point
 */

const MARGIN = 1.25;

export class ResidualPlot extends Plot {
  #sticks = this.shape("path", "sticks");
  #zero = this.shape("path", "zero-line");
  #dots = this.shape("path", "residual-dots");
  /** @type {{line: Line, known: Map<Point, number>} | null} Exact residuals to the line as it was at rest. */
  #rest = null;

  /** @param {HTMLElement} element @param {import("../../shell/lab.js").Lab} lab */
  constructor(element, lab) {
    super(element, lab);
    this.lab = lab;
  }

  /** @param {import("../../draw/data-plot.js").DataPlot} beside Just drawn. @param {Line | null} line @param {boolean} live */
  draw(beside, line, live) {
    const { lab } = this;
    if (!beside.window) return;
    const placed = line ? beside.marks.placed : [];
    const residuals = line ? this.#residuals(beside, line, live) : [];
    const { names, shown } = lab.samples.data;
    setText(find(this.element, ".plot-note"), line ? "" : lab.text("data.no_residuals"));
    setAttributes(this.element, { "data-crowd": beside.element.getAttribute("data-crowd") });
    const window = live && this.window ? this.window : this.#windowFor(beside.window.x, residuals);
    if (!this.prepare(window, names[shown] || "x", lab.text("data.residual_axis"))) return;
    const zero = this.y.pixel(0);
    const far = 2 * this.height;
    const dots = placed.map(({ x }, i) => [
      ((x * this.width) / beside.width).toFixed(1),
      Math.max(-far, Math.min(far, this.y.pixel(residuals[i]))).toFixed(1),
    ]);
    setAttributes(this.#zero, { d: line ? `M0 ${zero}H${this.width}` : "" });
    setAttributes(this.#sticks, { d: beside.marks.dense ? "" : dots.map(([x, y]) => `M${x} ${y}V${zero}`).join("") });
    setAttributes(this.#dots, { d: dots.map(([x, y]) => `M${x} ${y}h0`).join("") });
  }

  /**
   * In mid-drag, the residuals at rest less the line's movement: that takes no exact arithmetic per point.
   * @param {import("../../draw/data-plot.js").DataPlot} beside @param {Line} line @param {boolean} live
   */
  #residuals(beside, line, live) {
    if (!live || !this.#rest) this.#rest = { line, known: new Map() };
    const { line: old, known } = this.#rest;
    const [left, right] = [0, 1].map((part) => {
      const x = valueAt(beside.x.range, part);
      return toFloat(sub(predict(line.w, line.b, x), predict(old.w, old.b, x)));
    });
    return beside.marks.placed.map(({ point, x }) => {
      const atRest = known.get(point) ?? toFloat(residual(old.w, old.b, point.x, point.y));
      known.set(point, atRest);
      return atRest - left - ((right - left) * x) / beside.width;
    });
  }

  /** The window stays for as long as it suits. @param {import("../../draw/axis.js").Range} x @param {number[]} residuals */
  #windowFor(x, residuals) {
    const largest = Math.max(0, ...residuals.map(Math.abs));
    const reach = (this.window?.y.span ?? 0) / 2;
    if (this.window?.x === x && largest < reach && (largest > reach / 5 || !largest)) return this.window;
    return { x, y: rangeAround(ZERO, MARGIN * largest || 1, MARGIN * largest || 1) };
  }
}
