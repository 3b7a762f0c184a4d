/** Draws any board: fills the markup that Python wrote from its live values, and runs its figures. */
import { offerCards } from "../figures/cards/enlarge.js";
import { findAll, setAttributes, setText, setVisible } from "./dom.js";
import { experiment } from "./experiments.js";
import { addStyles, notify } from "./page.js";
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
 *
 * @typedef {object} Region  A part that is skipped while it is hidden.
 * @property {(live: boolean) => boolean} enter
 * @property {(() => void)[]} writers
 * @property {{element: HTMLElement, figure?: Figure}[]} figures
 * @property {Region[]} regions
 */

const REGIONS = "[data-when], [data-at-rest]";

/** @type {(text: string, fields?: Record<string, string | number>) => string} */
export const filled = (text, fields = {}) => text.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

export class Board {
  /** @type {Figure[]} Those on show. */ #figures = [];
  /** @type {(() => void)[]} */ #readouts = [];
  /** @type {Map<string, string>} */ #colours = new Map();
  #closing = new AbortController();
  #frame = 0;
  #live = false;
  #outermost;
  #arrangeCards;

  /** @param {Element | ShadowRoot} parent @param {Drawing} drawing @param {Store} whole @param {Host} host @param {string} theme */
  constructor(parent, drawing, whole, host, theme) {
    addStyles();
    this.host = host;
    this.texts = drawing.texts;
    this.settings = drawing.settings;
    this.root = Object.assign(document.createElement("div"), { className: "lsq", innerHTML: drawing.markup });
    this.root.dataset.theme = theme;
    whole.declare(drawing.settings);
    const store = drawing.standIn ? new StandIn(whole, drawing.standIn, this) : whole;
    /** The view to keep or pass on. `store` differs from it on a board with samples of its own. */
    this.whole = whole;
    /** @type {Store} */
    this.store = store;
    const operations = Object.values(host.kinds).map((kind) => kind.operations);
    this.program = new Program(drawing.program, store, Object.assign({}, ...operations));
    this.#outermost = this.#wire();
    parent.append(this.root);
    this.#arrangeCards = offerCards(this, drawing.cardButtons);
    store.subscribe((live) => this.refresh(live), this.closed);
    this.refresh();
  }

  /** Aborts when the board is taken away. */
  get closed() {
    return this.#closing.signal;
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

  /** @param {string} key Of the tables `plot` and `board`. @param {Record<string, string | number>} [fields] */
  text(key, fields) {
    return filled(this.texts[key], fields);
  }

  /** @param {string} message An empty one clears the notice. */
  notify(message) {
    notify(message, this.text("board.close"), this.root.dataset.theme);
  }

  /** The readouts at once, and in a gesture everything else with the next frame. */
  refresh(live = false) {
    for (const write of this.#readouts) write();
    this.#live = live;
    if (live) this.drawSoon();
    else {
      this.drawNow();
      this.#arrangeCards?.();
    }
  }

  drawSoon() {
    this.#frame ||= requestAnimationFrame(() => this.drawNow());
  }

  drawNow() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (this.closed.aborted) return;
    const live = this.#live;
    // Figures measure themselves as they are mounted, so every other change to the layout comes first.
    const onShow = writeRegion(this.#outermost, live).map((entry) => this.#figureOf(entry));
    if (!live) this.#figures = onShow;
    for (const figure of onShow) figure.draw?.(live);
  }

  /** Brings all that is inside an element up to date, hidden or not, for it to be read. @param {Element} element */
  drawHidden(element) {
    const inside = writeRegion(this.#outermost, false, true).filter((entry) => element.contains(entry.element));
    for (const entry of inside) this.#figureOf(entry).draw?.(false);
  }

  /** @param {Region["figures"][number]} entry */
  #figureOf(entry) {
    entry.figure ??= this.#mount(entry.element);
    return entry.figure;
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

  /** @param {HTMLElement} element */
  #mount(element) {
    const { figure = "", options = "" } = element.dataset;
    const given = JSON.parse(options, (_, value) => (value?.$ ? this.program.live(value.$) : value));
    return this.host.kinds[figure].mount(element, this, given);
  }

  /** Ties each element to the values that it names. */
  #wire() {
    /** @type {Region} */
    const outermost = { enter: () => true, writers: [], figures: [], regions: [] };
    /** @type {Map<Element | null | undefined, Region>} */
    const regions = new Map([[null, outermost]]);
    for (const element of findAll(this.root, `${REGIONS}, [data-number], [data-live], [data-figure]`)) {
      const { when, atRest, number, readout, live, figure } = element.dataset;
      let region = regions.get(element.parentElement?.closest(REGIONS)) ?? outermost;
      if (when || atRest !== undefined) {
        const enter = when ? shower(element, this.program.live(when)) : restingWhileMoving(element);
        region.regions.push({ enter, writers: [], figures: [], regions: [] });
        region = region.regions[region.regions.length - 1];
        regions.set(element, region);
      }
      if (number) (readout ? this.#readouts : region.writers).push(numberWriter(element, this.program, number));
      if (figure) region.figures.push({ element });
      for (const [name, id] of Object.entries(JSON.parse(live ?? "{}"))) {
        const value = this.program.live(id);
        region.writers.push(() => setAttributes(element, { [name]: isNumber(value()) ? asFloat(value()) : value() }));
      }
    }
    return outermost;
  }
}

/** @type {(region: Region, live: boolean, hiddenToo?: boolean) => Region["figures"]} Writes its numbers, and lists its figures. */
function writeRegion(region, live, hiddenToo = false) {
  if (!region.enter(live) && !hiddenToo) return [];
  for (const write of region.writers) write();
  return [...region.figures, ...region.regions.flatMap((inner) => writeRegion(inner, live, hiddenToo))];
}

/** @type {(element: HTMLElement) => Region["enter"]} A figure may take the attribute away while the part is in sight. */
const restingWhileMoving = (element) => (live) => !live || !element.hasAttribute("data-at-rest");

/** @type {(element: HTMLElement, condition: Live) => () => boolean} */
const shower = (element, condition) => () => {
  setVisible(element, condition());
  return Boolean(condition());
};

/** @type {(element: HTMLElement, program: Program, id: string) => () => void} */
function numberWriter(element, program, id) {
  const [live, shown] = [program.live(id), program.live(element.dataset.shown ?? id)];
  const [isReadout, fits] = ["readout" in element.dataset, element.closest("[data-fits]")];
  /** @type {unknown[]} */
  let written = [];
  return () => {
    const value = live();
    if (value === written[0] && shown() === written[1]) return;
    written = [value, shown()];
    const text = spelled(shown());
    setText(element, text);
    if (isReadout) element.dataset.value = isNumber(value) ? String(asFloat(value)) : "";
    // For a style sheet that shrinks a long number to its cell.
    if (fits) element.style.setProperty("--length", String(Math.max(6, text.length)));
  };
}
