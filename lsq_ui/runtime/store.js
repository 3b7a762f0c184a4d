/** The view: the data, the settings and the axes. Every change to it can be undone. */
import { holds, readWindow, windowText } from "./axis.js";
import { windowAround } from "./data-window.js";
import { exactText, readNumber } from "./format.js";
import { heldAfter, heldRows, heldText } from "./held.js";
import { settingText, settingValue } from "./link.js";
import { compare, magnitude, parse } from "./ratio.js";
import { MAX_DRAGGED_POINTS } from "./supplied.js";

/**
 * @typedef {import("./ratio.js").Ratio} Ratio
 * @typedef {import("./link.js").Setting} Setting
 * @typedef {import("./link.js").Settings} Settings
 * @typedef {{x: Ratio, y: Ratio}} Point
 *
 * @typedef {object} Dataset  Never changed in place. Values are numeric text.
 * @property {string[][]} x  One array per feature.
 * @property {string[]} y
 * @property {string[]} names  One per x column, then y's; empty where there is none.
 * @property {number} shown  The x column that the one-feature pages show.
 * @property {boolean} [fromFile]  Keeps the values out of the address.
 * @property {boolean} [story]  See boards/dataset.py.
 * @property {boolean} [logs]  Whether y holds logarithms. See stand-in.js.
 *
 * @typedef {{data: Dataset, loaded: Dataset, settings: Settings}} View  `loaded` is what Reset returns to.
 * @typedef {Record<string, any>} Changes  By setting: a value, its text in a link, or null for its default.
 */

const UNDO_DEPTH = 100;
/** Each step may hold a whole data set, so large data get fewer steps. */
const UNDO_CELLS = 5_000_000;
/** A fraction with smaller parts than this is within the limits however it is written. */
const SURELY_SHORT = 10n ** 10n;

/** @type {(data: Dataset) => Point[]} */
const pointsOf = (data) => data.y.map((y, i) => ({ x: parse(data.x[data.shown][i]), y: parse(y) }));

/** @type {(point: Point) => boolean} Past the limits, a point could not be read back from the link. */
const withinLimits = ({ x, y }) =>
  [x, y].every((value) => magnitude(value.n) + value.d < SURELY_SHORT || readNumber(exactText(value)));

/** The steps that there is room to keep. @param {View[]} views @returns {View[]} */
function recent(views) {
  const sets = [...new Set(views.map(({ data }) => data))];
  const cells = sets.reduce((sum, { x, y }) => sum + (x.length + 1) * y.length, 0);
  return views.length > UNDO_DEPTH || cells > UNDO_CELLS ? recent(views.slice(1)) : views;
}

export class Store {
  /** @type {View[]} */ past = [];
  /** @type {View[]} */ future = [];
  /** @type {Map<string, Setting>} */ declared = new Map();
  /** @type {Set<() => Changes>} Asked as an edit ends, for the axes that should stay as they are. */ keepers =
    new Set();
  /** @type {{view: View, past: View[], future: View[]} | null} Set aside during a demonstration. */ original = null;
  revision = 0;
  pointsRevision = 0;
  /** While something plays: how far it is on to the next step. It is no part of the view. */ partOfStep = 0;
  /** @type {Set<(live: boolean) => void>} */ #listeners = new Set();
  /** @type {Set<number>} Rows moved since the last commit. */ #moved = new Set();
  /** @type {Map<string, {text: string | undefined, value: any}>} */ #values = new Map();
  /** @type {{data: Dataset, axes: string, text: string, window: import("./axis.js").Window} | null} */ #framed = null;
  /** @type {View} */ #rested;

  /** @param {Dataset} data @param {Settings} settings */
  constructor(data, settings) {
    /** The data as of the last finished edit. */
    this.data = data;
    this.loaded = data;
    this.settings = settings;
    /** Where the points are now, in mid-drag too. A point that moves is a new object. */
    this.points = pointsOf(data);
    this.#rested = this.view;
  }

  /** @returns {View} */
  get view() {
    return { data: this.data, loaded: this.loaded, settings: this.settings };
  }

  get m() {
    return this.points.length;
  }

  get movable() {
    return this.m <= MAX_DRAGGED_POINTS;
  }

  /** A click gives one x, so it cannot add a sample that has several. */
  get canAdd() {
    return this.m < MAX_DRAGGED_POINTS && this.data.x.length === 1;
  }

  /** The axes of the samples: those of the view while they hold every sample. The same axes are the same object. */
  get window() {
    const { axes = "" } = this.settings;
    if (this.#framed?.data !== this.data || this.#framed.axes !== axes) {
      const wanted = readWindow(axes);
      const points = this.#moved.size ? pointsOf(this.data) : this.points;
      const window = wanted && points.every((point) => holds(wanted, point)) ? wanted : windowAround(points);
      const text = windowText(window);
      this.#framed = {
        data: this.data,
        axes,
        text,
        window: text === this.#framed?.text ? this.#framed.window : window,
      };
    }
    return this.#framed.window;
  }

  /** @param {(live: boolean) => void} listener `live` while a gesture is under way. @param {AbortSignal} [until] */
  subscribe(listener, until) {
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @param {Setting[]} settings @param {Settings} [opening] Values that they have had all along. */
  declare(settings, opening = {}) {
    this.settings = { ...opening, ...this.settings };
    this.#rested = { ...this.#rested, settings: { ...opening, ...this.#rested.settings } };
    for (const setting of settings) {
      this.declared.set(setting.name, setting);
      this.#values.delete(setting.name);
    }
  }

  /** @param {string} name */
  declaration(name) {
    return /** @type {Setting} */ (this.declared.get(name));
  }

  /** @param {string} name */
  get(name) {
    const text = this.settings[name];
    let known = this.#values.get(name);
    if (!known || known.text !== text) {
      const setting = this.declaration(name);
      const value = text === undefined ? undefined : settingValue(setting, text);
      known = { text, value: value === undefined ? settingValue(setting, setting.default) : value };
      this.#values.set(name, known);
    }
    return known.value;
  }

  /** While `live`, the change waits for the commit that ends the gesture. @param {Changes} changes */
  set(changes, { live = false } = {}) {
    this.#change(changes);
    if (live) this.#tell(true);
    else this.commit();
  }

  /** @param {number} part From 0 to 1. */
  tween(part) {
    this.partOfStep = part;
    this.revision++;
  }

  /** Moves points, by index, without ending the gesture. @param {Iterable<[number, Point]>} moves */
  move(moves) {
    const before = this.pointsRevision;
    for (const [index, point] of moves) {
      const old = this.points[index];
      if (!old || (!compare(old.x, point.x) && !compare(old.y, point.y)) || !withinLimits(point)) continue;
      this.points[index] = point;
      this.#moved.add(index);
      this.pointsRevision++;
    }
    if (this.pointsRevision !== before) this.#tell(true);
  }

  /** @param {Point} point */
  add(point) {
    if (!this.canAdd || !withinLimits(point)) return;
    const { x, y } = this.#withMoves();
    this.edit({ ...this.data, x: [[...x[0], exactText(point.x)]], y: [...y, exactText(point.y)] });
  }

  /** @param {number} index */
  remove(index) {
    const { x, y } = this.#withMoves();
    const held = heldRows(this.settings.held).flatMap((row) => (row === index ? [] : row - Number(row > index)));
    const rest = { x: x.map((column) => column.toSpliced(index, 1)), y: y.toSpliced(index, 1) };
    this.edit({ ...this.data, ...rest }, { held: heldText(held) || null });
  }

  /** Changes values in this data set; the axes stay while they hold it. @param {Dataset} data @param {Changes} [changes] */
  edit(data, changes = {}) {
    const { held } = this.settings;
    if (held) this.#change({ held: heldAfter(held, this.#withMoves(), data) || null });
    this.#change(changes);
    this.#finishEdit(data);
  }

  /** Ends a gesture: all that has changed since the last one becomes one step to undo. */
  commit() {
    this.#finishEdit(this.#withMoves(), false);
  }

  /** Replaces the data set; the axes and whatever else follows the data start afresh. @param {Dataset} data @param {Changes} [changes] */
  load(data, changes = {}) {
    this.#become({ data, loaded: data, settings: this.#mixed((setting) => setting.follows_data, {}) });
    this.#change(changes);
    this.#rest();
  }

  reset() {
    this.edit(this.loaded);
  }

  undo() {
    this.#travel("past", "future");
  }

  redo() {
    this.#travel("future", "past");
  }

  /** Takes up an earlier history. @param {View[]} past @param {View[]} future @param {Dataset} loaded */
  remember(past, future, loaded) {
    Object.assign(this, { past, future, loaded });
    this.#rested = this.view;
  }

  /** Takes a view and its history from elsewhere. @param {View} view @param {View[]} past @param {View[]} future */
  mirror(view, past, future) {
    this.#become(view);
    this.remember(past, future, view.loaded);
    this.#tell(false);
  }

  /** From here until `endDemonstration`, edits are made to a copy. Each call starts from a fresh one. */
  demonstrate() {
    this.endDemonstration();
    this.original = { view: this.view, past: this.past, future: this.future };
    [this.past, this.future] = [[], []];
  }

  endDemonstration() {
    this.commit();
    if (!this.original) return;
    this.#become(this.own);
    Object.assign(this, { past: this.original.past, future: this.original.future, original: null });
    this.#rested = this.view;
    this.#tell(false);
  }

  /** The reader's own view, whatever a demonstration is showing. @returns {View} */
  get own() {
    if (!this.original) return this.view;
    const { view } = this.original;
    return { ...view, settings: this.#mixed((setting) => setting.follows_data, view.settings) };
  }

  /** The present settings, except that some are taken from others. @param {(setting: Setting) => boolean} taken @param {Settings} others */
  #mixed(taken, others) {
    /** @param {Settings} settings @param {boolean} wanted */
    const some = (settings, wanted) =>
      Object.entries(settings).filter(
        ([name]) => (this.declared.has(name) && taken(this.declaration(name))) === wanted,
      );
    return Object.fromEntries([...some(this.settings, false), ...some(others, true)]);
  }

  /** @param {Changes} changes */
  #change(changes) {
    const settings = { ...this.settings };
    for (const [name, given] of Object.entries(changes)) {
      const setting = this.declared.get(name);
      const value = setting && given !== null ? settingValue(setting, settingText(given)) : given;
      if (value === undefined) continue;
      if (value === null || settingText(value) === setting?.default) delete settings[name];
      else settings[name] = settingText(value);
    }
    this.settings = settings;
    this.revision++;
  }

  #withMoves() {
    if (!this.#moved.size) return this.data;
    const [x, y] = [[...this.data.x[this.data.shown]], [...this.data.y]];
    for (const index of this.#moved) {
      x[index] = exactText(this.points[index].x);
      y[index] = exactText(this.points[index].y);
    }
    return { ...this.data, x: this.data.x.with(this.data.shown, x), y };
  }

  /** @param {Dataset} data @param {boolean} [reread] Whether the points have yet to follow. */
  #finishEdit(data, reread = true) {
    if (data !== this.data) {
      const before = this.window;
      if (reread) this.#become({ ...this.view, data });
      this.data = data;
      this.#moved.clear();
      const stays = this.points.every((point) => holds(before, point));
      const needed = stays && windowText(before) !== windowText(windowAround(this.points));
      this.#change({ axes: needed ? windowText(before) : null });
    }
    if (this.#differs()) for (const keeper of this.keepers) this.#change(keeper());
    this.#rest();
  }

  #differs() {
    const { data, settings } = this.#rested;
    const names = Object.keys({ ...settings, ...this.settings }).filter((name) => !this.declared.get(name)?.personal);
    return data !== this.data || names.some((name) => settings[name] !== this.settings[name]);
  }

  #rest() {
    if (this.#differs()) [this.past, this.future] = [recent([...this.past, this.#rested]), []];
    this.#rested = this.view;
    this.#tell(false);
  }

  /** @param {"past" | "future"} from @param {"past" | "future"} to */
  #travel(from, to) {
    this.commit();
    const view = this[from].at(-1);
    if (!view) return;
    [this[from], this[to]] = [this[from].slice(0, -1), [...this[to], this.view]];
    this.#become({ ...view, settings: this.#mixed((setting) => !setting.personal, view.settings) });
    this.#rested = this.view;
    this.#tell(false);
  }

  /** @param {View} view */
  #become({ data, loaded, settings }) {
    if (data !== this.data || this.#moved.size) {
      this.points = pointsOf(data);
      this.pointsRevision++;
    }
    this.#moved.clear();
    Object.assign(this, { data, loaded, settings });
    this.revision++;
  }

  /** @param {boolean} live */
  #tell(live) {
    this.revision++;
    for (const listener of [...this.#listeners]) listener(live);
  }
}
