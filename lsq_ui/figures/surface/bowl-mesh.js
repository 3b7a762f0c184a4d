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
