/** Things on a plot that move by mouse, touch or arrow keys, and snap to tidy values. */

import { share } from "../../runtime/axis.js";
import { find, followPointer, newElement, setAttributes, setText, setVisible } from "../../runtime/dom.js";
import { showExactly } from "../../runtime/format.js";
import { add, div, mul, ratio, roundTo, sub, toFloat } from "../../runtime/ratio.js";
import { clamp } from "./svg.js";

/**
 * @typedef {import("../../runtime/ratio.js").Ratio} Ratio
 * @typedef {import("../../runtime/store.js").Point} Point
 * @typedef {import("../../runtime/axis.js").Axis} Axis
 *
 * @typedef {object} Behaviour
 * @property {(to: Point) => void} move  Called throughout a gesture, which ends as one edit.
 * @property {() => void} [begin]
 * @property {boolean} [vertical]  Whether x stays fixed.
 * @property {boolean} [horizontal]  Whether only x matters, so that every arrow key changes it.
 * @property {() => Point[]} [magnets]  Coordinates to stick to, before the grid.
 */

const MAGNET_PIXELS = 7;
const [TENTH, HUNDREDTH] = [ratio(1n, 10n), ratio(1n, 100n)];
/** @type {Record<string, ["x" | "y", bigint]>} */
const ARROWS = { ArrowLeft: ["x", -1n], ArrowRight: ["x", 1n], ArrowUp: ["y", 1n], ArrowDown: ["y", -1n] };

/**
 * The tidy value for a pixel of an axis.
 * @param {Axis} axis @param {boolean} snap @param {Ratio[]} magnets Values to stick to, before the grid.
 * @returns {(pixel: number) => Ratio}
 */
export function snapper(axis, snap, magnets = []) {
  const fine = mul(axis.grid, snap ? TENTH : HUNDREDTH);
  const first = roundTo(axis.range.low, axis.grid);
  const pixelsPerStep = ((axis.upward ? -1 : 1) * axis.length * toFloat(fine)) / axis.range.span;
  const reach = snap ? Math.min(MAGNET_PIXELS, 3 * Math.abs(pixelsPerStep)) : -1;
  const [origin, pulls] = [axis.pixel(first), magnets.map((value) => ({ value, at: axis.pixel(value) }))];
  return (pixel) => {
    const held = clamp(pixel, 0, axis.length);
    const magnet = pulls.find(({ at }) => Math.abs(at - held) <= reach);
    if (magnet) return magnet.value;
    const steps = (held - origin) / pixelsPerStep;
    const onGrid = 10 * Math.round(steps / 10);
    const chosen = Math.abs((steps - onGrid) * pixelsPerStep) <= reach ? onGrid : Math.round(steps);
    return add(first, mul(fine, ratio(BigInt(chosen))));
  };
}

export class Handle {
  /** @type {Point | null} */ point = null;
  /** @type {import("./svg.js").Pixel} */ pixel = [0, 0];
  /** @type {Axis | null} */ #placedOn = null;

  /** @param {import("./plot.js").Plot} plot @param {HTMLElement} element @param {Behaviour} behaviour */
  constructor(plot, element, behaviour) {
    this.plot = plot;
    this.element = element;
    this.behaviour = behaviour;
    this.label = element.appendChild(document.createElement("span"));
  }

  /** Shows the handle at a point, or at the nearest edge; null hides it. @param {Point | null} point */
  place(point) {
    const { x, y } = this.plot;
    if (point?.x === this.point?.x && point?.y === this.point?.y && x === this.#placedOn) return;
    this.point = point;
    this.#placedOn = x;
    setVisible(this.element, point);
    if (!point) return;
    this.pixel = [clamp(x.pixel(point.x), 0, x.length), clamp(y.pixel(point.y), 0, y.length)];
    this.element.style.translate = `${this.pixel[0]}px ${this.pixel[1]}px`;
    const coordinates = `(${showExactly(point.x)}, ${showExactly(point.y)})`;
    setAttributes(this.element, {
      "aria-valuetext": coordinates,
      "aria-valuenow": Math.round(100 * (1 - this.pixel[1] / y.length)),
      "data-side": this.pixel[0] > 0.6 * x.length ? "left" : "right",
    });
    setText(this.label, coordinates);
  }
}

export class Handles {
  /** @type {Set<Handle>} */ all = new Set();
  dragging = false;
  #keyIsDown = false;

  /** @param {import("./plot.js").Plot} plot @param {import("../../runtime/board.js").Board} board */
  constructor(plot, board) {
    this.plot = plot;
    this.board = board;
    this.layer = find(plot.element, ".plot-handles");
    this.layer.addEventListener("pointerdown", (event) => this.#press(event));
    this.layer.addEventListener("keydown", (event) => this.#key(event));
    for (const type of ["keyup", "focusout"]) this.layer.addEventListener(type, () => this.#endKeys());
  }

  /** @param {string} className @param {string} name For a screen reader. @param {Behaviour} behaviour */
  add(className, name, behaviour) {
    const element = newElement("div", { class: `handle ${className}`, role: "slider", tabindex: 0, hidden: "" });
    for (const way of /** @type {const} */ (["vertical", "horizontal"])) if (behaviour[way]) element.classList.add(way);
    setAttributes(element, { "aria-label": name, "aria-description": this.board.text("plot.handle_keys") });
    // Otherwise a quick drag counts as a fling, and the browser swallows the next tap to stop it.
    element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    const handle = new Handle(this.plot, this.layer.appendChild(element), behaviour);
    this.all.add(handle);
    return handle;
  }

  /** @param {Handle} handle */
  remove(handle) {
    this.all.delete(handle);
    handle.element.remove();
  }

  /** Where a pointer is, in the plot's pixels. @param {MouseEvent} event */
  locate(event) {
    const { left, top } = this.layer.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button || event.target === this.layer) return;
    const [x, y] = this.locate(event);
    // Finger-sized targets overlap, and the one on top need not be the one meant.
    /** @param {Handle} handle */
    const distance = ({ pixel, element }) => Math.hypot(pixel[0] - x, pixel[1] - y) - Number(element === event.target);
    const [handle] = [...this.all]
      .filter(({ point, element }) => point && !element.inert)
      .sort((a, b) => distance(a) - distance(b));
    if (handle) this.grab(handle, event);
  }

  /** Starts a drag of this handle, from wherever the pointer is. @param {Handle} handle @param {PointerEvent} event */
  grab(handle, event) {
    if (!handle.point || this.dragging) return;
    event.preventDefault();
    const from = handle.point;
    const magnets = [...(handle.behaviour.magnets?.() ?? []), from];
    /** A coordinate that the hand has not changed stays exactly as it was. @param {"x" | "y"} name @param {number} grabbedAt */
    const follower = (name, grabbedAt) => {
      const tidy = snapper(
        this.plot[name],
        this.board.store.get("snap"),
        magnets.map((point) => point[name]),
      );
      const start = handle.pixel[name === "x" ? 0 : 1];
      return (/** @type {number} */ at) => (Math.abs(at - grabbedAt) < 0.5 ? from[name] : tidy(start + at - grabbedAt));
    };
    const { element, behaviour } = handle;
    const [across, up] = [
      behaviour.vertical ? () => from.x : follower("x", event.clientX),
      follower("y", event.clientY),
    ];
    let moved = false;
    /** @param {PointerEvent} event */
    const move = ({ clientX, clientY }) => {
      if (!moved && Math.hypot(clientX - event.clientX, clientY - event.clientY) < 1) return;
      if (!moved) behaviour.begin?.();
      moved = true;
      behaviour.move({ x: across(clientX), y: up(clientY) });
    };
    /** @param {boolean} held */
    const hold = (held) => {
      this.dragging = held;
      element.classList.toggle("held", held);
      this.board.root.toggleAttribute("data-dragging", held);
    };
    element.focus({ preventScroll: true });
    followPointer(element, event, move, () => {
      hold(false);
      if (moved) this.board.store.commit();
    });
    hold(true);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const handle = [...this.all].find(({ element }) => element === event.target);
    if (!handle?.point || !(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [along, direction] = ARROWS[event.key];
    const name = handle.behaviour.horizontal ? "x" : along;
    if (name === "x" && handle.behaviour.vertical) return;
    const { grid, range } = this.plot[name];
    const step = mul(event.shiftKey ? mul(grid, TENTH) : grid, ratio(direction));
    const from = handle.point[name];
    const tidy = this.board.store.get("snap") ? roundTo(from, step) : from;
    // A value that is tidy but for rounding has no way left to go to the tidy one.
    const to = toFloat(div(sub(tidy, from), step)) > 0.005 ? tidy : add(tidy, step);
    if (direction > 0n ? share(range, to) > 1.001 : share(range, to) < -0.001) return;
    if (!this.#keyIsDown) handle.behaviour.begin?.();
    this.#keyIsDown = true;
    handle.behaviour.move({ ...handle.point, [name]: to });
    // The next key may come before the next frame, and starts from where the handle is drawn.
    this.board.drawNow();
    if (!event.repeat) this.#endKeys();
  }

  #endKeys() {
    if (!this.#keyIsDown) return;
    this.#keyIsDown = false;
    this.board.store.commit();
  }
}
