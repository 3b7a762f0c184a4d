/** The draggable samples with lines through them, residual squares, the centroid and the toolbar. */
import { MAX_DRAGGED_POINTS } from "../generated/constants.js";
import { moments, predict } from "../generated/fit.js";
import { compare, roundTo } from "../model/ratio.js";
import { find, findAll, setAttributes, setText, setVisible } from "../shell/dom.js";
import { valueAt } from "./axis.js";
import { reframe, windowOf } from "./data-window.js";
import { labelPlacer } from "./line-labels.js";
import { Plot } from "./plot.js";
import { SampleMarks } from "./sample-marks.js";
import { pool } from "./svg.js";

/**
 * @typedef {import("../model/ratio.js").Ratio} Ratio
 * @typedef {{w: Ratio, b: Ratio}} Line
 * @typedef {Line & {kind: "best" | "mine" | "rival" | "ghost" | "fan", label?: string}} DrawnLine
 *
 * @typedef {object} Scene
 * @property {DrawnLine[]} [lines]
 * @property {Line | null} [residuals]  The line that residuals are measured to.
 * @property {boolean} [squares]
 * @property {boolean} [centroid]
 * @property {boolean} [explain]  Whether no points, one point or equal x get their sentence. The default is yes.
 */

/** Among more samples than this, the word would be covered. */
const MOST_WITH_CENTROID_LABEL = 25;

/** @type {(samples: import("../model/samples.js").Samples) => "none" | "one" | "equal_x" | null} Why no line is best. */
export function degeneracy({ m, sums }) {
  if (m < 2) return m ? "one" : "none";
  return moments(sums).spreadXx.n ? null : "equal_x";
}

export class DataPlot extends Plot {
  #squares = this.shape("g", "squares");
  #sticks = this.shape("path", "sticks");
  #lines = this.shape("g", "lines");
  #labels = this.shape("g", "line-labels");
  #centroid = this.shape("path", "centroid");
  #centroidLabel = this.shape("text", "centroid-label");

  /**
   * @param {HTMLElement} figure The `data_plot` macro of templates/parts.html.
   * @param {import("../shell/lab.js").Lab} lab
   * @param {{samples?: import("../model/samples.js").Samples, fixedCount?: boolean, onGrab?: () => void}} [options]
   *   `samples` are the lab's unless given; `fixedCount` forbids adding and removing; `onGrab` runs before an edit.
   */
  constructor(figure, lab, options = {}) {
    super(find(figure, ".plot"), lab);
    this.lab = lab;
    this.samples = options.samples ?? lab.samples;
    this.marks = new SampleMarks(this, lab, this.samples, options);
    this.note = find(figure, ".plot-note");
    this.remark = find(figure, ".plot-remark");
    this.tools = findAll(figure, "[data-tool]");
    this.#centroidLabel.textContent = lab.text("plot.centroid");
    const { samples, marks } = this;
    /** @type {Record<string, {run: () => unknown, enabled: () => unknown}>} */
    this.toolbox = {
      undo: { run: () => samples.undo(), enabled: () => samples.past.length },
      redo: { run: () => samples.redo(), enabled: () => samples.future.length },
      reset: { run: () => samples.reset(), enabled: () => samples.data !== samples.loaded },
      add: { run: () => marks.add(this.#freeSpot()), enabled: () => samples.canAdd && !options.fixedCount },
      remove: { run: () => marks.removeSelected(), enabled: () => samples.m && samples.movable && !options.fixedCount },
      frame: { run: () => reframe(samples) && lab.refresh(), enabled: () => true },
    };
    for (const button of this.tools) button.addEventListener("click", this.toolbox[button.dataset.tool ?? ""].run);
  }

  /** @param {Scene} [scene] */
  draw({ lines = [], residuals = null, squares = false, centroid = false, explain = true } = {}) {
    const { samples, marks } = this;
    const { names, shown } = samples.data;
    this.#describe(explain);
    if (!this.prepare(windowOf(samples), names[shown] || "x", names.at(-1) || "y")) return false;
    marks.place();
    const lineAt = residuals && this.#inPixels(residuals);
    marks.paint(lineAt);
    this.#drawResiduals(marks.dense ? null : lineAt, squares);
    this.#drawLines(lines);
    this.#drawCentroid(centroid && samples.m > 1);
    return true;
  }

  /** @param {Line} line @returns {(x: number) => number} */
  #inPixels({ w, b }) {
    const [left, right] = [0, 1].map((part) => this.y.pixel(predict(w, b, valueAt(this.x.range, part))));
    return (x) => left + ((right - left) * x) / this.width;
  }

  /** @param {((x: number) => number) | null} lineAt @param {boolean} squares */
  #drawResiduals(lineAt, squares) {
    const far = 3 * this.height;
    const spans = lineAt
      ? this.marks.placed.map(({ x, y }) => ({ x, y, gap: Math.min(far, Math.max(-far, lineAt(x) - y || 0)) }))
      : [];
    setAttributes(this.#sticks, { d: spans.map(({ x, y, gap }) => `M${x} ${y}v${gap}`).join("") });
    const rising = lineAt ? lineAt(this.width) < lineAt(0) : false;
    for (const [i, square] of pool(this.#squares, "rect", squares ? spans.length : 0).entries()) {
      const { x, y, gap } = spans[i];
      const side = Math.abs(gap);
      // On this side of its stick, a square never crosses the line.
      setAttributes(square, {
        x: gap > 0 === rising ? x - side : x,
        y: Math.min(y, y + gap),
        width: side,
        height: side,
      });
    }
  }

  /** @param {DrawnLine[]} lines */
  #drawLines(lines) {
    const { width, marks } = this;
    const labels = pool(this.#labels, "text", lines.length);
    const inPixels = lines.map((line) => this.#inPixels(line));
    const placeLabel = labelPlacer(this, marks.dense ? [] : marks.placed, inPixels);
    for (const [i, path] of pool(this.#lines, "path", lines.length).entries()) {
      const { kind, label = "" } = lines[i];
      const at = inPixels[i];
      setAttributes(path, {
        class: kind,
        d: this.path([
          [0, at(0)],
          [width, at(width)],
        ]),
      });
      const spot = label ? placeLabel(label, at) : undefined;
      setText(labels[i], spot ? label : "");
      if (spot) setAttributes(labels[i], { class: kind, ...spot });
    }
  }

  /** @param {boolean} visible */
  #drawCentroid(visible) {
    setVisible(this.#centroid, visible);
    const named = visible && this.samples.m <= MOST_WITH_CENTROID_LABEL;
    setVisible(this.#centroidLabel, named);
    if (!visible) return;
    const { meanX, meanY } = moments(this.samples.sums);
    const [x, y, arm] = [this.x.pixel(meanX), this.y.pixel(meanY), 0.42 * this.em];
    setAttributes(this.#centroid, { d: `M${x - arm} ${y}L${x} ${y - arm}L${x + arm} ${y}L${x} ${y + arm}Z` });
    if (!named) return;
    /** @param {number} rise In ems. */
    const free = (rise) =>
      this.marks.placed.every(
        (at) => Math.abs(at.x - x) > 1.8 * this.em || Math.abs(at.y - y + rise * this.em) > 0.7 * this.em,
      );
    const rise = [-1.1, 1.1].find(free) ?? -1.1;
    setAttributes(this.#centroidLabel, { x, y: y + (0.25 - rise) * this.em });
  }

  /** @param {boolean} explain */
  #describe(explain) {
    const { samples, lab } = this;
    for (const button of this.tools)
      setAttributes(button, { "aria-disabled": !this.toolbox[button.dataset.tool ?? ""].enabled() });
    const reason = degeneracy(samples);
    setText(this.note, reason && (explain || reason === "none") ? lab.text(`plot.${reason}`) : "");
    const { x, names, shown } = samples.data;
    const remarks = [
      x.length > 1 && lab.text("plot.one_feature", { name: names[shown] || `x${shown + 1}`, count: x.length }),
      !samples.movable && lab.text("plot.thinned", { shown: MAX_DRAGGED_POINTS, count: samples.m }),
    ];
    setText(this.remark, remarks.filter(Boolean).join(" "));
  }

  /** A tidy place for a point added without a pointer. */
  #freeSpot() {
    /** @param {import("./axis.js").Axis} axis @param {number} part */
    const tidy = (axis, part) => roundTo(valueAt(axis.range, part), axis.grid);
    const spots = [0.5, 0.35, 0.65, 0.2, 0.8].flatMap((up) =>
      [0.85, 0.65, 0.5, 0.35, 0.15].map((across) => ({ x: tidy(this.x, across), y: tidy(this.y, up) })),
    );
    return (
      spots.find((spot) => this.samples.points.every(({ x, y }) => compare(x, spot.x) || compare(y, spot.y))) ??
      spots[0]
    );
  }
}
