/** Draws any board: fills the markup that Python wrote from its live values, and runs its figures. */
import { offerCards } from "../figures/cards/enlarge.js";
import { inAnimationFrame } from "./animate.js";
import { findAll, setAttributes, setText, setVisible } from "./dom.js";
import { experiment } from "./experiments.js";
import { addStyles, notify } from "./page.js";
import { Pictures } from "./pictures.js";
import { asFloat, isNumber, Program, spelled } from "./program.js";
import { StandIn } from "./stand-in.js";

/**
 * @typedef {import("./program.js").Live} Live
 * @typedef {import("./store.js").Store} Store
 *
 * @typedef {object} Drawing  See boards/board.py.
 * @property {string} markup
 * @property {string} cardButtons
 * @property {import("./program.js").Line[]} program
 * @property {import("./link.js").Setting[]} settings
 * @property {Record<string, string>} texts
 * @property {Record<string, string>} [standIn]
 *
 * @typedef {object} Figure
 * @property {(live: boolean) => unknown} [draw]  At most once a frame in a gesture, and only while on show.
 * @property {(direction: 1 | -1) => boolean} [step]  PageDown or PageUp; false if there is no further step.
 * @property {Record<string, Action>} [actions]
 *
 * @typedef {{run: (source: HTMLElement) => unknown, enabled?: () => unknown}} Action
 * @typedef {(element: HTMLElement, board: Board, options: any) => Figure} Mount  Called when it is first on show.
 * @typedef {Record<string, {mount: Mount, operations?: Record<string, import("./program.js").Operation>}>} Kinds
 *
 * @typedef {object} Host  Where the board is shown.
 * @property {Kinds} kinds
 * @property {() => Promise<string>} plotly  The address of plotly.js.
 * @property {Record<string, Action>} [actions]
 * @property {Pages} [pages]  In the lab only.
 * @property {Store} [view]  The lab's, which says what is enlarged even of a board with a view of its own.
 *
 * @typedef {object} Pages
 * @property {(page: string, changes: import("./store.js").Changes) => void} go
 * @property {(page: string, changes: import("./store.js").Changes) => string | undefined} addressOf
 * @property {() => string | undefined} linkToView
 * @property {() => boolean} readsLesson  Whether a step is on show outside presenter mode.
 * @property {(direction: 1 | -1) => unknown} click  As the clicker would.
 *
 * @typedef {{element: HTMLElement, figure?: Figure}} Place
 *
 * @typedef {object} Region  A part that is skipped while it is hidden.
 * @property {HTMLElement} element
 * @property {(live: boolean) => boolean} enter
 * @property {Contents} [contents]  Looked for when it is first entered.
 *
 * @typedef {{writers: (() => void)[], places: Place[], regions: Region[]}} Contents
 */

/** @type {(text: string, fields?: Record<string, string | number>) => string} */
export const filled = (text, fields = {}) => text.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

export class Board {
  /** @type {Place[]} */ #onShow = [];
  /** @type {Figure[]} Those on show at rest. */ #figures = [];
  /** @type {Map<string, string>} */ #colours = new Map();
  #closing = new AbortController();
  #pictures = new Pictures((picture) => this.redraw(picture), this.closed);
  #frame = 0;
  #live = false;
  /** @type {Map<HTMLElement, () => void>} Each with what writes it. */ #readouts = new Map();
  /** @type {(() => void)[]} */ #readoutsOnShow = [];
  /** @type {Region} */ #outermost;
  /** @type {HTMLElement[]} */ #waiting = [];
  #arrangeCards;

  /**
   * @param {Element | ShadowRoot} parent @param {Drawing} drawing @param {Store} whole @param {Host} host @param {string} theme
   * @param {boolean} [firstPanelOnly] Until `showWhole`.
   */
  constructor(parent, drawing, whole, host, theme, firstPanelOnly = false) {
    addStyles();
    this.host = host;
    this.texts = drawing.texts;
    this.settings = drawing.settings;
    this.root = Object.assign(document.createElement("div"), { className: "lsq", innerHTML: drawing.markup });
    this.root.dataset.theme = theme;
    // In a style sheet, :has() here would restyle the whole stage whenever a figure adds a shape.
    this.root.querySelector(".stage div.grid")?.closest(".stage")?.classList.add("with-grid");
    if (firstPanelOnly) this.#waiting = findAll(this.root, ".stage .row:not(.row *) > :not(:first-child)");
    for (const { style } of this.#waiting) style.contentVisibility = "hidden";
    whole.declare(drawing.settings);
    const store = drawing.standIn ? new StandIn(whole, drawing.standIn, this) : whole;
    /** The view to keep or pass on. `store` differs from it on a board with samples of its own. */
    this.whole = whole;
    /** @type {Store} */
    this.store = store;
    const operations = Object.values(host.kinds).map((kind) => kind.operations);
    this.program = new Program(drawing.program, store, Object.assign({}, ...operations));
    for (const each of findAll(this.root, "[data-readout]")) this.#readouts.set(each, numberWriter(each, this.program));
    this.#outermost = { element: this.root, enter: () => true };
    parent.append(this.root);
    this.#arrangeCards = offerCards(this, drawing.cardButtons);
    store.subscribe((live) => this.refresh(live), this.closed);
    this.refresh();
  }

  /** Aborts when the board is taken away. */
  get closed() {
    return this.#closing.signal;
  }

  showWhole() {
    for (const { style } of this.#waiting.splice(0)) style.contentVisibility = "";
    this.drawNow();
  }

  close() {
    this.#closing.abort();
    cancelAnimationFrame(this.#frame);
    this.root.remove();
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.root.dataset.theme = theme;
    this.#colours.clear();
    this.refresh(this.#live);
  }

  /** A colour of theme.css, for a canvas or plotly. Reading styles is slow, so it is kept. @param {string} name */
  colour(name) {
    const value = this.#colours.get(name) || getComputedStyle(this.root).getPropertyValue(`--${name}`).trim();
    this.#colours.set(name, value);
    return value;
  }

  /** Kept up to date, so that no draw forces a layout. The figure is drawn again when it changes. @param {Element} element */
  sizeOf(element) {
    return this.#pictures.watch(element);
  }

  /** Draws only the figure that an element is part of, for a change that is no part of the view. @param {Element} part */
  redraw(part) {
    const element = part.closest("[data-figure]");
    if (!this.closed.aborted) this.#onShow.find((place) => place.element === element)?.figure?.draw?.(this.#live);
  }

  /** @param {string} key Of the tables `plot` and `board`. @param {Record<string, string | number>} [fields] */
  text(key, fields) {
    return filled(this.texts[key], fields);
  }

  /** @param {string} message An empty one clears the notice. */
  notify(message) {
    notify(message, this.text("board.close"), this.root.dataset.theme);
  }

  /** In a gesture, the readouts on show come at once and everything else with the next frame. */
  refresh(live = false) {
    this.#live = live;
    if (!live || inAnimationFrame()) return this.drawNow();
    for (const write of this.#readoutsOnShow) write();
    this.#frame ||= requestAnimationFrame(() => this.drawNow());
  }

  drawNow() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (this.closed.aborted) return;
    const live = this.#live;
    this.#onShow = this.#write(this.#outermost, live).filter(
      ({ element }) => !this.#waiting.some((part) => part.contains(element)),
    );
    const figures = this.#onShow.map((place) => this.#figureOf(place));
    if (!live) {
      this.#figures = figures;
      for (const write of this.#readouts.values()) write();
      this.#readoutsOnShow = [...this.#readouts].flatMap(([each, write]) => (each.closest("[hidden]") ? [] : write));
    }
    for (const { element, figure } of this.#onShow)
      if (!live || !this.#pictures.outOfSight.has(element)) figure?.draw?.(live);
    if (!live) this.#arrangeCards?.();
    this.#pictures.measure();
  }

  /** Brings all that is inside an element up to date, hidden or not, for it to be read. @param {Element} element */
  drawHidden(element) {
    const inside = this.#write(this.#outermost, false, true).filter((place) => element.contains(place.element));
    for (const place of inside) this.#figureOf(place).draw?.(false);
  }

  /** @param {Place} place */
  #figureOf(place) {
    const { element } = place;
    if (place.figure) return place.figure;
    const { figure = "", options = "" } = element.dataset;
    const given = JSON.parse(options, (_, value) => (value?.$ ? this.program.live(value.$) : value));
    place.figure = this.host.kinds[figure].mount(element, this, given);
    return place.figure;
  }

  /** @param {1 | -1} direction @returns {boolean | undefined} Undefined if it has nothing to step through. */
  step(direction) {
    const stepping = this.#figures.filter((figure) => figure.step);
    return stepping.length ? stepping.some((figure) => figure.step?.(direction)) : undefined;
  }

  /** @param {string} name */
  can(name) {
    const action = this.#action(name);
    return Boolean(action && (action.enabled?.() ?? true));
  }

  /** @param {string} name @param {HTMLElement} [source] */
  act(name, source = this.root) {
    this.#action(name)?.run(source);
  }

  /** @param {string} name @returns {Action | undefined} */
  #action(name) {
    const { store } = this;
    /** @type {Record<string, Action>} */
    const common = {
      undo: { run: () => store.undo(), enabled: () => store.past.length },
      redo: { run: () => store.redo(), enabled: () => store.future.length },
      reset: { run: () => store.reset(), enabled: () => store.data !== store.loaded },
      squeeze: { run: () => experiment(store, "squeeze"), enabled: () => store.m && store.movable },
    };
    const own = this.#figures.find((figure) => figure.actions?.[name]);
    return own?.actions?.[name] ?? common[name] ?? this.host.actions?.[name];
  }

  /** Writes a region's numbers, and lists its figures. @param {Region} region @param {boolean} live @param {Place[]} places */
  #write(region, live, hiddenToo = false, places = []) {
    if (!region.enter(live) && !hiddenToo) return places;
    region.contents ??= this.#wire(region.element, { writers: [], places: [], regions: [] });
    for (const write of region.contents.writers) write();
    places.push(...region.contents.places);
    for (const inner of region.contents.regions) this.#write(inner, live, hiddenToo, places);
    return places;
  }

  /** Ties an element, and all in it up to the next regions, to the values that they name. @param {HTMLElement} element @param {Contents} contents */
  #wire(element, contents) {
    const { program } = this;
    if (element.hasAttribute("data-number"))
      contents.writers.push(this.#readouts.get(element) ?? numberWriter(element, program));
    if (element.hasAttribute("data-figure")) contents.places.push({ element });
    const attributes = element.getAttribute("data-live");
    for (const [name, id] of attributes ? Object.entries(JSON.parse(attributes)) : []) {
      const value = program.live(id);
      const write = () => setAttributes(element, { [name]: isNumber(value()) ? asFloat(value()) : value() });
      contents.writers.push(onChange(value, write));
    }
    for (const child of /** @type {Iterable<HTMLElement>} */ (element.children)) {
      const when = child.getAttribute("data-when");
      if (when) contents.regions.push({ element: child, enter: shower(child, program.live(when)) });
      else if (child.hasAttribute("data-at-rest"))
        contents.regions.push({ element: child, enter: restingWhileMoving(child) });
      else this.#wire(child, contents);
    }
    return contents;
  }
}

/** @type {(value: () => unknown, write: () => void) => () => void} */
function onChange(value, write) {
  /** @type {unknown} */
  let written;
  return () => {
    if (written !== value()) write();
    written = value();
  };
}

/** @type {(element: HTMLElement) => Region["enter"]} A figure may take the attribute away while the part is in sight. */
const restingWhileMoving = (element) => (live) => !live || !element.hasAttribute("data-at-rest");

/** @type {(element: HTMLElement, condition: Live) => () => boolean} */
const shower = (element, condition) => {
  const write = onChange(condition, () => setVisible(element, condition()));
  return () => {
    write();
    return Boolean(condition());
  };
};

/** @type {(element: HTMLElement, program: Program) => () => void} */
function numberWriter(element, program) {
  const { number = "", shown: tidier = number, readout } = element.dataset;
  const [live, shown] = [program.live(number), program.live(tidier)];
  const fits = element.closest("[data-fits]");
  const writeText = onChange(shown, () => {
    const text = spelled(shown());
    setText(element, text);
    // For a style sheet that shrinks a long number to its cell.
    if (fits) element.style.setProperty("--length", String(Math.max(6, text.length)));
  });
  if (readout === undefined) return writeText;
  const writeValue = onChange(live, () =>
    element.setAttribute("data-value", isNumber(live()) ? `${asFloat(live())}` : ""),
  );
  return () => {
    writeText();
    writeValue();
  };
}
