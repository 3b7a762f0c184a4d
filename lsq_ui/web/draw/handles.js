/** Things on a plot that move by mouse, touch or arrow keys, and snap to tidy values. */
import { showExactly } from "../model/format.js";
import { add, compare, mul, ratio, roundTo, toFloat } from "../model/ratio.js";
import { find, setAttributes, setText, setVisible } from "../shell/dom.js";
import { share } from "./axis.js";

/**
 * @typedef {import("../model/ratio.js").Ratio} Ratio
 * @typedef {import("../model/samples.js").Point} Point
 * @typedef {import("./axis.js").Axis} Axis
 *
 * @typedef {object} Behaviour
 * @property {(to: Point) => void} move  Called throughout a gesture.
 * @property {() => void} end
 * @property {() => void} [begin]
 * @property {boolean} [vertical]  Whether x stays fixed.
 * @property {() => Point[]} [magnets]  Coordinates to stick to, before the grid.
 */

const MAGNET_PIXELS = 7;
const [TENTH, HUNDREDTH] = [ratio(1n, 10n), ratio(1n, 100n)];
/** @type {Record<string, ["x" | "y", bigint]>} */
const ARROWS = { ArrowLeft: ["x", -1n], ArrowRight: ["x", 1n], ArrowUp: ["y", 1n], ArrowDown: ["y", -1n] };

/** @type {(axis: Axis, pixel: number, snap: boolean, magnets?: Ratio[]) => Ratio} */
export function snapped(axis, pixel, snap, magnets = []) {
  const value = axis.value(pixel);
  if (!snap) return roundTo(value, mul(axis.grid, HUNDREDTH));
  const reach = Math.min(MAGNET_PIXELS, (0.3 * axis.length * toFloat(axis.grid)) / axis.range.span);
  const held = Math.min(axis.length, Math.max(0, pixel));
  const near = [...magnets, roundTo(value, axis.grid)].find((magnet) => Math.abs(axis.pixel(magnet) - held) <= reach);
  return near ?? roundTo(value, mul(axis.grid, TENTH));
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
  }

  /** Shows the handle at a point, or at the nearest edge; null hides it. @param {Point | null} point */
  place(point) {
    const { x, y } = this.plot;
    if (point === this.point && x === this.#placedOn) return;
    this.point = point;
    this.#placedOn = x;
    setVisible(this.element, point);
    if (!point) return;
    /** @param {Axis} axis @param {Ratio} value */
    const held = (axis, value) => Math.min(axis.length, Math.max(0, axis.pixel(value)));
    this.pixel = [held(x, point.x), held(y, point.y)];
    this.element.style.translate = `${this.pixel[0]}px ${this.pixel[1]}px`;
    const coordinates = `(${showExactly(point.x)}, ${showExactly(point.y)})`;
    setAttributes(this.element, {
      "aria-valuetext": coordinates,
      "aria-valuenow": Math.round(100 * (1 - this.pixel[1] / y.length)),
      "data-side": this.pixel[0] > 0.6 * x.length ? "left" : "right",
    });
    setText(find(this.element, "span"), coordinates);
  }
}

export class Handles {
  /** @type {Set<Handle>} */ all = new Set();
  /** @type {{handle: Handle, pointer: number, offset: number[], from: Point, moved: boolean} | null} */ #drag = null;
  /** @type {Handle | null} */ #keyed = null;

  /** @param {import("./plot.js").Plot} plot @param {import("../shell/lab.js").Lab} lab */
  constructor(plot, lab) {
    this.plot = plot;
    this.lab = lab;
    this.layer = find(plot.element, ".plot-handles");
    this.layer.addEventListener("pointerdown", (event) => this.#press(event));
    this.layer.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
      this.layer.addEventListener(type, (event) => event.pointerId === this.#drag?.pointer && this.#release());
    }
    this.layer.addEventListener("keydown", (event) => this.#key(event));
    for (const type of ["keyup", "focusout"]) this.layer.addEventListener(type, () => this.#endKeys());
  }

  get dragging() {
    return Boolean(this.#drag);
  }

  /** @param {string} className @param {string} name For a screen reader. @param {Behaviour} behaviour */
  add(className, name, behaviour) {
    const element = Object.assign(document.createElement("div"), {
      className: `handle ${className}`,
      tabIndex: 0,
      hidden: true,
    });
    setAttributes(element, { role: "slider", "aria-label": name, "aria-describedby": "handle-keys" });
    element.append(document.createElement("span"));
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
    if (event.button || this.#drag || event.target === this.layer) return;
    const [x, y] = this.locate(event);
    // Finger-sized targets overlap, and the one on top need not be the one meant.
    /** @param {Handle} handle */
    const distance = ({ pixel, element }) => Math.hypot(pixel[0] - x, pixel[1] - y) - Number(element === event.target);
    const [handle] = [...this.all].filter(({ point }) => point).sort((a, b) => distance(a) - distance(b));
    if (!handle?.point) return;
    event.preventDefault();
    const offset = [handle.pixel[0] - event.clientX, handle.pixel[1] - event.clientY];
    this.#drag = { handle, pointer: event.pointerId, offset, from: handle.point, moved: false };
    handle.element.focus({ preventScroll: true });
    handle.element.setPointerCapture(event.pointerId);
    handle.element.classList.add("held");
    this.lab.root.dataset.dragging = "";
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (event.pointerId !== drag?.pointer) return;
    const { behaviour, pixel } = drag.handle;
    const to = { x: event.clientX + drag.offset[0], y: event.clientY + drag.offset[1] };
    if (!drag.moved) {
      if (Math.hypot(to.x - pixel[0], to.y - pixel[1]) < 1) return;
      drag.moved = true;
      behaviour.begin?.();
    }
    const magnets = [...(behaviour.magnets?.() ?? []), drag.from];
    /** @param {"x" | "y"} name */
    const along = (name) => {
      const axis = this.plot[name];
      if (Math.abs(axis.pixel(drag.from[name]) - to[name]) < 0.5) return drag.from[name];
      return snapped(
        axis,
        to[name],
        this.lab.settings.snap,
        magnets.map((point) => point[name]),
      );
    };
    behaviour.move({ x: behaviour.vertical ? drag.from.x : along("x"), y: along("y") });
  }

  #release() {
    const drag = this.#drag;
    this.#drag = null;
    delete this.lab.root.dataset.dragging;
    drag?.handle.element.classList.remove("held");
    if (drag?.moved) drag.handle.behaviour.end();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const handle = [...this.all].find(({ element }) => element === event.target);
    if (!handle?.point || !(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [name, direction] = ARROWS[event.key];
    if (name === "x" && handle.behaviour.vertical) return;
    const { grid, range } = this.plot[name];
    const step = mul(event.shiftKey ? mul(grid, TENTH) : grid, ratio(direction));
    const from = handle.point[name];
    const tidy = this.lab.settings.snap ? roundTo(from, step) : from;
    const to = compare(tidy, from) === Number(direction) ? tidy : add(tidy, step);
    if (direction > 0n ? share(range, to) > 1.001 : share(range, to) < -0.001) return;
    if (!this.#keyed) handle.behaviour.begin?.();
    this.#keyed = handle;
    handle.behaviour.move({ ...handle.point, [name]: to });
    // The next key may come before the next frame, and starts from where the handle is drawn.
    this.lab.drawNow();
    if (!event.repeat) this.#endKeys();
  }

  #endKeys() {
    const handle = this.#keyed;
    this.#keyed = null;
    handle?.behaviour.end();
  }
}
