/** A loss in the box of framing.py, as a camera sees it: its axes, its level lines and, on a canvas, its skin. */
import { find } from "../../runtime/dom.js";
import { asFloat } from "../../runtime/program.js";
import { clearedContext, drawShapes, group, path, pathThrough, text } from "../plot/svg.js";
import { bowlMesh, halfRing } from "./bowl-mesh.js";
import { boxAxes } from "./box-axes.js";

/**
 * @typedef {import("../plot/svg.js").Pixel} Pixel
 * @typedef {import("../plot/svg.js").Shapes} Shapes
 * @typedef {import("./bowl-mesh.js").Vertex} Vertex
 * @typedef {import("./bowl-mesh.js").Shape} Shape
 */

const RINGS = { bowl: 16, free: 28 };
const RING_PIECES = 36;
const SHADES = 48;
/** How far above the rim, and beyond the floor, a mark is still drawn. */
const OVERHANG = 1.25;

/** @type {(hex: string) => number[]} */
const channels = (hex) => [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));

export class Box {
  /** @type {Shape | null} Null while there is no surface. */ shape = null;
  /** Changes whenever a place on the surface would move. */ view = "";
  /** The same, but for the values on the axes. */ #outline = "";
  #values = group("", []);
  #drawn = { axes: "", skin: "" };

  /**
   * @param {HTMLElement} element @param {import("../../runtime/board.js").Board} board
   * @param {import("../scene/camera.js").Camera} camera @param {any} options With a `frame`, a `look` and a `title`.
   */
  constructor(element, board, camera, { frame, look, title }) {
    this.element = element;
    this.board = board;
    this.camera = camera;
    this.frame = frame;
    this.look = look;
    this.title = title;
    this.layer = find(element, ".plot-layer");
    this.project = this.#projection();
  }

  /** Call this first when drawing. */
  follow() {
    const { frame, camera } = this;
    /** @param {(() => any)[]} values */
    const floats = (values = []) => values.map((value) => asFloat(value() ?? Number.NaN));
    const shape = /** @type {Shape} */ (floats(frame.shape));
    this.shape = shape.every(Number.isFinite) ? shape : null;
    this.project = this.#projection();
    this.#outline = JSON.stringify([camera.layout, camera.size, shape, floats(frame.form)]);
    this.view = String([this.#outline, this.shape && floats(frame.ranges.flat()), frame.lean()]);
  }

  /** @param {number} rings */
  mesh(rings) {
    return this.shape ? bowlMesh(this.shape, rings).map((row) => this.#lifted(row)) : [];
  }

  /** @param {Pixel[]} points */
  path(points) {
    return pathThrough(points, this.camera.size.width, this.camera.size.height);
  }

  /** Where a line is on the surface. @param {{w: number, b: number}} line @returns {Pixel | null} */
  pixelOf({ w, b }, overhang = OVERHANG) {
    const place = [this.frame.place[0]({ w, b }), this.frame.place[1](), this.frame.place[2]()];
    if (!place.every((share) => share !== null && Math.abs(share) <= overhang)) return null;
    const { x, y } = this.project(place);
    return [x, y];
  }

  /** @param {(() => any)[]} line Its w and its b. */
  pixelOfLive(line, overhang = OVERHANG) {
    const [w, b] = line.map((value) => value());
    return this.shape && w !== null && b !== null ? this.pixelOf({ w: asFloat(w), b: asFloat(b) }, overhang) : null;
  }

  /**
   * @param {boolean} withSkin False while something else shows the surface.
   * @param {Shapes} marks @param {Shapes} [beneath] What the level lines' values may cover.
   */
  show(withSkin, marks, beneath = []) {
    const { frame, shape } = this;
    const now = { axes: this.view, skin: withSkin ? this.#outline + this.board.root.dataset.theme : "" };
    if (now.axes !== this.#drawn.axes) this.#drawLines(shape);
    if (now.skin !== this.#drawn.skin) this.#paint(withSkin ? this.mesh(frame.form ? RINGS.free : RINGS.bowl) : []);
    this.#drawn = now;
    drawShapes(this.layer, [...beneath, this.#values, ...marks]);
  }

  #projection() {
    const [{ x, y, z }, project] = [this.look.aspect, this.camera.projection];
    return (/** @type {number[]} */ at) => project((at[0] * x) / 2, (at[1] * y) / 2, (at[2] - 0.5) * z);
  }

  /** A quadratic of free form takes only its outline from the bowl. @param {Vertex[]} row @returns {Vertex[]} */
  #lifted(row) {
    const { form, place, ranges } = this.frame;
    const reach = form && asFloat(ranges[0][1]()) / 2;
    return form ? row.map(([w, b]) => [w, b, place[2]({ w: w * reach, b: b * reach })]) : row;
  }

  /** @param {Shape | null} shape */
  #drawLines(shape) {
    const [{ size }, picture] = [this.camera, find(this.element, ".plot-axes")];
    this.#values = group("", []);
    if (!shape) return drawShapes(picture, []);
    const { axes, levels } = boxAxes(this.project, this.frame, this.title, size);
    const rings = [...(this.frame.form ? [] : levels), { pixel: 1, label: "" }].map(({ pixel: up, label }) => {
      const halves = [-1, 1].map((side) =>
        this.#lifted(halfRing(shape, side * Math.sqrt(Math.max(0, up)), RING_PIECES)).map(this.project),
      );
      const outline = halves.map((half) => this.path(half.map(({ x, y }) => [x, y]))).join("");
      const { x, y } = halves[1][Math.round(0.68 * RING_PIECES)];
      const value = label && up > 0.03 && text("level-value", x, y + 0.273 * size.em, label);
      return { line: path(label ? "ring" : "ring rim", outline), value };
    });
    drawShapes(picture, [...axes, ...rings.map(({ line }) => line)]);
    this.#values = group(
      "",
      rings.map(({ value }) => value),
    );
  }

  /** Tiles of one shade that face the same way are filled together, and so have no seams. @param {Vertex[][]} mesh */
  #paint(mesh) {
    const seen = mesh.map((row) => row.map(this.project));
    /** @type {Map<number, {outline: Path2D, shade: number}>} */
    const bands = new Map();
    for (let i = 1; i < seen.length; i++) {
      const [near, far] = [seen[i - 1], seen[i]];
      const tiles = near.slice(1).map((q, j) => {
        const shade = Math.round((SHADES * (mesh[i - 1][j][2] + mesh[i][j + 1][2])) / 2);
        const fromBelow = (far[j + 1].x - near[j].x) * (far[j].y - q.y) < (far[j + 1].y - near[j].y) * (far[j].x - q.x);
        return { shade, order: shade + (fromBelow ? 2 * SHADES : 0) };
      });
      // Like tiles in a row make one strip, which has half the edges to fill.
      for (let [first, end] = [0, 1]; end <= tiles.length; end++) {
        const { shade, order } = tiles[first];
        if (tiles[end]?.order === order) continue;
        const band = bands.get(order) ?? { outline: new Path2D(), shade: shade / SHADES };
        bands.set(order, band);
        band.outline.moveTo(far[first].x, far[first].y);
        for (let j = first; j <= end; j++) band.outline.lineTo(near[j].x, near[j].y);
        for (let j = end; j > first; j--) band.outline.lineTo(far[j].x, far[j].y);
        first = end;
      }
    }
    const context = clearedContext(find(this.element, "canvas"), this.camera.size.width, this.camera.size.height);
    const [low, high] = ["surface-low", "surface-high"].map((name) => channels(this.board.colour(name)));
    context.globalAlpha = this.look.opacity;
    for (const [, { outline, shade }] of [...bands].sort(([one], [other]) => one - other)) {
      context.fillStyle = `rgb(${low.map((channel, i) => Math.round(channel + (high[i] - channel) * shade))})`;
      context.fill(outline);
    }
  }
}
