/** Text for a saved SVG. Words stay text. Formulas become outlines, since few programs have or load a math font. */
import { addShape } from "../plot/svg.js";

const FAMILIES =
  "Arial, Helvetica, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
const EM = 100;
/** @type {CanvasRenderingContext2D} */
let pen;

/** @type {(address: string, shape: SVGElement) => void} In the old spelling, which slide programs need. */
export const linkTo = (address, shape) => shape.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", address);

/** @param {string} font */
export function penIn(font) {
  pen ??= /** @type {any} */ (new OffscreenCanvas(2 * EM, 2 * EM).getContext("2d", { willReadFrequently: true }));
  pen.clearRect(0, 0, 2 * EM, 2 * EM);
  return Object.assign(pen, { font, fillStyle: "#000" });
}

/** @type {(style: CSSStyleDeclaration, size?: string, family?: string) => string} */
export const fontOf = (style, size = style.fontSize, family = style.fontFamily) =>
  `${style.fontStyle} ${style.fontWeight} ${size} ${family}`;

/** No browser hands out a glyph's path, so this draws it large and traces it by marching squares. @param {string} letter @param {string} font */
function outline(letter, font) {
  const [left, baseline, side] = [0.4 * EM, 1.4 * EM, 2 * EM];
  penIn(font).fillText(letter, left, baseline);
  const { data } = pen.getImageData(0, 0, side, side);
  /** @type {Map<string, string>} */
  const next = new Map();
  for (let pixel = 0; pixel < side * (side - 1) - 1; pixel++) {
    const corners = [pixel, pixel + 1, pixel + side + 1, pixel + side];
    const ink = corners.map((corner) => data[4 * corner + 3] - 127.5);
    const crossed = [0, 1, 2, 3].filter((i) => ink[i] * ink[(i + 1) % 4] < 0);
    const points = crossed.map((i) => {
      const [from, to, near, far] = [corners[i], corners[(i + 1) % 4], Math.abs(ink[(i + 1) % 4]), Math.abs(ink[i])];
      const between = (/** @type {number} */ a, /** @type {number} */ b) => (a * near + b * far) / (near + far) + 0.5;
      const [x, y] = [between(from % side, to % side), between(Math.floor(from / side), Math.floor(to / side))];
      return `${+(x - left).toFixed(3)} ${+(y - baseline).toFixed(3)}`;
    });
    for (const [k, i] of crossed.entries()) if (ink[i] < 0) next.set(points[k], points[(k + 1) % points.length]);
  }
  let path = "";
  for (const [start] of next) {
    for (let point = start, move = "M"; next.has(point); move = " ") {
      path += move + point.replace(/(\.\d)\d+/g, "$1");
      const following = next.get(point) ?? "";
      next.delete(point);
      point = following;
    }
  }
  return path;
}

/**
 * Writes from (x, y) on the baseline, as wide as on the screen, since the font there may be another.
 * @param {SVGElement} parent @param {string} words @param {CSSStyleDeclaration} style
 * @param {{x: number, y: number, width: number, stretch?: number}} place
 */
export function write(parent, words, style, { x, y, width, stretch = 1 }) {
  const text = words.replace(/[ \p{Cc}]+/gu, " ");
  const isMath = /Lab Math/.test(style.fontFamily) || /[\u{1d400}-\u{1d7ff}]/u.test(text);
  const font = fontOf(style, `${EM}px`, isMath ? style.fontFamily : FAMILIES);
  const advance = (/** @type {string} */ part) => penIn(font).measureText(part).width;
  const scale = Number.parseFloat(style.fontSize) / EM;
  const transform = `matrix(${width / advance(text) || scale} 0 0 ${scale * stretch} ${x} ${y})`;
  if (!isMath) {
    const face = { "font-family": FAMILIES, "font-size": EM, "font-style": style.fontStyle };
    const weight = +style.fontWeight > 550 ? "bold" : "normal";
    return addShape(parent, "text", { transform, ...face, "font-weight": weight }, text);
  }
  const group = addShape(parent, "g", { transform, "aria-label": text });
  const known = /** @type {SVGElement} */ (parent.ownerSVGElement?.closest("svg:not(svg *)")?.querySelector("defs"));
  for (const { 0: letter, index = 0 } of text.matchAll(/\S/gu)) {
    const id = `glyph-${letter.codePointAt(0)}-${font.replace(/\W/g, "").slice(0, 22)}`;
    if (!known.querySelector(`#${id}`)) addShape(known, "path", { id, d: outline(letter, font) });
    linkTo(`#${id}`, addShape(group, "use", { x: advance(text.slice(0, index)) }));
  }
  return group;
}
