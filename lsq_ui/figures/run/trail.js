/** A run drawn in SVG: solid as far as it has come, with a dot where it is now. */
import { asFloat } from "../../runtime/program.js";
import { circle, group, path } from "../plot/svg.js";

/**
 * @typedef {import("../plot/svg.js").Pixel} Pixel
 * @typedef {{step: number, loss: number, gap: number, w: number, b: number}} Iterate  `w` and `b` with one feature.
 * @typedef {{path: (points: Pixel[]) => string, view: unknown}} Sheet  Places stay put while `view` is the same.
 */

/** A diverging run is cut here, long after it has left the picture. */
const FAR_PIXELS = 1e5;
/** Only these are bold: a long zig-zag in bold would be a blot. */
const RECENT_STEPS = 8;
const STEPS_IN_FULL = 200;
const LONG_STEPS = 40;

export class Trail {
  /** @type {{rows?: unknown, view?: unknown, pixels: Map<number, Pixel | null>}} Of the steps drawn so far. */
  #known = { pixels: new Map() };

  /**
   * @param {Sheet} sheet @param {import("../../runtime/board.js").Board} board @param {any} track See `Run.track`.
   * @param {number} [pieces] Of each early step, so that it lies on a surface instead of cutting through the air.
   */
  constructor(sheet, board, track, pieces = 1) {
    this.sheet = sheet;
    this.board = board;
    this.track = track;
    this.pieces = pieces;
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
    const from = rows[Math.floor(step)];
    const to = rows[Math.ceil(step)];
    /** @param {number} i */
    const between = (i) => from[i] + (step % 1) * (to[i] - from[i]);
    return { step, loss: between(0), gap: between(1), w: between(2), b: between(3) };
  }

  /** @param {(at: Iterate) => Pixel | null} pixelOf Null where it is out of the picture. @param {boolean} ahead */
  shape(pixelOf, ahead) {
    const { now } = this;
    if (!now) return null;
    const [rows, { view }] = [this.track.rows(), this.sheet];
    if (rows !== this.#known.rows || view !== this.#known.view) this.#known = { rows, view, pixels: new Map() };
    const { pixels } = this.#known;
    /** @param {Pixel | null} pixel */
    const near = (pixel) => pixel && Math.abs(pixel[0]) + Math.abs(pixel[1]) < FAR_PIXELS;
    /** The early steps, then an odd stride, which keeps a zig-zag visible. @param {number} first @param {number} last */
    const between = (first, last) => {
      const stride = 2 * Math.floor((last - first) / (2 * STEPS_IN_FULL)) + 1;
      let [data, stretch] = ["", /** @type {Pixel[]} */ ([])];
      for (let step = first; ; step += step < LONG_STEPS ? 1 / this.pieces : step < STEPS_IN_FULL ? 1 : stride) {
        if (step < last && !pixels.has(step)) pixels.set(step, pixelOf(this.at(step)));
        const pixel = step < last ? (pixels.get(step) ?? null) : pixelOf(this.at(last));
        if (pixel) stretch.push(pixel);
        else [data, stretch] = [data + this.sheet.path(stretch), []];
        if (step >= last || (pixel && !near(pixel))) return data + this.sheet.path(stretch);
      }
    };
    const pixel = pixelOf(now);
    return group(`trail ${this.track.kind}`, [
      path("ahead", ahead ? between(0, rows.reached(Number.POSITIVE_INFINITY)) : ""),
      path("behind", between(0, now.step)),
      path("recent", between(Math.max(0, Math.ceil(now.step) - RECENT_STEPS), now.step)),
      pixel && near(pixel) && circle("", pixel, "0.36em"),
    ]);
  }
}
