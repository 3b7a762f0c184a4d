/**
 * A run on plotly's surface. What moves is SVG over it, seen by the same camera. Whenever plotly does not show
 * the present surface, a sketch on a canvas stands in.
 */
import { find, setAttributes, setText } from "../../runtime/dom.js";
import { show } from "../../runtime/format.js";
import { asFloat } from "../../runtime/program.js";
import { addShape, arrowThrough, clearedContext, pathThrough } from "../plot/svg.js";
import { Trail } from "../run/trail.js";
import { PlotlyScene } from "../scene/plotly-scene.js";
import { framedMesh } from "../surface/bowl-mesh.js";
import { drawBoxAxes } from "../surface/box-axes.js";
import { paintTiles } from "../surface/sketch.js";

/** @typedef {import("../plot/svg.js").Pixel} Pixel */

const RINGS = { sketch: 12, plotly: 24, pointer: 50 };
const PIECES = 8;
const SHORTEST_ARROW_EMS = 1.6;
/** How far above the rim, and beyond the floor, a run is still drawn. */
const OVERHANG = 1.25;
const POINTER_PIXELS = 9;

/** @type {import("../../runtime/board.js").Mount} */
export function walkOnSurface(element, board, options) {
  const { frame, figure, start, minimum, move } = options;
  const scene = new PlotlyScene(element, board, "loss", figure.layout.scene.camera);
  const { camera } = scene;
  const [axes, layer] = [find(element, ".plot-axes"), find(element, ".plot-layer")];
  const lowest = addShape(layer, "circle", { class: "dot best", r: "0.3em" });
  const origin = addShape(layer, "circle", { class: "origin", r: "0.5em" });
  const sheet = {
    layer,
    path: (/** @type {Pixel[]} */ points) => pathThrough(points, camera.size.width, camera.size.height),
  };
  /** @type {Trail[]} */
  const trails = options.tracks.map((/** @type {any} */ track) => new Trail(sheet, board, track, PIECES));
  const main = trails[trails.length - 1];
  const arrow = addShape(layer, "path", { class: "arrow" });
  const startLabel = addShape(
    layer,
    "text",
    { class: "mine", dy: "-1.1em", "text-anchor": "middle" },
    options.startLabel,
  );
  const pointed = addShape(layer, "text", { x: "100%", y: "1em", class: "line-labels" });

  /** @param {number} rings */
  const mesh = (rings) => (frame.skew() === null ? [] : framedMesh(frame.skew(), frame.endless(), rings));
  function projection() {
    const [{ x, y, z }, project] = [figure.layout.scene.aspectratio, camera.projection];
    return (/** @type {number[]} */ [across, along, up]) => ({
      ...project([(across * x) / 2, (along * y) / 2, (up - 0.5) * z]),
      z: up,
    });
  }
  let project = projection();

  /** @param {{w: number, b: number}} line @returns {Pixel | null} */
  function pixelOf({ w, b }) {
    const place = [frame.place[0]({ w, b }), frame.place[1](), frame.place[2]()];
    if (!place.every((share) => share !== null && Math.abs(share) <= OVERHANG)) return null;
    const { x, y } = project(place);
    return [x, y];
  }

  /** The line under the pointer. Seen through the near wall, it is on the far one. @param {MouseEvent} event */
  function lineUnder({ clientX, clientY }) {
    const { left, top } = layer.getBoundingClientRect();
    let [best, found] = [Number.POSITIVE_INFINITY, /** @type {number[] | null} */ (null)];
    for (const vertex of mesh(RINGS.pointer).flat()) {
      const { x, y, depth } = project(vertex);
      const distance = Math.hypot(left + x - clientX, top + y - clientY);
      if (distance < POINTER_PIXELS && distance - 30 * depth < best) [best, found] = [distance - 30 * depth, vertex];
    }
    return found && { w: frame.lineAt[0]({ across: found[0], along: found[1] }), b: frame.lineAt[1]() };
  }
  element.addEventListener("click", (event) => {
    const line = !camera.dragged && lineUnder(event);
    if (line) board.store.set({ [start[0].setting]: line.w, [start[1].setting]: line.b, [main.track.step.setting]: 0 });
  });
  element.addEventListener("pointermove", (event) => {
    const line = !event.buttons && lineUnder(event);
    setText(pointed, line ? `w = ${show(line.w)}, b = ${show(line.b)}, L = ${show(options.loss(line))}` : "");
  });
  element.addEventListener("pointerleave", () => setText(pointed, ""));

  /** Along the surface to where the step lands, or far enough to show its direction. @param {number} em */
  function arrowPath(em) {
    const { now } = main;
    if (!now || options.arrived()) return "";
    /** @param {number} steps */
    const after = (steps) => pixelOf({ w: now.w + steps * move[0](), b: now.b + steps * move[1]() });
    const from = pixelOf(now);
    /** @param {Pixel | null} to */
    const length = (to) => (from && to ? Math.hypot(to[0] - from[0], to[1] - from[1]) : Number.NaN);
    const shortest = (SHORTEST_ARROW_EMS * em * 0.01) / length(after(0.01));
    const steps = Math.max(shortest, options.wholeStep() ? 1 - (now.step % 1) : 0);
    const points = Array.from({ length: 2 * PIECES + 1 }, (_, i) => after((steps * i) / (2 * PIECES)));
    const seen = points.filter((point) => point !== null);
    return seen.length > 1 ? arrowThrough(seen, em) : "";
  }

  function plotlyFigure() {
    const rows = mesh(RINGS.plotly);
    const [x, y, z] = [0, 1, 2].map((axis) => rows.map((row) => row.map((vertex) => vertex[axis])));
    return { ...figure, data: [{ ...figure.data[0], x, y, z }] };
  }

  let drawn = { axes: "", sketch: "", em: 16 };
  return {
    draw(live) {
      const { width, height } = camera.size;
      if (!width) return;
      const [exists, shape] = [frame.skew() !== null, String([frame.skew()?.toFixed(6), frame.endless()])];
      // With no GPU, plotly takes several frames to turn.
      const ready = scene.show(shape, plotlyFigure, live, camera.turning);
      const sight = JSON.stringify([camera.layout, width, height]);
      const ranges = exists && frame.ranges.flat().map((/** @type {any} */ value) => asFloat(value()));
      const now = {
        axes: String([sight, shape, ranges, frame.lean()]),
        sketch: ready ? "" : String([sight, shape, board.root.dataset.theme]),
        em: live ? drawn.em : Number.parseFloat(getComputedStyle(element).fontSize),
      };
      project = projection();
      if (now.axes !== drawn.axes) {
        axes.replaceChildren();
        if (exists) drawBoxAxes(axes, project, frame, "𝐿", now.em, camera.size);
        const rim = frame.endless() ? [] : (mesh(RINGS.plotly).at(-1) ?? []).map(project);
        addShape(axes, "path", { class: "rim", d: sheet.path(rim.map(({ x, y }) => [x, y])) });
      }
      if (now.sketch !== drawn.sketch) {
        const context = clearedContext(find(element, "canvas"), width, height);
        const grid = ready ? [] : mesh(RINGS.sketch).map((row) => row.map(project));
        paintTiles(context, grid, board, figure.data[0].opacity);
      }
      drawn = now;
      for (const trail of trails) trail.draw(pixelOf, options.ahead());
      setAttributes(arrow, { d: arrowPath(now.em) });
      /** @param {import("../../runtime/board.js").Live[]} line @param {boolean} shown @returns {Pixel} */
      const spot = ([w, b], shown) =>
        (exists && shown ? pixelOf({ w: asFloat(w()), b: asFloat(b()) }) : null) ?? [-99, -99];
      const [[x, y], [cx, cy]] = [spot(start, true), spot(minimum, options.lowest())];
      setAttributes(origin, { cx: x, cy: y });
      setAttributes(startLabel, { x, y });
      setAttributes(lowest, { cx, cy });
    },
  };
}
