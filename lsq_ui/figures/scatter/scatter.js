/** The draggable samples, with lines through them, residual squares and the centroid. */
import { valueAt } from "../../runtime/axis.js";
import { find, setText } from "../../runtime/dom.js";
import { brief, show, showExactly } from "../../runtime/format.js";
import { asExact, asFloat, isNumber } from "../../runtime/program.js";
import { compare, roundTo } from "../../runtime/ratio.js";
import { valuesOf } from "../controls/controls.js";
import { Plot } from "../plot/plot.js";
import { circle, clamp, group, path, rect, text } from "../plot/svg.js";
import { heightOf, lineHandles } from "./line-handles.js";
import { labelPlacer } from "./line-labels.js";
import { SampleMarks } from "./sample-marks.js";

/** @typedef {{line: any, at: (x: number) => number, stops: number[]}} Drawn  A line or a curve, in pixels. */

/** Among more samples than this, the word would be covered. */
const MOST_WITH_CENTROID_LABEL = 25;
const MOST_WITH_AREAS = 12;
const CURVE_PIECES = 80;
/** A curve that is never cut keeps its number of pieces, which it needs to glide. */
const CURVE_MARGIN = 900;
const GLIDE_MS = 800;

/** @param {import("../../runtime/board.js").Board} board @returns {[string, string]} */
export function axisTitles(board) {
  const { data } = board.store;
  const [x, y] = ["x", "y"].map((axis) =>
    data.story && data.x.length === 1 ? board.text(`plot.story_${axis}`) : axis,
  );
  return [data.names[data.shown] || x, data.names.at(-1) || y];
}

class Scatter extends Plot {
  #logs = this.board.store.data.logs;
  #gliding = 0;

  /** @param {HTMLElement} element @param {import("../../runtime/board.js").Board} board @param {any} given */
  constructor(element, board, given) {
    super(element, board);
    this.given = given;
    const { store } = board;
    const onGrab = () => store.set(valuesOf(given.holds), { live: true });
    const { fixedCount, still } = given;
    const marks = new SampleMarks(this, board, { fixedCount, still, onGrab, holdOut: given.testing });
    this.marks = marks;
    /** @type {Map<unknown, ReturnType<typeof lineHandles>>} */
    this.movers = new Map(
      given.lines.flatMap((/** @type {any} */ line) => (line.moves ? [[line, lineHandles(this, line)]] : [])),
    );
    this.asker =
      given.asks &&
      this.handles.add("best asker", board.text("plot.asker"), {
        horizontal: true,
        move: ({ x }) => store.set({ [given.asks.setting]: x }, { live: true }),
      });
    this.remark = find(element, ".plot-remark");
    this.actions = {
      add: { run: () => marks.add(this.#freeSpot()), enabled: () => store.canAdd },
      remove: { run: () => marks.removeSelected(), enabled: () => store.m && store.movable },
      frame: { run: () => store.set({ axes: null }) },
    };
  }

  draw() {
    const { given, marks } = this;
    this.#describe();
    this.#glideToOtherScale();
    if (!this.prepare(this.board.store.window, ...axisTitles(this.board))) return;
    marks.place();
    /** @type {Drawn[]} */
    const drawn = given.lines
      .filter((/** @type {any} */ line) => line.when() && (line.curve || (isNumber(line.w()) && isNumber(line.b()))))
      .map((/** @type {any} */ line) => this.#inPixels(line));
    const solid = drawn.filter(({ line }) => line.kind !== "ghost");
    const measured = given.residuals() ? (solid.at(-1)?.at ?? null) : null;
    marks.paint(measured);
    for (const [line, place] of this.movers) place(drawn.find((each) => each.line === line)?.at);
    const { points, m } = this.board.store;
    const [ringed, last, { em }] = [points[asFloat(given.ringed()) - 1], marks.placed.at(-1), this];
    // In a crowd, a wide ring would hold several.
    const radius = (m > MOST_WITH_CENTROID_LABEL ? 0.6 : 1.2) * em;
    this.show([
      group("", measured && !marks.dense ? this.#residuals(measured, given.squares()) : []),
      ...this.#labelledLines(drawn),
      group("", given.centroid.when() ? this.#centroid(given.centroid) : []),
      last && given.hint() && text("hint", last.x - 0.6 * em, last.y - 0.8 * em, given.hint(), "end"),
      ringed && circle("ring", [this.x.pixel(ringed.x), this.y.pixel(ringed.y)], radius),
      ...this.#ask(given.askAt(), solid[0]?.line),
    ]);
  }

  /** @param {any} line @returns {Drawn} */
  #inPixels(line) {
    /** @param {number} part */
    const pixelAt = (part) => {
      const y = heightOf(line, valueAt(this.x.range, part));
      const pixel = isNumber(y) ? this.y.pixel(y) : Number.NaN;
      return line.curve ? clamp(pixel, -CURVE_MARGIN, this.height + CURVE_MARGIN) : pixel;
    };
    const pieces = line.curve ? CURVE_PIECES : 1;
    const stops = Array.from({ length: pieces + 1 }, (_, i) => (i * this.width) / pieces);
    const heights = stops.map((_, i) => pixelAt(i / pieces));
    /** @param {number} x */
    const at = (x) => {
      const along = (pieces * x) / this.width;
      const i = clamp(Math.floor(along), 0, pieces - 1);
      return heights[i] + (heights[i + 1] - heights[i]) * (along - i);
    };
    return { line, at, stops };
  }

  /** @param {(x: number) => number} lineAt @param {boolean} withSquares */
  #residuals(lineAt, withSquares) {
    const [far, rising] = [3 * this.height, lineAt(this.width) < lineAt(0)];
    const spans = this.marks.placed.map(({ x, y, held }) => {
      const gap = clamp(lineAt(x) - y || 0, -far, far);
      const side = held ? 0 : Math.abs(gap);
      // On this side of its stick, a square never crosses the line. It changes sides only to stay in sight.
      const [clear, other] = gap > 0 === rising ? [x - side, x] : [x, x - side];
      const cut = (/** @type {number} */ left) => Math.max(0, -left, left + side - this.width);
      return { x, y, gap, side, left: cut(clear) > side / 4 && !cut(other) ? other : clear };
    });
    const squares = withSquares ? spans : [];
    const areas = (spans.length > MOST_WITH_AREAS ? [] : squares).map(({ y, gap, side, left }) => {
      // From pixels, the last bits are noise.
      const area = brief(Number((((side / this.height) * this.y.range.span) ** 2).toPrecision(9)));
      const fits = side < far && side > this.em * (0.9 + 0.45 * area.length);
      return fits && text("area", left + side / 2, y + gap / 2 + 0.3 * this.em, area);
    });
    const outlines = squares.map(({ y, gap, side, left }) => rect(left, Math.min(y, y + gap), side, side));
    const sticks = spans.map(({ x, y, gap }) => `M${x} ${y}v${gap}`).join("");
    return [group("squares", outlines), group("", areas), path("sticks", sticks)];
  }

  /** @param {Drawn[]} drawn */
  #labelledLines(drawn) {
    const placeLabel = labelPlacer(this, this.marks.dense ? [] : this.marks.placed, drawn);
    const lines = drawn.map(({ line, at, stops }) => path(line.kind, this.path(stops.map((x) => [x, at(x)]))));
    const labels = drawn.map(({ line, at }) => {
      const spot = line.label() && placeLabel(line.label(), at);
      return spot && text(line.kind, spot.x, spot.y, line.label(), "end");
    });
    return [group("lines", lines), group("line-labels", labels)];
  }

  /** @param {Record<string, import("../../runtime/board.js").Live>} centroid */
  #centroid(centroid) {
    const { em, board } = this;
    const [x, y, arm] = [this.x.pixel(centroid.x()), this.y.pixel(centroid.y()), 0.42 * em];
    const diamond = path("centroid", `M${x - arm} ${y}L${x} ${y - arm}L${x + arm} ${y}L${x} ${y + arm}Z`);
    if (board.store.m > MOST_WITH_CENTROID_LABEL) return [diamond];
    /** @param {number} rise In ems. */
    const free = (rise) =>
      this.marks.placed.every((at) => Math.abs(at.x - x) > 1.8 * em || Math.abs(at.y - y + rise * em) > 0.7 * em);
    const rise = [-1.1, 1.1].find(free) ?? -1.1;
    return [diamond, text("centroid-label", x, y + (0.25 - rise) * em, board.text("plot.centroid"))];
  }

  /** Marks an x, with a line's prediction once there is a line. @param {any} asked @param {any} line */
  #ask(asked, line) {
    const x = isNumber(asked) ? asExact(asked) : null;
    const y = x && line && heightOf(line, x);
    this.asker?.place(x && this.given.testing() ? { x, y: isNumber(y) ? asExact(y) : this.y.range.low } : null);
    if (!x) return [];
    // An x beyond the axes keeps its label in sight.
    const across = clamp(this.x.pixel(x), 0, this.width);
    const side = across < this.width / 2 ? -1 : 1;
    const answer = `f(${showExactly(x)}) = ${isNumber(y) ? show(y) : "?"}`;
    return [
      path("guess", `M${this.x.pixel(x)} 0V${this.height}`),
      text("guess-label", across - 0.5 * side * this.em, 1.3 * this.em, answer, side > 0 ? "end" : "start"),
    ];
  }

  #glideToOtherScale() {
    const { logs } = this.board.store.data;
    if (logs === this.#logs) return;
    this.#logs = logs;
    clearTimeout(this.#gliding);
    this.element.dataset.gliding = "";
    this.#gliding = setTimeout(() => delete this.element.dataset.gliding, GLIDE_MS);
  }

  #describe() {
    const { board } = this;
    const { data, movable, m } = board.store;
    const { x, names, shown } = data;
    const remarks = [
      x.length > 1 && board.text("plot.one_feature", { name: names[shown] || `x${shown + 1}`, count: x.length }),
      !movable && board.text("plot.thinned", { count: m }),
    ];
    setText(this.remark, remarks.filter(Boolean).join(" "));
    const advice = x.length > 1 ? "plot.type_to_add" : "plot.click_to_add";
    if (!m && !this.given.fixedCount) setText(find(this.element, ".plot-note span"), board.text(advice));
  }

  /** A tidy place for a point added without a pointer. */
  #freeSpot() {
    /** @param {import("../../runtime/axis.js").Axis} axis @param {number} part */
    const tidy = (axis, part) => roundTo(valueAt(axis.range, part), axis.grid);
    const spots = [0.5, 0.35, 0.65, 0.2, 0.8].flatMap((up) =>
      [0.85, 0.65, 0.5, 0.35, 0.15].map((across) => ({ x: tidy(this.x, across), y: tidy(this.y, up) })),
    );
    const { points } = this.board.store;
    return spots.find((spot) => points.every(({ x, y }) => compare(x, spot.x) || compare(y, spot.y))) ?? spots[0];
  }
}

/** @type {import("../../runtime/board.js").Mount} */
export const mount = (element, board, options) => new Scatter(element, board, options);
