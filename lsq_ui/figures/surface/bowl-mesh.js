/** The loss in the box of framing.py, as rows of vertices for plotly or for a canvas. */

/**
 * @typedef {[number, number, number]} Vertex  Across and along from −1 to 1, and up from 0 to 1.
 * @typedef {[skew: number, thickness: number, closure: number]} Shape  A closure of 0 is a trough.
 */

/**
 * Half of the level line at the height `radius`², on the side that its sign says. The box may cut off its ends.
 * @param {Shape} shape @param {number} radius @param {number} pieces @returns {Vertex[]}
 */
export function halfRing([skew, thickness, closure], radius, pieces) {
  const reach = Math.abs(radius) < closure ? Math.abs(radius) / closure : 1;
  return Array.from({ length: pieces + 1 }, (_, i) => {
    const across = reach * Math.cos((Math.PI * i) / pieces);
    const aside = Math.sign(radius) * Math.sqrt(Math.max(0, radius ** 2 - (closure * across) ** 2));
    return [across, thickness * aside - skew * across, radius ** 2];
  });
}

/** @type {(shape: Shape, rings: number) => Vertex[][]} */
export const bowlMesh = (shape, rings) =>
  Array.from({ length: 2 * rings + 1 }, (_, i) => halfRing(shape, i / rings - 1, Math.ceil(1.5 * rings)));
