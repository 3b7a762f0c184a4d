/** A run drawn on a plot: solid as far as it has come, faint beyond, with a dot where it is now. */
import { addShape } from "../../draw/svg.js";
import { setAttributes, setVisible } from "../../shell/dom.js";
import { iterateAt, stepsToDraw } from "./run.js";

/** @typedef {import("../../model/descent.js").Run} Run */

/** A diverging run is cut here, long after it has left the picture. */
const FAR_PIXELS = 1e5;
/** Only these are bold: a long zig-zag in bold would be a blot. */
const RECENT_STEPS = 8;

export class Trail {
  /** @type {unknown[]} */ #drawnFor = [];
  /** @type {{step: number, pixel: import("../../draw/svg.js").Pixel}[]} */ #points = [];

  /** @param {import("../../draw/plot.js").Plot} plot @param {"mine" | "rival"} kind */
  constructor(plot, kind) {
    this.plot = plot;
    this.group = plot.shape("g", `trail ${kind}`);
    this.ahead = addShape(this.group, "path", { class: "ahead" });
    this.behind = addShape(this.group, "path", { class: "behind" });
    this.recent = addShape(this.group, "path", { class: "recent" });
    this.dot = addShape(this.group, "circle", { r: "0.36em" });
  }

  /**
   * @param {Run | null} run @param {number} position @param {boolean} showAhead
   * @param {(at: import("../../model/descent.js").Iterate, step: number) => import("../../draw/svg.js").Pixel} pixelOf
   */
  draw(run, position, showAhead, pixelOf) {
    setVisible(this.group, run);
    if (!run) return;
    const { plot } = this;
    /** @param {number[]} pixel */
    const near = ([x, y]) => Math.abs(x) + Math.abs(y) < FAR_PIXELS;
    if (run !== this.#drawnFor[0] || plot.y !== this.#drawnFor[1]) {
      this.#drawnFor = [run, plot.y];
      const points = stepsToDraw(run.path.length - 1).map((step) => ({ step, pixel: pixelOf(run.path[step], step) }));
      const gone = points.findIndex(({ pixel }) => !near(pixel));
      this.#points = gone < 0 ? points : points.slice(0, gone + 1);
      setAttributes(this.ahead, { d: plot.path(this.#points.map(({ pixel }) => pixel)) });
    }
    setVisible(this.ahead, showAhead);
    const now = pixelOf(iterateAt(run, position), Math.min(position, run.path.length - 1));
    const passed = this.#points.filter(({ step }) => step <= position).map(({ pixel }) => pixel);
    if (near(now)) passed.push(now);
    setAttributes(this.behind, { d: plot.path(passed) });
    setAttributes(this.recent, { d: plot.path(passed.slice(-RECENT_STEPS)) });
    setVisible(this.dot, near(now));
    if (near(now)) setAttributes(this.dot, { cx: now[0], cy: now[1] });
  }
}
