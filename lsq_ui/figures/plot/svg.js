/** SVG elements, and paths that stay well behaved however far outside the picture they reach. */
import { setAttributes, setText } from "../../runtime/dom.js";

/**
 * @typedef {[number, number]} Pixel
 * @typedef {Record<string, string | number>} Attributes
 * @typedef {{tag: string, attributes: Attributes, content?: string | Shapes}} Shape  What an element should be.
 * @typedef {(Shape | null | undefined | false | 0 | "")[]} Shapes  One that is left out keeps its place in the list.
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {(parent: Node, tag: string, attributes?: Attributes, words?: string) => SVGElement} */
export function addShape(parent, tag, attributes = {}, words = "") {
  const shape = document.createElementNS(SVG, tag);
  setAttributes(shape, attributes);
  shape.textContent = words;
  return parent.appendChild(shape);
}

/** @type {(style: string, content: Shapes, more?: Attributes) => Shape} */
export const group = (style, content, more) => ({ tag: "g", attributes: { class: style, ...more }, content });
/** @type {(style: string, d: string, more?: Attributes) => Shape} */
export const path = (style, d, more) => ({ tag: "path", attributes: { class: style, d, ...more } });
/** @type {(style: string, centre: Pixel, r: string | number) => Shape} */
export const circle = (style, [cx, cy], r) => ({ tag: "circle", attributes: { class: style, cx, cy, r } });
/** @type {(x: number, y: number, width: number, height: number) => Shape} */
export const rect = (x, y, width, height) => ({ tag: "rect", attributes: { x, y, width, height } });
/** @type {(style: string, x: number, y: number, words: string, anchor?: "start" | "middle" | "end") => Shape} */
export const text = (style, x, y, words, anchor = "middle") => ({
  tag: "text",
  // On whole pixels it moves less often, and each move lays it out again.
  attributes: { class: style, x: Math.round(x), y: Math.round(y), "text-anchor": anchor },
  content: words,
});

/** @type {Shape} */
const NOTHING = { tag: "g", attributes: {}, content: [] };
/** @type {WeakMap<Element, Shape>} */
const drawn = new WeakMap();

/** Makes an element's children these shapes, and touches only what differs. @param {Element} parent @param {Shapes} shapes */
export function drawShapes(parent, shapes) {
  let next = parent.firstElementChild;
  for (const wanted of shapes) {
    const shape = wanted || NOTHING;
    let [element, before] = [next, next && drawn.get(next)];
    next = next?.nextElementSibling ?? null;
    if (shape === before) continue;
    if (!element || shape.tag !== before?.tag) {
      element?.remove();
      [element, before] = [parent.insertBefore(document.createElementNS(SVG, shape.tag), next), NOTHING];
    }
    const { attributes, content } = shape;
    for (const name in before.attributes) if (!(name in attributes)) element.removeAttribute(name);
    for (const name in attributes) {
      if (attributes[name] !== before.attributes[name]) element.setAttribute(name, String(attributes[name]));
    }
    if (Array.isArray(content)) drawShapes(element, content);
    else if (content !== undefined && content !== before.content) setText(element, content);
    drawn.set(element, shape);
  }
  while (next && parent.childElementCount > shapes.length) parent.lastElementChild?.remove();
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
  if (!points.every((at) => Math.abs(at[0] - width / 2) + Math.abs(at[1] - height / 2) < MARGIN)) {
    kept = points.filter(([x, y]) => Number.isFinite(x + y));
    kept = cut(cut(cut(cut(kept, 1, -MARGIN, 1), 1, height + MARGIN, -1), 0, -MARGIN, 1), 0, width + MARGIN, -1);
  }
  // Whole numbers turn into text several times faster than fractions do.
  return kept.map((at, i) => `${i ? "L" : "M"}${Math.round(at[0] * 10)}e-1 ${Math.round(at[1] * 10)}e-1`).join("");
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

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(points: Pixel[], em: number) => string} Path data for a line with a head at its last point. */
export function arrowThrough(points, em) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const heading = Math.atan2(y - fromY, x - fromX);
  const [left, right] = [0.5, -0.5].map(
    (lean) => `${x - 0.62 * em * Math.cos(heading + lean)} ${y - 0.62 * em * Math.sin(heading + lean)}`,
  );
  return `M${points.map((point) => point.join(" ")).join("L")}M${left}L${x} ${y}L${right}`;
}
