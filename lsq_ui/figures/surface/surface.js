/** A loss as a surface, with lines as dots on it. */
import { asFloat } from "../../runtime/program.js";
import { bowlOf, height, valleyFloor } from "../contours/bowl.js";
import { bowlMesh, boxOf, intoSketch } from "./bowl-mesh.js";
import { Sketch } from "./sketch.js";

/** @typedef {import("./sketch.js").Vertex} Vertex */

const TILES = 14;
/** Without a dot above it, the rim is where each residual is this share of the plot's height. */
const RIM_RESIDUAL = 0.2;

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, options) {
  const { reach, rim, titles } = options;
  const sketch = new Sketch(element, board);
  /** @type {(w: number, b: number) => Vertex} */
  const lifted = (w, b) => [w, b, asFloat(options.height({ w, b }) ?? 0)];

  /** @param {Vertex[]} dots @returns {{mesh: Vertex[][], box: import("./bowl-mesh.js").Box, valley?: Vertex[]} | null} */
  function shape(dots) {
    const bowl = options.bowl && bowlOf(options.bowl);
    /** @type {[number, number]} */
    const side = [-reach, reach];
    if (!options.bowl) {
      const ticks = Array.from({ length: TILES + 1 }, (_, i) => reach * ((2 * i) / TILES - 1));
      const mesh = ticks.map((w) => ticks.map((b) => lifted(w, b)));
      const [low, high] = boxOf(mesh)[2];
      // A gentle surface stays gentle instead of being stretched to fill the box.
      const half = Math.max(1.5 * reach, (high - low) / 2);
      return { mesh, box: [side, side, [(low + high) / 2 - half, (low + high) / 2 + half]] };
    }
    if (!bowl) return null;
    const { x, y } = board.store.window;
    const ends = rim ? side : [-2.2, 2.2].map((part) => bowl.bestW + (part * y.span) / x.span);
    const valley = bowl.spread
      ? undefined
      : ends.map((w) => /** @type {Vertex} */ ([w, valleyFloor(bowl, w), bowl.least]));
    if (rim) return { mesh: bowlMesh(bowl, rim, -reach, reach, TILES), box: [side, side, [bowl.least, rim]], valley };
    const rises = dots.map(([w, b]) => 1.3 * (height(bowl, w, b) - bowl.least));
    const level = bowl.least + Math.max(bowl.m * (RIM_RESIDUAL * y.span) ** 2, ...rises);
    const across = [...ends, ...dots.map(([w]) => w)];
    const mesh = bowlMesh(bowl, level, Math.min(...across), Math.max(...across), TILES);
    return mesh.length ? { mesh, box: boxOf(mesh), valley } : null;
  }

  /** @type {unknown[]} */
  let drawn = [];

  return {
    draw(live) {
      if (!sketch.visible) return;
      const lines = options.dots.filter((/** @type {any} */ dot) => dot.when() && dot.w() && dot.b());
      /** @type {Vertex[]} */
      const dots = lines.map((/** @type {any} */ dot) => lifted(asFloat(dot.w()), asFloat(dot.b())));
      const surface = shape(dots);
      const now = [dots, surface?.mesh].flat(3);
      if (live && now.every((part, i) => part === drawn[i])) return;
      drawn = now;
      if (!surface) return sketch.draw(null);
      const place = intoSketch(surface.box);
      const marks = dots.map((dot, i) => ({ points: [dot], colour: lines[i].kind === "best" ? "ink" : lines[i].kind }));
      if (surface.valley) marks.unshift({ points: surface.valley, colour: "ink" });
      const placed = marks.map((mark) => ({ ...mark, points: mark.points.map(place) }));
      sketch.draw({ mesh: surface.mesh.map((row) => row.map(place)), marks: placed, titles });
    },
    actions: { turn: { run: () => sketch.turnOnce() } },
  };
}
