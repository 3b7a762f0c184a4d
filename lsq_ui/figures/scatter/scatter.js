/** The draggable samples, with lines through them, residual squares and the centroid. */
import { valueAt } from "../../runtime/axis.js";
import { find, setAttributes, setText, setVisible } from "../../runtime/dom.js";
import { brief, show, showExactly } from "../../runtime/format.js";
import { asExact, asFloat, isNumber } from "../../runtime/program.js";
import { compare, roundTo } from "../../runtime/ratio.js";
import { MAX_DRAGGED_POINTS } from "../../runtime/supplied.js";
import { valuesOf } from "../controls/controls.js";
import { Plot } from "../plot/plot.js";
import { pool } from "../plot/svg.js";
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
  #squares = this.shape("g", "squares");
  #areas = this.shape("g", "areas");
  #sticks = this.shape("path", "sticks");
  #lines = this.shape("g", "lines");
  #labels = this.shape("g", "line-labels");
  #centroid = this.shape("path", "centroid");
  #centroidLabel = this.shape("text", "centroid-label");
  #hint = this.shape("text", "hint");
  #ring = this.shape("circle", "ring");
  #question = this.shape("path", "guess");
  #answer = this.shape("text", "guess-label");
  #logs = this.board.store.data.logs;
  #gliding = 0;

  /** @param {HTMLElement} element @param {import("../../runtime/board.js").Board} board @param {any} given */
  constructor(element, board, given) {
    super(find(element, ".plot"), board);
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
        end: () => store.commit(),
      });
    this.remark = find(element, ".plot-remark");
    this.#centroidLabel.textContent = board.text("plot.centroid");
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
    this.#drawResiduals(marks.dense ? null : measured, given.squares());
    this.#drawLines(drawn);
    const ringed = this.board.store.points[asFloat(given.ringed()) - 1];
    setVisible(this.#ring, ringed);
    // In a crowd, a wide ring would hold several.
    const radius = (this.board.store.m > MOST_WITH_CENTROID_LABEL ? 0.6 : 1.2) * this.em;
    if (ringed) setAttributes(this.#ring, { cx: this.x.pixel(ringed.x), cy: this.y.pixel(ringed.y), r: radius });
    for (const [line, place] of this.movers) place(drawn.find((each) => each.line === line)?.at);
    this.#drawCentroid(given.centroid);
    const last = marks.placed.at(-1);
    setText(this.#hint, last ? given.hint() : "");
    if (last && given.hint()) setAttributes(this.#hint, { x: last.x - 0.6 * this.em, y: last.y - 0.8 * this.em });
    this.#ask(given.askAt(), solid[0]?.line);
  }

  /** @param {any} line @returns {Drawn} */
  #inPixels(line) {
    /** @param {number} part */
    const pixelAt = (part) => {
      const x = valueAt(this.x.range, part);
      const y = line.curve ? line.curve({ x }) : heightOf(line, x);
      const pixel = isNumber(y) ? this.y.pixel(y) : Number.NaN;
      return line.curve ? Math.min(this.height + CURVE_MARGIN, Math.max(-CURVE_MARGIN, pixel)) : pixel;
    };
    const pieces = line.curve ? CURVE_PIECES : 1;
    const stops = Array.from({ length: pieces + 1 }, (_, i) => (i * this.width) / pieces);
    const heights = stops.map((_, i) => pixelAt(i / pieces));
    /** @param {number} x */
    const at = (x) => {
      const along = (pieces * x) / this.width;
      const i = Math.min(pieces - 1, Math.max(0, Math.floor(along)));
      return heights[i] + (heights[i + 1] - heights[i]) * (along - i);
    };
    return { line, at, stops };
  }

  /** @param {((x: number) => number) | null} lineAt @param {boolean} squares */
  #drawResiduals(lineAt, squares) {
    const far = 3 * this.height;
    const spans = lineAt
      ? this.marks.placed.map(({ x, y, held }) => ({
          x,
          y,
          held,
          gap: Math.min(far, Math.max(-far, lineAt(x) - y || 0)),
        }))
      : [];
    setAttributes(this.#sticks, { d: spans.map(({ x, y, gap }) => `M${x} ${y}v${gap}`).join("") });
    const rising = lineAt ? lineAt(this.width) < lineAt(0) : false;
    const named = squares && spans.length <= MOST_WITH_AREAS;
    const areas = pool(this.#areas, "text", named ? spans.length : 0);
    for (const [i, square] of pool(this.#squares, "rect", squares ? spans.length : 0).entries()) {
      const { x, y, held, gap } = spans[i];
      const side = held ? 0 : Math.abs(gap);
      // On this side of its stick, a square never crosses the line.
      const left = gap > 0 === rising ? x - side : x;
      setAttributes(square, { x: left, y: Math.min(y, y + gap), width: side, height: side });
      if (!named) continue;
      // From pixels, the last bits are noise.
      const area = brief(Number((((side / this.height) * this.y.range.span) ** 2).toPrecision(9)));
      setText(areas[i], side < far && side > this.em * (0.9 + 0.45 * area.length) ? area : "");
      setAttributes(areas[i], { x: left + side / 2, y: y + gap / 2, dy: "0.35em" });
    }
  }

  /** @param {Drawn[]} drawn */
  #drawLines(drawn) {
    const labels = pool(this.#labels, "text", drawn.length);
    const obstacles = this.marks.dense ? [] : this.marks.placed;
    const placeLabel = labelPlacer(
      this,
      obstacles,
      drawn.map(({ at }) => at),
    );
    for (const [i, path] of pool(this.#lines, "path", drawn.length).entries()) {
      const { line, at, stops } = drawn[i];
      const points = stops.map((x) => /** @type {[number, number]} */ ([x, at(x)]));
      setAttributes(path, { class: line.kind, d: this.path(points) });
      const spot = line.label() ? placeLabel(line.label(), at) : undefined;
      setText(labels[i], spot ? line.label() : "");
      if (spot) setAttributes(labels[i], { class: line.kind, ...spot });
    }
  }

  /** @param {Record<string, import("../../runtime/board.js").Live>} centroid */
  #drawCentroid(centroid) {
    setVisible(this.#centroid, centroid.when());
    const named = centroid.when() && this.board.store.m <= MOST_WITH_CENTROID_LABEL;
    setVisible(this.#centroidLabel, named);
    if (!centroid.when()) return;
    const [x, y, arm] = [this.x.pixel(centroid.x()), this.y.pixel(centroid.y()), 0.42 * this.em];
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

  /** Marks an x, with a line's prediction once there is a line. @param {any} asked @param {any} line */
  #ask(asked, line) {
    for (const shape of [this.#question, this.#answer]) setVisible(shape, isNumber(asked));
    const x = isNumber(asked) ? asExact(asked) : null;
    const y = x && line && (line.curve ? line.curve({ x }) : heightOf(line, x));
    const height = isNumber(y) ? asExact(y) : this.y.range.low;
    this.asker?.place(x && this.given.testing() ? { x, y: height } : null);
    if (!x) return;
    // An x beyond the axes keeps its label in sight.
    const across = Math.min(this.width, Math.max(0, this.x.pixel(x)));
    const side = across < this.width / 2 ? -1 : 1;
    setAttributes(this.#question, { d: `M${this.x.pixel(x)} 0V${this.height}` });
    setAttributes(this.#answer, {
      x: across - 0.5 * side * this.em,
      y: 1.3 * this.em,
      "text-anchor": side > 0 ? "end" : "start",
    });
    setText(this.#answer, `f(${showExactly(x)}) = ${isNumber(y) ? show(y) : "?"}`);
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
      !movable && board.text("plot.thinned", { shown: MAX_DRAGGED_POINTS, count: m }),
    ];
    setText(this.remark, remarks.filter(Boolean).join(" "));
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
