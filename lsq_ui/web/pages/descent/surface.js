/** The loss surface with the path on it: plotly's at rest, and a sketch until that is ready or without WebGL. */
import { bowlMesh, boxOf, intoSketch } from "../../draw/bowl-mesh.js";
import { PlotlyScene } from "../../draw/plotly.js";
import { Sketch } from "../../draw/sketch.js";
import { colour } from "../../draw/svg.js";
import { height, swappedBowl } from "../../generated/bowl.js";
import { find } from "../../shell/dom.js";
import { iterateAt, stepsToDraw } from "./run.js";

/**
 * @typedef {import("./run.js").Runs} Runs
 * @typedef {import("../../model/descent.js").Run} Run
 * @typedef {import("../../draw/sketch.js").Vertex} Vertex
 */

/** The rim, as a multiple of the start's height above the bottom. */
const RIM = 1.4;
/** How far the valley runs each way, as a multiple of the distance from the start to the minimum. */
const LENGTH = 1.3;
/** A long step is drawn in pieces, so that it lies on the surface instead of cutting through the air. */
const [LONG_STEPS, PIECES] = [40, 6];

/**
 * The stretch of valley that descent walks along. It is cut open at both ends, so that the path can be seen.
 * @param {Run["bowl"]} bowl @param {number} rim @param {Run["target"]} target @param {Run["target"]} start
 * @param {number} fineness @returns {number[][][]} Rows of [w, b].
 */
function valleyMesh(bowl, rim, target, start, fineness) {
  const reach = LENGTH * Math.hypot(target.w - start.w, target.b - start.b) || 1;
  const swapped = swappedBowl(bowl);
  if (!(swapped.m > bowl.m)) return bowlMesh(bowl, rim, target.w - reach, target.w + reach, fineness);
  return bowlMesh(swapped, rim, target.b - reach, target.b + reach, fineness).map((row) => row.map(([b, w]) => [w, b]));
}

/** The surface and what lies on it, in units of the loss being descended. @param {Runs} runs @param {number} position @param {boolean} ahead @param {number} fineness */
function geometry({ main, rival, start }, position, ahead, fineness) {
  const { bowl, scale, target } = main;
  const rise = Math.max(height(bowl, 1, start.w, start.b) - bowl.least, 0.1 * bowl.least) || 1;
  const rim = bowl.least + RIM * rise;
  /** @param {number} w @param {number} b @returns {Vertex} */
  const lifted = (w, b) => [w, b, height(bowl, scale, w, b)];
  /** @param {Vertex} vertex */
  const inside = (vertex) => vertex[2] <= scale * rim;
  /** @param {Run | null} run */
  const trail = (run) => {
    if (!run) return [];
    const steps = stepsToDraw(Math.min(run.path.length - 1, ahead ? Number.POSITIVE_INFINITY : Math.floor(position)));
    const positions = steps.flatMap((step, i) =>
      step < LONG_STEPS && i + 1 < steps.length ? Array.from({ length: PIECES }, (_, k) => step + k / PIECES) : step,
    );
    const vertices = positions.map((at) => iterateAt(run, at)).map(({ w, b }) => lifted(w, b));
    const gone = vertices.findIndex((vertex) => !inside(vertex));
    return gone < 0 ? vertices : vertices.slice(0, gone);
  };
  const now = iterateAt(main, position);
  return {
    mesh: valleyMesh(bowl, rim, target, start, fineness).map((row) => row.map(([w, b]) => lifted(w, b))),
    /** In the order of the figure's traces. */
    marks: [
      { points: trail(rival), colour: "rival" },
      { points: trail(main), colour: "mine" },
      { points: [lifted(target.w, target.b)], colour: "ink" },
      { points: [lifted(now.w, now.b)].filter(inside), colour: "mine" },
    ],
  };
}

/** @param {HTMLElement} panel @param {import("../../shell/lab.js").Lab} lab */
export function lossSurface(panel, lab) {
  const scene = new PlotlyScene(find(panel, ".scene"), lab, "descent");
  const sketch = new Sketch(find(panel, ".sketch"), lab);

  /** @param {Runs | null} runs @param {number} position */
  function figure(runs, position) {
    const {
      data: [surface, ...traces],
      layout,
    } = structuredClone(lab.values.figure);
    const { mesh, marks } = runs ? geometry(runs, position, lab.settings.ahead, 28) : { mesh: [], marks: [] };
    const [x, y, z] = [0, 1, 2].map((axis) => mesh.map((row) => row.map((vertex) => vertex[axis])));
    const colorscale = [
      [0, colour("surface-low")],
      [1, colour("surface-high")],
    ];
    const data = marks.map(({ points, colour: name }, i) => {
      const [x, y, z] = [0, 1, 2].map((axis) => points.map((vertex) => vertex[axis]));
      const trace = traces[i];
      return {
        ...trace,
        x,
        y,
        z,
        line: { ...trace.line, color: colour(name) },
        marker: { ...trace.marker, color: colour(name) },
      };
    });
    for (const [axis, name] of [
      ["xaxis", "w"],
      ["yaxis", "b"],
    ])
      layout.scene[axis].title.font = { color: colour(name) };
    const [bottom, top] = [Math.min(...z.flat()), Math.max(...z.flat())];
    Object.assign(surface.contours.z, {
      color: colour("surface-mesh"),
      start: bottom + (top - bottom) / 100,
      end: top,
      size: (top - bottom) / 9,
    });
    return { data: [{ ...surface, x, y, z, colorscale }, ...data], layout };
  }

  /** @param {Runs | null} runs @param {number} position @param {boolean} live */
  return (runs, position, live) => {
    scene.show(live ? null : () => figure(runs, position));
    if (scene.ready || !sketch.visible) return;
    if (!runs) return sketch.draw(null);
    const { mesh, marks } = geometry(runs, position, lab.settings.ahead, 12);
    const place = intoSketch(boxOf(mesh));
    sketch.draw({
      mesh: mesh.map((row) => row.map(place)),
      marks: marks.filter(({ points }) => points.length).map((mark) => ({ ...mark, points: mark.points.map(place) })),
      titles: ["w", "b", "L"],
    });
  };
}
