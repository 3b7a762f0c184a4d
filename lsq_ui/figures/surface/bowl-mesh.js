/** The loss surface up to one contour, as a mesh in (w, b, E) for plotly or for a sketch. */
import { height, slices } from "../contours/bowl.js";

/**
 * @typedef {import("./sketch.js").Vertex} Vertex
 * @typedef {[number, number][]} Box  The least and the greatest w, b and E.
 */

/**
 * @param {import("../contours/bowl.js").Bowl} bowl @param {number} level Where the rim is.
 * @param {number} from @param {number} to The values of w to stay between. @param {number} fineness
 * @returns {Vertex[][]}
 */
export function bowlMesh(bowl, level, from, to, fineness) {
  return slices(bowl, level, from, to, fineness).map(({ w, floor, half }) =>
    Array.from({ length: fineness + 1 }, (_, j) => {
      const b = floor + half * ((2 * j) / fineness - 1);
      return [w, b, Math.min(level, height(bowl, w, b))];
    }),
  );
}

/** @type {(mesh: Vertex[][]) => Box} */
export function boxOf(mesh) {
  const vertices = mesh.flat();
  return [0, 1, 2].map((axis) => {
    const values = vertices.map((vertex) => vertex[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
}

/** @type {(box: Box) => (vertex: Vertex) => Vertex} Scales the box to a sketch's own coordinates. */
export const intoSketch = (box) => (vertex) => {
  const [across, along, up] = box.map(([low, high], axis) => (vertex[axis] - low) / (high - low || 1));
  return [2 * across - 1, 2 * along - 1, up];
};

/**
 * The loss in the box of framing.py, as rings about its bottom. One that is endless is a trough.
 * @param {number} skew @param {boolean} endless @param {number} rings @returns {Vertex[][]}
 */
export function framedMesh(skew, endless, rings) {
  const spokes = 3 * rings;
  return Array.from({ length: rings + 1 }, (_, i) =>
    Array.from({ length: spokes + 1 }, (_, j) => {
      const [radius, angle, side] = [i / rings, (2 * Math.PI * j) / spokes, (2 * j) / spokes - 1];
      if (endless) return [2 * radius - 1, side, side ** 2];
      const across = radius * Math.cos(angle);
      return [across, Math.sqrt(1 - skew ** 2) * radius * Math.sin(angle) - skew * across, radius ** 2];
    }),
  );
}
