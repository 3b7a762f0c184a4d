/** A loss in the box of framing.py, as a camera sees it: its axes, its level lines and, on a canvas, its skin. */
import { find } from "../../runtime/dom.js";
import { asFloat } from "../../runtime/program.js";
import { addShape, clearedContext, pathThrough } from "../plot/svg.js";
import { bowlMesh, halfRing } from "./bowl-mesh.js";
import { drawBoxAxes } from "./box-axes.js";

/**
 * @typedef {import("../plot/svg.js").Pixel} Pixel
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

  /** @returns {Shape | null} Null while there is no surface. */
  get shape() {
    const shape = this.frame.shape.map((/** @type {any} */ part) => asFloat(part() ?? Number.NaN));
    return shape.every(Number.isFinite) ? shape : null;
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

  /** @param {boolean} withSkin False while something else shows the surface. */
  draw(withSkin) {
    const { frame, camera, shape } = this;
    const { width, height } = camera.size;
    const ranges = shape && frame.ranges.flat().map((/** @type {any} */ value) => asFloat(value()));
    const form = frame.form?.map((/** @type {any} */ value) => asFloat(value()));
    const sight = JSON.stringify([camera.layout, width, height, shape, form]);
    const now = {
      axes: String([sight, ranges, frame.lean()]),
      skin: withSkin ? sight + this.board.root.dataset.theme : "",
    };
    this.project = this.#projection();
    if (now.axes !== this.#drawn.axes) this.#drawLines(shape);
    if (now.skin !== this.#drawn.skin) this.#paint(withSkin ? this.mesh(form ? RINGS.free : RINGS.bowl) : []);
    this.#drawn = now;
  }

  #projection() {
    const [{ x, y, z }, project] = [this.look.aspect, this.camera.projection];
    return (/** @type {number[]} */ [across, along, up]) =>
      project([(across * x) / 2, (along * y) / 2, (up - 0.5) * z]);
  }

  /** A quadratic of free form takes only its outline from the bowl. @param {Vertex[]} row @returns {Vertex[]} */
  #lifted(row) {
    const { form, place, ranges } = this.frame;
    const reach = form && asFloat(ranges[0][1]()) / 2;
    return form ? row.map(([w, b]) => [w, b, place[2]({ w: w * reach, b: b * reach })]) : row;
  }

  /** @param {Shape | null} shape */
  #drawLines(shape) {
    const svg = find(this.element, ".plot-axes");
    svg.replaceChildren();
    if (!shape) return;
    const levels = drawBoxAxes(svg, this.project, this.frame, this.title, this.camera.size);
    for (const { pixel: up, label } of [...(this.frame.form ? [] : levels), { pixel: 1, label: "" }]) {
      const halves = [-1, 1].map((side) =>
        this.#lifted(halfRing(shape, side * Math.sqrt(Math.max(0, up)), RING_PIECES)).map(this.project),
      );
      const d = halves.map((half) => this.path(half.map(({ x, y }) => [x, y]))).join("");
      addShape(svg, "path", { class: label ? "ring" : "ring rim", d });
      const { x, y } = halves[1][Math.round(0.68 * RING_PIECES)];
      if (label && up > 0.03) addShape(svg, "text", { x, y, dy: "0.35em", class: "level-value" }, label);
    }
  }

  /** Tiles of one shade that face the same way are filled together, and so have no seams. @param {Vertex[][]} mesh */
  #paint(mesh) {
    const seen = mesh.map((row) => row.map(this.project));
    /** @type {Map<number, {outline: Path2D, shade: number}>} */
    const bands = new Map();
    for (let i = 1; i < seen.length; i++) {
      for (let j = 1; j < seen[i].length; j++) {
        const [p, q, r, s] = [seen[i - 1][j - 1], seen[i - 1][j], seen[i][j], seen[i][j - 1]];
        const shade = Math.round((SHADES * (mesh[i - 1][j - 1][2] + mesh[i][j][2])) / 2);
        const fromBelow = (r.x - p.x) * (s.y - q.y) < (r.y - p.y) * (s.x - q.x);
        const order = shade + (fromBelow ? 2 * SHADES : 0);
        const band = bands.get(order) ?? { outline: new Path2D(), shade: shade / SHADES };
        bands.set(order, band);
        band.outline.moveTo(s.x, s.y);
        for (const { x, y } of [p, q, r]) band.outline.lineTo(x, y);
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
