/** A run drawn in SVG: solid as far as it has come, with a dot where it is now. */
import { setAttributes, setVisible } from "../../runtime/dom.js";
import { asFloat } from "../../runtime/program.js";
import { addShape } from "../plot/svg.js";

/**
 * @typedef {import("../plot/svg.js").Pixel} Pixel
 * @typedef {{step: number, loss: number, gap: number, w: number, b: number}} Iterate  `w` and `b` with one feature.
 * @typedef {{layer: Element, path: (points: Pixel[]) => string}} Sheet
 */

/** A diverging run is cut here, long after it has left the picture. */
const FAR_PIXELS = 1e5;
/** Only these are bold: a long zig-zag in bold would be a blot. */
const RECENT_STEPS = 8;
const STEPS_IN_FULL = 200;
const LONG_STEPS = 40;

export class Trail {
  /**
   * @param {Sheet} sheet @param {import("../../runtime/board.js").Board} board @param {any} track See `Run.track`.
   * @param {number} [pieces] Of each early step, so that it lies on a surface instead of cutting through the air.
   */
  constructor(sheet, board, track, pieces = 1) {
    this.sheet = sheet;
    this.board = board;
    this.track = track;
    this.pieces = pieces;
    this.group = addShape(sheet.layer, "g", { class: `trail ${track.kind}` });
    this.paths = ["ahead", "behind", "recent"].map((name) => addShape(this.group, "path", { class: name }));
    this.dot = addShape(this.group, "circle", { r: "0.36em" });
  }

  /** Where the run is: at a step, or between two while it plays. @returns {Iterate | null} */
  get now() {
    const { when, rows, step } = this.track;
    return when() && rows() ? this.at(asFloat(step()) + this.board.store.partOfStep) : null;
  }

  /** @param {number} position @returns {Iterate} */
  at(position) {
    /** @type {import("./run.js").Rows} */
    const { rows, reached } = this.track.rows();
    const step = Math.min(position, reached(Math.ceil(position)));
    const [from, to] = [rows[Math.floor(step)], rows[Math.ceil(step)]];
    const [loss, gap, w, b] = [0, 1, 2, 3].map((i) => from[i] + (step % 1) * (to[i] - from[i]));
    return { step, loss, gap, w, b };
  }

  /** @param {(at: Iterate) => Pixel | null} pixelOf Null where it is out of the picture. @param {boolean} ahead */
  draw(pixelOf, ahead) {
    const { now } = this;
    setVisible(this.group, now);
    if (!now) return;
    /** @param {Pixel | null} pixel */
    const near = (pixel) => pixel && Math.abs(pixel[0]) + Math.abs(pixel[1]) < FAR_PIXELS;
    /** The early steps, then an odd stride, which keeps a zig-zag visible. @param {number} first @param {number} last */
    const between = (first, last) => {
      const stride = 2 * Math.floor((last - first) / (2 * STEPS_IN_FULL)) + 1;
      let [path, stretch] = ["", /** @type {Pixel[]} */ ([])];
      for (let step = first; ; step += step < LONG_STEPS ? 1 / this.pieces : step < STEPS_IN_FULL ? 1 : stride) {
        const pixel = pixelOf(this.at(Math.min(step, last)));
        if (pixel) stretch.push(pixel);
        else [path, stretch] = [path + this.sheet.path(stretch), []];
        if (step >= last || (pixel && !near(pixel))) return path + this.sheet.path(stretch);
      }
    };
    const whole = ahead ? between(0, this.track.rows().reached(Number.POSITIVE_INFINITY)) : "";
    const drawn = [whole, between(0, now.step), between(Math.max(0, Math.ceil(now.step) - RECENT_STEPS), now.step)];
    for (const [i, d] of drawn.entries()) setAttributes(this.paths[i], { d });
    const pixel = pixelOf(now);
    setVisible(this.dot, near(pixel));
    if (pixel && near(pixel)) setAttributes(this.dot, { cx: pixel[0], cy: pixel[1] });
  }
}
