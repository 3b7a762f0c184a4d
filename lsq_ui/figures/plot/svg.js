/** SVG elements, and paths that stay well behaved however far outside the picture they reach. */
import { setAttributes } from "../../runtime/dom.js";

/** @typedef {[number, number]} Pixel */

/** @type {(parent: Node, tag: string, attributes?: Record<string, string | number>, text?: string) => SVGElement} */
export function addShape(parent, tag, attributes = {}, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(shape, attributes);
  shape.textContent = text;
  return parent.appendChild(shape);
}

/** @type {(parent: Element, tag: string, count: number) => Element[]} Exactly `count` children, reusing those there. */
export function pool(parent, tag, count) {
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  for (let i = parent.childElementCount; i < count; i++) addShape(parent, tag);
  return [...parent.children];
}

/** @type {(points: Pixel[], along: 0 | 1, edge: number, side: 1 | -1) => Pixel[]} */
function cut(points, along, edge, side) {
  /** @type {Pixel[]} */
  const kept = [];
  for (const [i, point] of points.entries()) {
    const inside = side * (point[along] - edge) >= 0;
    const previous = points[i - 1];
    if (previous && inside !== side * (previous[along] - edge) >= 0) {
      const [near, far] = inside ? [point, previous] : [previous, point];
      const part = (edge - near[along]) / (far[along] - near[along]);
      const across = near[1 - along] + part * (far[1 - along] - near[1 - along]);
      kept.push(along ? [across, edge] : [edge, across]);
    }
    if (inside) kept.push(point);
  }
  return kept;
}

/** How far outside the picture a path may go uncut. Browsers draw much longer ones slowly, or wrongly. */
const MARGIN = 1000;

/** @type {(points: Pixel[], width: number, height: number) => string} Path data. */
export function pathThrough(points, width, height) {
  let kept = points;
  if (!points.every(([x, y]) => Math.abs(x - width / 2) + Math.abs(y - height / 2) < MARGIN)) {
    kept = points.filter(([x, y]) => Number.isFinite(x + y));
    kept = cut(cut(cut(cut(kept, 1, -MARGIN, 1), 1, height + MARGIN, -1), 0, -MARGIN, 1), 0, width + MARGIN, -1);
  }
  let path = "";
  // Whole numbers turn into text several times faster than fractions do.
  for (const [x, y] of kept) path += `${path ? "L" : "M"}${Math.round(x * 10)}e-1 ${Math.round(y * 10)}e-1`;
  return path;
}

/** @type {Map<Element, CanvasRenderingContext2D>} What to draw on in place of a canvas that is being saved. */
export const standIns = new Map();

/** @type {(canvas: HTMLCanvasElement, width: number, height: number) => CanvasRenderingContext2D} Blank, in CSS pixels. */
export function clearedContext(canvas, width, height) {
  const standIn = standIns.get(canvas);
  if (standIn) return standIn;
  const density = Math.min(2, devicePixelRatio);
  const size = { width: Math.round(width * density), height: Math.round(height * density) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** @type {(points: Pixel[], em: number) => string} Path data for a line with a head at its last point. */
export function arrowThrough(points, em) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const heading = Math.atan2(y - fromY, x - fromX);
  const [left, right] = [0.5, -0.5].map(
    (lean) => `${x - 0.62 * em * Math.cos(heading + lean)} ${y - 0.62 * em * Math.sin(heading + lean)}`,
  );
  return `M${points.map((point) => point.join(" ")).join("L")}M${left}L${x} ${y}L${right}`;
}
