/** An exercise's samples on a plot of their own, so that the reader's data set is left alone. */
import { rangeAround } from "../../draw/axis.js";
import { DataPlot } from "../../draw/data-plot.js";
import { reframe, windowAround } from "../../draw/data-window.js";
import { bestLine } from "../../generated/fit.js";
import { readNumber, show } from "../../model/format.js";
import { parse, ZERO } from "../../model/ratio.js";
import { Samples } from "../../model/samples.js";
import { find, setAttributes, setVisible, slotFiller } from "../../shell/dom.js";

/**
 * @typedef {import("../../draw/data-plot.js").DrawnLine} DrawnLine
 * @typedef {import("../../model/ratio.js").Ratio} Ratio
 * @typedef {import("./exercises.js").Task} Task
 */

/** Holds every challenge and its solution, and makes the arrow keys move by 1. */
const CHALLENGE_WINDOW = { x: rangeAround(ZERO, 1, 7.5), y: rangeAround(ZERO, 1, 10.5) };
const RING_EMS = 0.8;

export class Picture {
  /** @type {Task | null} */ task = null;

  /** @param {HTMLElement} panel @param {import("../../shell/lab.js").Lab} lab @param {() => void} onMoved */
  constructor(panel, lab, onMoved) {
    this.panel = panel;
    this.lab = lab;
    this.samples = new Samples({ x: [[]], y: [], names: ["", ""], shown: 0 }, (change) => {
      if (!this.task) return;
      if (change === "edit") onMoved();
      lab.refresh(change === "live");
    });
    this.plot = new DataPlot(find(panel, ".data-plot"), lab, { samples: this.samples, fixedCount: true });
    this.ring = this.plot.shape("circle", "target");
    this.fill = slotFiller(panel);
  }

  get draggable() {
    return this.task?.kind === "drag";
  }

  /** @param {Task} task @param {import("../../shell/types.js").Dataset} [moved] Where the reader left the points. */
  load(task, moved) {
    const { samples } = this;
    this.task = null;
    if (task.data?.x.length !== 1) return;
    samples.load(task.data);
    samples.past = [];
    const origin = task.kind === "own" ? [] : [{ x: ZERO, y: ZERO }];
    reframe(samples, task.kind === "drag" ? CHALLENGE_WINDOW : windowAround([...samples.points, ...origin]));
    if (moved) samples.edit(moved);
    this.task = task;
    this.plot.handles.layer.inert = !this.draggable;
  }

  update() {
    const { w, b, sse } = this.draggable ? bestLine(this.samples.sums) : { w: null, b: null, sse: null };
    this.fill({ w, b, loss: sse });
  }

  /** @param {Record<string, string>} answers As typed. @param {boolean} revealed Whether the answer may be seen. */
  draw(answers, revealed) {
    const { task, plot, lab } = this;
    if (!task) return;
    /** @type {(kind: DrawnLine["kind"], w: Ratio | null, b: Ratio | null, text: string) => DrawnLine[]} */
    const line = (kind, w, b, text) => (w && b ? [{ kind, w, b, label: lab.text(`practice.${text}`) }] : []);
    /** @param {string | undefined} text */
    const read = (text) => readNumber(text ?? "");
    const fit = bestLine(this.samples.sums);
    const best =
      this.draggable || (revealed && ["line", "own", "intercept"].includes(task.kind))
        ? line("best", fit.w, fit.b, "best_line")
        : [];
    const [w, b] = task.kind === "intercept" ? [read(answers.raw), ZERO] : [read(answers.w), read(answers.b)];
    const mine = best.length && task.kind !== "intercept" ? [] : line("mine", w, b, "your_line");
    const start = task.kind === "step" ? line("rival", read(task.setup.w), read(task.setup.b), "start_line") : [];
    const lines = [...mine, ...best, ...start];
    if (!plot.draw({ lines, residuals: lines[0], squares: this.draggable, explain: this.draggable })) return;
    const pointed = this.draggable && revealed && this.samples.data === this.samples.loaded;
    setVisible(this.ring, pointed);
    if (!pointed) return;
    const { x } = this.samples.points[Number(task.setup.sample)];
    setAttributes(this.ring, { cx: plot.x.pixel(x), cy: plot.y.pixel(parse(task.setup.y)), r: RING_EMS * plot.em });
  }

  summary() {
    if (!this.draggable) return "";
    const { w, b, sse } = bestLine(this.samples.sums);
    return w && b ? this.lab.text("practice.summary", { w: show(w), b: show(b), loss: show(sse) }) : "";
  }
}
