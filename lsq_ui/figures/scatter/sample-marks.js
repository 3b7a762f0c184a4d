/** The samples on a plot: a handle each when they are few, a canvas and one roving handle when they are many. */

import { find, setAttributes, setVisible } from "../../runtime/dom.js";
import { heldText } from "../../runtime/held.js";
import { drawnRows } from "../../runtime/thinning.js";
import { snapper } from "../plot/handles.js";
import { clearedContext } from "../plot/svg.js";

/**
 * @typedef {import("../../runtime/store.js").Point} Point
 * @typedef {{point: Point, x: number, y: number, held?: boolean}} Placed
 */

const MAX_HANDLES = 200;
const MAX_TAB_STOPS = 20;
const PICK_PIXELS = 16;
const CLICK_PIXELS = 6;
const DOUBLE_CLICK_MS = 600;

/** While a menu lies over the plot, a tap beside the menu is meant to close it. @param {HTMLElement} layer */
function isCovered(layer) {
  const { left, top, bottom } = layer.getBoundingClientRect();
  const middle = (Math.max(0, top) + Math.min(innerHeight, bottom)) / 2;
  return !layer.parentElement?.contains(document.elementFromPoint(left + 1, middle) ?? layer);
}

export class SampleMarks {
  /** The sample that Remove and the roving handle refer to. */ selected = -1;
  /** @type {Placed[]} */ placed = [];
  /** @type {import("../plot/handles.js").Handle[]} */ #handles = [];
  /** @type {string[]} What each handle was last told. */ #states = [];
  /** @type {unknown} */ #placedOn = null;
  #addedAt = Number.NEGATIVE_INFINITY;

  /**
   * @param {import("../plot/plot.js").Plot} plot @param {import("../../runtime/board.js").Board} board
   * @param {{fixedCount?: boolean, still?: boolean, onGrab?: () => void, holdOut?: () => boolean}} options
   */
  constructor(plot, board, options) {
    this.plot = plot;
    this.board = board;
    this.store = board.store;
    this.options = options;
    /** @type {HTMLCanvasElement} */
    this.canvas = find(plot.element, "canvas");
    const { layer } = plot.handles;
    /** @type {PointerEvent | null} */
    let press = null;
    let pressedData = this.store.data;
    layer.addEventListener("pointerdown", (event) => {
      [press, pressedData] = [event.target === layer && isCovered(layer) ? null : event, this.store.data];
    });
    layer.addEventListener("click", (event) => {
      const travelled = press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (travelled === null || travelled >= CLICK_PIXELS) return;
      if (press?.target === layer) this.#clickBlank(event);
      else if (this.#isSample(document.activeElement) && this.store.data === pressedData) this.#toggleHeld();
    });
    layer.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && !plot.handles.dragging && this.#pick(event),
    );
    layer.addEventListener("dblclick", (event) => {
      if (this.#isSample(event.target) && event.timeStamp - this.#addedAt > DOUBLE_CLICK_MS) this.removeSelected();
    });
    layer.addEventListener("focusin", ({ target }) => {
      if (this.#isSample(target)) this.selected = Number(target.dataset.point);
    });
    layer.addEventListener("keydown", (event) => this.#isSample(event.target) && this.#key(event));
  }

  get dense() {
    return this.store.m > MAX_HANDLES;
  }

  /** @param {Point} point */
  add(point) {
    if (this.options.fixedCount || !this.store.canAdd) return;
    this.options.onGrab?.();
    this.store.add(point);
    this.#focus(this.store.m - 1);
  }

  /** Removes the selected sample, or else the last. */
  removeSelected() {
    const { store } = this;
    if (this.options.fixedCount || !store.m || !store.movable) return;
    const index = store.points[this.selected] ? this.selected : store.m - 1;
    const hadFocus = this.#isSample(document.activeElement);
    this.options.onGrab?.();
    store.remove(index);
    this.selected = -1;
    if (hadFocus && store.m) this.#focus(Math.min(index, store.m - 1));
  }

  /** Works out where the samples are. Past the limit for dragging, that is a selection of them. */
  place() {
    const { points } = this.store;
    const { x, y } = this.plot;
    const known = this.#placedOn === x ? this.placed : [];
    this.#placedOn = x;
    const heldRows = this.board.program.held;
    this.placed = drawnRows(points).map((row, i) => {
      const [point, held] = [points[row], heldRows.has(row)];
      const isKnown = known[i]?.point === point && known[i].held === held;
      return isKnown ? known[i] : { point, held, x: x.pixel(point.x), y: y.pixel(point.y) };
    });
    this.#placeHandles();
  }

  /** Dense samples, each with a thin stick to a line. @param {((x: number) => number) | null} lineAt In pixels. */
  paint(lineAt) {
    setVisible(this.canvas, this.dense);
    if (!this.dense) return;
    const { width, height } = this.plot;
    const context = clearedContext(this.canvas, width, height);
    if (lineAt) {
      // Sticks in one column of pixels merge into one, which is far less to paint.
      const [tops, bottoms] = [
        new Float64Array(Math.ceil(width) + 1).fill(height),
        new Float64Array(Math.ceil(width) + 1),
      ];
      for (const { x, y } of this.placed) {
        const [column, foot] = [Math.round(x), lineAt(x)];
        tops[column] = Math.max(0, Math.min(tops[column], y, foot));
        bottoms[column] = Math.min(height, Math.max(bottoms[column], y, foot));
      }
      Object.assign(context, { fillStyle: this.board.colour("residual"), globalAlpha: 0.22 });
      for (const [column, top] of tops.entries())
        if (bottoms[column] > top) context.fillRect(column, top, 1, bottoms[column] - top);
    }
    Object.assign(context, { fillStyle: this.board.colour("ink"), globalAlpha: 0.6 });
    for (const { x, y } of this.placed) context.fillRect(Math.round(x) - 1, Math.round(y) - 1, 3, 3);
    Object.assign(context, { strokeStyle: this.board.colour("rival"), globalAlpha: 1 });
    for (const { x, y, held } of this.placed) if (held) context.strokeRect(x - 4, y - 4, 8, 8);
  }

  #placeHandles() {
    const { points, m, movable } = this.store;
    const count = this.dense ? Number(movable) : m;
    for (const handle of this.#handles.splice(count)) this.plot.handles.remove(handle);
    this.#states.splice(count);
    while (this.#handles.length < count) this.#handles.push(this.#newHandle());
    const current = points[this.selected] ? this.selected : 0;
    setAttributes(this.plot.element, {
      "data-crowd": this.dense ? "dense" : m > 40 ? "many" : m > 12 ? "some" : "few",
    });
    for (const [i, handle] of this.#handles.entries()) {
      const index = this.dense ? current : i;
      const held = Boolean(this.placed[index].held);
      const tabindex = m <= MAX_TAB_STOPS || index === current ? 0 : -1;
      const state = `${index} ${held} ${tabindex}`;
      if (state !== this.#states[i]) {
        const name = this.board.text(held ? "plot.held_sample" : "plot.sample", { index: index + 1 });
        setAttributes(handle.element, { "data-point": index, "aria-label": name, tabindex });
        handle.element.classList.toggle("held-out", held);
        this.#states[i] = state;
      }
      handle.place(points[index]);
    }
  }

  #newHandle() {
    const { store } = this;
    const index = () => Number(handle.element.dataset.point);
    /** @type {import("../plot/handles.js").Handle} */
    const handle = this.plot.handles.add("sample", "", {
      begin: this.options.onGrab,
      move: (to) => store.move([[index(), to]]),
      // Sticking to the others lets a hand make an exact column.
      magnets: () => (store.m > MAX_TAB_STOPS ? [] : store.points.toSpliced(index(), 1)),
    });
    handle.element.inert = Boolean(this.options.still);
    return handle;
  }

  /** @param {unknown} target @returns {target is HTMLElement} */
  #isSample(target) {
    return target instanceof HTMLElement && "point" in target.dataset;
  }

  /** @param {number} index */
  #focus(index) {
    this.selected = index;
    this.board.drawNow();
    this.#handles[this.dense ? 0 : index]?.element.focus({ preventScroll: true });
  }

  /** Brings the roving handle to a dense sample near the pointer. @param {MouseEvent} event */
  #pick(event) {
    if (!this.dense || !this.store.movable) return false;
    const [x, y] = this.plot.handles.locate(event);
    const distances = this.placed.map((placed) => Math.hypot(placed.x - x, placed.y - y));
    const least = Math.min(...distances);
    if (least > PICK_PIXELS) return false;
    this.selected = distances.indexOf(least);
    this.#placeHandles();
    return true;
  }

  #toggleHeld() {
    if (!this.options.holdOut?.()) return;
    const { held } = this.board.program;
    if (!held.delete(this.selected)) held.add(this.selected);
    this.store.set({ held: heldText([...held]) });
  }

  /** @param {MouseEvent} event */
  #clickBlank(event) {
    if (this.#pick(event)) return;
    const [x, y] = this.plot.handles.locate(event);
    const snap = this.store.get("snap");
    this.#addedAt = event.timeStamp;
    this.add({ x: snapper(this.plot.x, snap)(x), y: snapper(this.plot.y, snap)(y) });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { m } = this.store;
    if (event.key === "Delete" || event.key === "Backspace") this.removeSelected();
    else if (event.key === "Enter" && this.options.holdOut?.()) this.#toggleHeld();
    else if (event.key === "]" || event.key === "[") this.#focus((this.selected + (event.key === "]" ? 1 : m - 1)) % m);
    else return;
    event.preventDefault();
  }
}
