/** What the pages share, served or in the offline file: one view, its link, the keys and the lessons. */
import { filled } from "../runtime/board.js";
import { listenToKeys } from "../runtime/keys.js";
import { dataEntries, LOOPBACK, queryString, settingText } from "../runtime/link.js";
import { addStyles, notify } from "../runtime/page.js";
import { Store } from "../runtime/store.js";
import { Address } from "./address.js";
import { Lessons } from "./lessons.js";

/**
 * @typedef {import("../runtime/board.js").Board} Board
 * @typedef {import("../runtime/store.js").Changes} Changes
 *
 * @typedef {object} Configuration  See configuration.py.
 * @property {import("../runtime/link.js").Setting[]} settings
 * @property {Record<string, import("./lessons.js").Lesson>} lessons
 * @property {string} usualLesson  The one that a clicker starts.
 * @property {Record<string, string>} lineOfEquation
 * @property {ReturnType<typeof import("../runtime/link.js").packed>} data  What a link with none opens.
 * @property {Configuration["data"]} example
 * @property {Record<string, Record<string, string>>} texts  By language.
 * @property {Record<string, string[]>} pageSettings
 * @property {string} [origin]  Where others reach this server.
 *
 * @typedef {object} Site  How the pages are reached.
 * @property {(page: string) => URL | undefined} urlOf  Undefined for a page that is not here.
 * @property {(page: string) => void} open  It calls `arrive` once the page shows.
 * @property {() => Record<string, string | null>} extraEntries  Names in the address that the site needs.
 * @property {(letter: string) => boolean} press
 */

const KEYS = { P: "present", F: "fullscreen", L: "language", S: "share", E: "lesson", "?": "keys" };

export class Lab {
  /** @type {Set<Board>} Those on the lab's view. */ boards = new Set();
  /** The page on show, or on its way. */ page = "";
  language = "en";
  /** The one that the site should show: "share", "keys", "lesson" or none. */ dialog = "";
  /** @type {{page: string, name: string} | null} */ #waitingAction = null;

  /** @param {Configuration} configuration @param {Site} site */
  static async open(configuration, site) {
    const address = new Address(configuration, () => lab.notify([{ key: "shell.link.not_kept" }]));
    const { data, settings, problems } = await address.read();
    /** @type {Lab} */
    const lab = new Lab(configuration, site, address, new Store(data, settings), problems);
    return lab;
  }

  /** @param {Configuration} configuration @param {Site} site @param {Address} address @param {Store} store @param {import("../runtime/link.js").Problem[]} problems */
  constructor(configuration, site, address, store, problems) {
    addStyles();
    this.configuration = configuration;
    this.site = site;
    this.address = address;
    this.store = store;
    this.problems = problems;
    store.declare(configuration.settings);
    address.restoreHistory(store);
    this.lessons = new Lessons(this);
    const languages = Object.keys(configuration.texts);
    /** @type {Record<string, () => unknown>} */
    this.actions = {
      present: () => this.lessons.toggle(),
      "leave-lesson": () => this.lessons.leave(),
      "next-beat": () => this.lessons.advance(1),
      "previous-beat": () => this.lessons.advance(-1),
      language: () =>
        store.set({ lang: languages[(languages.indexOf(store.get("lang") ?? this.language) + 1) % languages.length] }),
      theme: () => store.set({ theme: this.theme === "dark" ? "light" : "dark" }),
      reveal: () => document.querySelector(".lsq .plot")?.scrollIntoView({ block: "nearest" }),
      fullscreen: () =>
        document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.(),
      share: () => this.showDialog("share"),
      keys: () => this.showDialog("keys"),
      "close-dialog": () => this.showDialog(""),
      print: () => document.fonts.ready.then(() => window.print()),
    };
    store.subscribe((live) => live || this.#reflect());
    const page = document.documentElement;
    listenToKeys(
      page,
      store,
      (direction) => this.lessons.click(direction),
      (letter) => {
        const action = KEYS[/** @type {"P"} */ (letter)];
        if (action) this.act(action);
        return Boolean(action) || site.press(letter);
      },
    );
    // Whatever the lecturer's hand last touched must not keep the clicker's arrows.
    page.addEventListener("pointerup", () => {
      const focused = document.activeElement;
      if (
        store.get("present") &&
        focused instanceof HTMLElement &&
        focused.matches(".lsq :is([tabindex], [type=range])")
      )
        focused.blur();
    });
  }

  get theme() {
    return document.documentElement.dataset.theme;
  }

  /** What a board needs of the lab. @returns {Pick<import("../runtime/board.js").Host, "pages" | "actions" | "view">} */
  get host() {
    return {
      view: this.store,
      pages: {
        go: (page, changes) => {
          // A step's own board stands in for a page, so even a link to that page leads out of it.
          if (this.lessons.current?.step.board && !changes.beat) this.lessons.leavePage();
          this.go(page, changes);
        },
        addressOf: (page, changes) => this.addressOf(page, changes),
        linkToView: () => this.linkToView(),
        readsLesson: () => Boolean(this.lessons.current) && !this.store.get("present"),
        click: (direction) => this.lessons.click(direction),
      },
      actions: Object.fromEntries(Object.entries(this.actions).map(([name, run]) => [name, { run }])),
    };
  }

  /** @param {string} key @param {Record<string, string | number>} [fields] */
  text(key, fields) {
    return filled(this.configuration.texts[this.language][key], fields);
  }

  /** @param {import("../runtime/link.js").Problem[]} problems */
  notify(problems) {
    notify(problems.map(({ key, fields }) => this.text(key, fields)).join(" "), this.text("board.close"), this.theme);
  }

  /** A page's own settings may have been in the address from the start. @param {import("../runtime/link.js").Setting[]} settings */
  declare(settings) {
    const unseen = settings.filter(({ name }) => !this.store.declared.has(name));
    const { settings: opening, problems } = this.address.readSettings(unseen);
    this.store.declare(unseen, opening);
    if (problems.length) this.notify(problems);
    if (Object.keys(opening).length) this.store.commit();
  }

  /** @param {string} name */
  showDialog(name) {
    this.dialog = name;
    this.store.commit();
  }

  /** @param {Board} board */
  add(board) {
    this.boards.add(board);
    board.closed.addEventListener("abort", () => this.boards.delete(board));
    this.#runWaitingAction();
  }

  /** The site is showing this page, in this language and theme. @param {string} page @param {string} language @param {string} theme */
  arrive(page, language, theme) {
    const [first, moved] = [!this.page, page !== this.page];
    const translated = language !== this.language;
    Object.assign(this, { page, language });
    document.documentElement.dataset.theme = theme;
    if (moved && !first) Object.assign(this, { problems: [], dialog: "" });
    if (moved && !first && this.store.get("figure")) this.store.set({ figure: null });
    if (moved || (translated && document.querySelector(".lsq.notice"))) this.notify(this.problems);
    if (first) this.lessons.resume();
    else if (moved) this.lessons.leavePage();
    this.#reflect();
    this.#runWaitingAction();
  }

  /** @param {string} page @param {Changes} [changes] */
  go(page, changes = {}) {
    if (page !== this.page) {
      this.page = page;
      this.#waitingAction = null;
      this.notify([]);
      this.lessons.leavePage();
      this.site.open(page);
      changes = { figure: null, ...changes };
    }
    this.store.set(changes);
  }

  /** Runs an action as soon as the page that is on its way has one of that name. @param {string} [name] */
  actOnArrival(name) {
    this.#waitingAction = name ? { page: this.page, name } : null;
    this.#runWaitingAction();
  }

  /** @param {string} page @param {Changes} [changes] @param {[string, string][]} [data] */
  addressOf(page, changes = {}, data = undefined) {
    const url = this.site.urlOf(page);
    if (!url) return undefined;
    const view = this.store.own;
    const changed = this.address.withoutPrivate({ ...(data ? this.store.settings : view.settings), ...changes });
    const settings = changed.flatMap(([name, value]) =>
      value === null || settingText(value) === this.store.declared.get(name)?.default
        ? []
        : [[name, settingText(value)]],
    );
    url.search = queryString([
      ...url.searchParams,
      ...(data ?? this.address.entries({ ...view, settings: {} })),
      .../** @type {[string, string][]} */ (settings),
    ]);
    return url.href;
  }

  /** A link that brings anyone to the view on show, values included; undefined if the data are too many. */
  linkToView() {
    const { data } = this.store;
    const entries = data === this.address.example ? [] : dataEntries(data);
    return entries ? this.linkWith(entries) : undefined;
  }

  /** A link for someone else, with these data and no more settings than this page needs. @param {[string, string][]} data */
  linkWith(data) {
    const { pageSettings, origin } = this.configuration;
    const drawn = [...this.boards].flatMap((board) => board.settings.map(({ name }) => name));
    const needed = [...(pageSettings[this.page] ?? []), ...drawn];
    const elsewhere = this.page in pageSettings ? Object.values(pageSettings).flat() : [];
    // Whoever follows it has a screen and a keyboard of their own.
    const lesson = this.lessons.current?.step.board ? [] : ["lesson", "beat", "answer"];
    const left = [
      "present",
      ...lesson,
      "stand_in",
      "theme",
      "snap",
      "letters",
      ...elsewhere.filter((name) => !needed.includes(name)),
    ];
    const url = new URL(this.addressOf(this.page, Object.fromEntries(left.map((name) => [name, null])), data) ?? "");
    return (origin && LOOPBACK.test(url.hostname) ? new URL(url.pathname + url.search, origin) : url).href;
  }

  /** @param {1 | -1} direction @returns {boolean | undefined} Undefined if nothing on the page has steps. */
  step(direction) {
    let stepped;
    for (const board of this.boards) stepped ||= board.step(direction) ?? stepped;
    return stepped;
  }

  /** @param {string} name @returns {boolean} Whether anything on the page has such an action. */
  act(name) {
    const board = [...this.boards].find((each) => each.can(name));
    if (name in this.actions) this.actions[name]();
    else board?.act(name);
    return name in this.actions || Boolean(board);
  }

  #runWaitingAction() {
    const waiting = this.#waitingAction;
    this.#waitingAction = null;
    if (waiting?.page === this.page && !this.act(waiting.name)) this.#waitingAction = waiting;
  }

  #reflect() {
    const { store } = this;
    const page = document.documentElement;
    page.classList.add("lsq-page");
    page.lang = this.text("shell.language_tag");
    for (const flag of ["present", "embed"]) page.toggleAttribute(`data-${flag}`, store.get(flag));
    page.toggleAttribute("data-on-example", this.lessons.onExample);
    this.address.write(store, this.site.extraEntries());
    this.address.keepHistory(store);
  }
}
