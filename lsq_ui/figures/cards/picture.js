/** A card as it is laid out, less its controls, in plain SVG: no style sheet, font file or HTML inside. */
import { findAll, setAttributes } from "../../runtime/dom.js";
import { addShape, standIns } from "../plot/svg.js";
import { fontOf, linkTo, penIn, write } from "./lettering.js";

const LEFT_OUT = `.tools, .segmented, .stepper, .switches, .field, .marks, .hint, .visually-hidden, .handle span, input,
  button:not(.switch[aria-pressed=true], [data-to]), details:not([open]), .in-the-lab`;
const PAINT = `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap
  stroke-linejoin opacity font-size`.split(/\s+/);
const BOX_STYLES = ["position", "inset", "width", "height", "translate", "box-sizing", "border-width", "border-style"];
const ITALICS = [0x1d434, 0x1d6e2].flatMap((first) =>
  Array.from({ length: 52 }, (_, i) => String.fromCodePoint(first + i)),
);
const SLIDE_WIDTH = 1920;
/** What an iPhone allows a canvas. */
const MOST_PIXELS = 16e6;
const px = Number.parseFloat;

/** As plain RGB, which a mixed colour is not. @param {string} colour @param {string} [part] */
function paint(colour, part = "fill") {
  const pen = Object.assign(penIn("1px serif"), { fillStyle: colour });
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return { [part]: `rgb(${red},${green},${blue})`, [`${part}-opacity`]: alpha / 255 };
}

/** @param {SVGElement} parent @param {Element} shape */
function copyShape(parent, shape) {
  const style = getComputedStyle(shape);
  if (style.display === "none" || style.visibility === "hidden" || shape.matches(LEFT_OUT)) return;
  const colours = Object.fromEntries(PAINT.map((name) => [name, style.getPropertyValue(name)]));
  if (!(shape instanceof SVGTextElement)) {
    const copy = parent.appendChild(/** @type {SVGElement} */ (shape.cloneNode()));
    setAttributes(copy, { ...colours, style: null });
    for (const child of shape.children) copyShape(copy, child);
  } else if (shape.getNumberOfChars()) {
    const { x, y } = shape.getStartPositionOfChar(0);
    const group = addShape(parent, "g", { transform: shape.getAttribute("transform") ?? "translate(0)", ...colours });
    const letters = () => write(group, shape.textContent ?? "", style, { x, y, width: shape.getComputedTextLength() });
    // The halo is a copy underneath, since slide programs ignore paint-order.
    if (style.stroke !== "none")
      letters().setAttribute("stroke-width", `${(100 * px(style.strokeWidth)) / px(style.fontSize)}`);
    letters().setAttribute("stroke", "none");
  }
}

/** The background, the borders, and a shadow that is a ring. @param {SVGElement} parent @param {DOMRect} box @param {CSSStyleDeclaration} style */
function copyBox(parent, { x, y, width, height, right, bottom }, style) {
  const sides = ["top", "right", "bottom", "left"].map((side) =>
    ["width", "color"].map((part) => style.getPropertyValue(`border-${side}-${part}`)),
  );
  const [t, r, b, l] = sides.map(([thickness]) => px(thickness));
  const rx = Math.min(height / 2, px(style.borderRadius) * (style.borderRadius.endsWith("%") ? width / 100 : 1));
  const isFramed = t && sides.every((side) => `${side}` === `${sides[0]}`);
  const frame = isFramed && { ...paint(sides[0][1], "stroke"), "stroke-width": t };
  const inner = { x: x + l / 2, y: y + t / 2, width: width - (l + r) / 2, height: height - (t + b) / 2, rx };
  if (frame || style.backgroundColor !== "rgba(0, 0, 0, 0)")
    addShape(parent, "rect", { ...inner, ...paint(style.backgroundColor), ...frame });
  const [, ringColour, ring] = style.boxShadow.match(/^(.+\)) 0px 0px 0px ([\d.]+)px/) ?? [];
  if (ring) {
    const out = px(ring) / (style.boxShadow.includes("inset") ? -2 : 2);
    const around = {
      x: x - out,
      y: y - out,
      width: width + 2 * out,
      height: height + 2 * out,
      rx: Math.max(0, rx + out),
    };
    addShape(parent, "rect", { ...around, fill: "none", ...paint(ringColour, "stroke"), "stroke-width": ring });
  }
  const [x1, y1, x2, y2] = [x + l, y + t, right - r, bottom - b];
  const outside = [`${x},${y}`, `${right},${y}`, `${right},${bottom}`, `${x},${bottom}`];
  const inside = [`${x1},${y1}`, `${x2},${y1}`, `${x2},${y2}`, `${x1},${y2}`];
  const transform = `rotate(${px(style.rotate) || 0} ${x + width / 2} ${y + height / 2})`;
  for (const [i, [thickness, colour]] of frame ? [] : sides.entries()) {
    const points = [outside[i], outside[(i + 1) % 4], inside[(i + 1) % 4], inside[i]].join(" ");
    if (px(thickness)) addShape(parent, "polygon", { points, transform, ...paint(colour) });
  }
}

/** Line by line. @param {SVGElement} parent @param {Text} node @param {Element} element @returns {DOMRect[]} */
function copyText(parent, node, element) {
  const [style, range] = [getComputedStyle(element), new Range()];
  /** @type {{from: number, to: number, box: DOMRect}[]} */
  const lines = [];
  for (const { 0: letter, index: from = 0 } of node.data.matchAll(/\S/gu)) {
    const [to, last] = [from + letter.length, lines.at(-1)];
    range.setStart(node, from);
    range.setEnd(node, to);
    const box = range.getBoundingClientRect();
    if (!last || Math.abs(box.y - last.box.y) > box.height / 2) lines.push({ from, to, box });
    else [last.to, last.box.width] = [to, box.right - last.box.x];
  }
  return lines.map(({ from, to, box }) => {
    let words = node.data.slice(from, to);
    if (element.matches("mi") && words.length === 1)
      words = words === "h" ? "ℎ" : (ITALICS.find((each) => each.normalize("NFKC") === words) ?? words);
    const metrics = penIn(fontOf(style)).measureText(words);
    const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below, actualBoundingBoxAscent: inkAbove } = metrics;
    const whole = element.getBoundingClientRect();
    const stretch = whole.height / (inkAbove + metrics.actualBoundingBoxDescent);
    // A large Σ fills its element. So do arrows and tall brackets, which stay slim.
    const width = words === "∑" ? whole.width : Math.min(whole.width, 1.15 * metrics.width);
    const place =
      element.matches("mo:not([stretchy=false])") && /[∑()[\]{}|‖←→⇒⇔]/.test(words)
        ? { x: whole.x + (whole.width - width) / 2, y: whole.y + stretch * inkAbove, width, stretch }
        : { x: box.x, y: box.y + (box.height * above) / (above + below), width: box.width };
    // An accent, and WebKit's minus, are painted by their element, wherever their text lies.
    const isAccent = element.matches("mover > mo:last-child");
    if (isAccent || (element.matches("mo") && words === "−")) place.x = whole.x + (whole.width - place.width) / 2;
    if (isAccent) place.y = whole.y + inkAbove;
    setAttributes(write(parent, words, style, place), paint(style.color));
    return element.matches("math *") ? whole : box;
  });
}

/** The bar of a fraction, or the sign of a root. @param {SVGElement} parent @param {Element} element */
function copyRule(parent, element) {
  const style = getComputedStyle(element);
  const [{ x, y, right, bottom }, em] = [element.getBoundingClientRect(), px(style.fontSize)];
  const [over, under] = [...element.children].map((child) => child.getBoundingClientRect());
  const d = element.matches("msqrt")
    ? `M${x} ${(y + bottom) / 2 + 0.2 * em}l${0.15 * em} ${-0.1 * em}L${(x + over.x) / 2} ${bottom}L${over.x} ${y + 0.1 * em}H${right}`
    : `M${x + 1} ${axisOf(element) ?? (over.bottom + under.y) / 2}H${right - 1}`;
  addShape(parent, "path", { d, fill: "none", stroke: style.color, "stroke-width": 0.06 * em });
}

/** The math axis of our font, measured from the baseline of an empty neighbour. @param {Element} fraction */
function axisOf(fraction) {
  if (!fraction.parentElement?.matches("math, mrow, mtd")) return undefined;
  fraction.insertAdjacentHTML("afterend", "<mspace></mspace>");
  const baseline = fraction.nextElementSibling?.getBoundingClientRect().y ?? 0;
  fraction.nextElementSibling?.remove();
  return baseline - 0.258 * px(getComputedStyle(fraction).fontSize);
}

/** @param {HTMLElement} card @param {import("../../runtime/board.js").Board} board @returns {Promise<string>} */
export async function pictureOf(card, board) {
  const svg = addShape(new DocumentFragment(), "svg");
  const [, paper, drawing] = ["defs", "rect", "g"].map((tag) => addShape(svg, tag));
  /** @type {Map<Element, string>} */
  const scenes = new Map();
  for (const scene of findAll(card, "[data-state=ready] > .plotly").filter((each) => each.offsetWidth)) {
    const size = {
      width: scene.offsetWidth,
      height: scene.offsetHeight,
      scale: Math.max(1, SLIDE_WIDTH / scene.offsetWidth),
    };
    scenes.set(scene, await /** @type {any} */ (window).Plotly.toImage(scene, { format: "png", ...size }));
  }
  // Dense samples are squares on a canvas. They are painted once more, as shapes.
  const dense = new Map(
    findAll(card, ".plot-area canvas").map((canvas) => [canvas, addShape(new DocumentFragment(), "g")]),
  );
  for (const [canvas, group] of dense) {
    const pen = /** @type {any} */ ({});
    pen.fillRect = (/** @type {number[]} */ ...[x, y, width, height]) =>
      addShape(group, "rect", { x, y, width, height, fill: pen.fillStyle, opacity: pen.globalAlpha });
    pen.strokeRect = (/** @type {number[]} */ ...[x, y, width, height]) =>
      addShape(group, "rect", { x, y, width, height, fill: "none", stroke: pen.strokeStyle });
    standIns.set(canvas, pen);
  }
  board.drawNow();
  standIns.clear();

  /** @type {DOMRect[]} */
  const used = [];
  /** @param {Element} element */
  function copy(element) {
    const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
    if (style.display === "none" || style.visibility === "hidden" || element.matches(LEFT_OUT)) return;
    const area = { x: box.x, y: box.y, width: box.width, height: box.height };
    if (element.matches("svg, canvas, .plotly")) {
      const [frame, recorded] = [addShape(drawing, "svg", area), dense.get(/** @type {HTMLElement} */ (element))];
      const image = element instanceof HTMLCanvasElement && !recorded ? element.toDataURL() : scenes.get(element);
      if (image) linkTo(image, addShape(frame, "image", { width: box.width, height: box.height }));
      else if (recorded) frame.append(recorded);
      else if (element.matches("svg")) for (const shape of element.children) copyShape(frame, shape);
      setAttributes(frame, { viewBox: element.getAttribute("viewBox") });
      used.push(box);
      return;
    }
    if (element !== card) copyBox(drawing, box, style);
    if (element.matches("mfrac, msqrt")) copyRule(drawing, element);
    if (element.matches("table")) used.push(box);
    for (const child of element.childNodes) {
      if (child instanceof Element) copy(child);
      else if (child instanceof Text) used.push(...copyText(drawing, child, element));
    }
    // Dots, arrowheads and the corners of brackets. A real element stands in to be measured.
    for (const added of ["::before", "::after"].map((which) => getComputedStyle(element, which))) {
      if (added.content === "none" || added.position !== "absolute") continue;
      const probe = element.appendChild(document.createElement("i"));
      for (const name of BOX_STYLES) probe.style.setProperty(name, added.getPropertyValue(name));
      copyBox(drawing, probe.getBoundingClientRect(), added);
      probe.remove();
    }
  }
  // What scrolls is saved whole.
  const scrolling = findAll(card, ".sums, .matrices");
  for (const each of scrolling) each.style.minHeight = `${each.scrollHeight}px`;
  copy(card);
  for (const each of scrolling) each.style.minHeight = "";

  const [x, y] = [Math.min(...used.map((box) => box.x)) - 16, Math.min(...used.map((box) => box.y)) - 16];
  const [width, height] = [
    Math.max(...used.map((box) => box.right)) + 16 - x,
    Math.max(...used.map((box) => box.bottom)) + 16 - y,
  ];
  setAttributes(paper, { x, y, width, height, fill: board.colour("panel") });
  setAttributes(svg, { viewBox: `${x} ${y} ${width} ${height}`, width, height });
  return new XMLSerializer().serializeToString(svg);
}

/** @type {(svg: string) => Promise<Blob>} At least as wide as a slide. */
export async function asPng(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(Math.max(2, SLIDE_WIDTH / image.width), Math.sqrt(MOST_PIXELS / image.width / image.height));
  const canvas = new OffscreenCanvas(Math.round(scale * image.width), Math.round(scale * image.height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
