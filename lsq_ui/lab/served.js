/** The lab inside Streamlit's page. The view lives here, and session.py keeps a copy that this holds up to date. */
import { newElement } from "../runtime/dom.js";
import { sentTo, showBoard } from "../runtime/in-streamlit.js";
import { dataEntries, packed, unpacked } from "../runtime/link.js";
import { streamlitTheme } from "../runtime/page.js";
import { keyOf } from "./address.js";
import { acceptFiles } from "./files.js";
import { Lab } from "./lab.js";
import { everythingIn, keep, recall } from "./storage.js";

/**
 * @typedef {import("../runtime/in-streamlit.js").Component} Component
 *
 * @typedef {object} Run  What session.py sends with every run of the script.
 * @property {string} session
 * @property {number} number  Of the message, in its session.
 * @property {boolean} inFragment  See `listen` there.
 * @property {string} page
 * @property {string} language
 * @property {unknown} copy  What Python takes the view to be.
 * @property {any[]} commands  Changes made in Python that it does not know to have arrived.
 * @property {boolean} wantsReply
 * @property {boolean} wantsData
 */

const BASE = new URL("../..", import.meta.url);
/** See lessons/draft.py. */
const DRAFT = "lesson";
/** Before asking again. A server that has restarted drops the reports to its old fragments in silence. */
const PATIENCE_MS = 2000;

const pathOf = (/** @type {string} */ page) => (page === "fit" ? "" : page);

/** @type {(value: unknown) => string} The same for objects that differ only in the order of their keys. */
const canonical = (value) =>
  JSON.stringify(value, (_, part) => (part?.constructor === Object ? Object.entries(part).sort() : part));

/** @type {(selector: string) => boolean} Whether one of Streamlit's elements was there to click. */
function click(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.click();
  return Boolean(element);
}

/** @type {(address: URL) => Promise<string>} Empty if it cannot be had. */
const fetchText = (address) =>
  fetch(address)
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");

class Server {
  /** @type {Component | null} A report to this one runs the page. */ #messenger = null;
  /**
   * One to this lets Python decide. Null whenever a whole run may be on its way: Streamlit loses parts of a page
   * if a fragment runs straight after it.
   * @type {Component | null}
   */
  #listener = null;
  #retry = 0;
  /** The last command that has been carried out, by session. @type {Record<string, number>} */ #done = {};
  /** @type {Map<string, Promise<string>>} Large data on their way. */ #files = new Map();
  #session = "";
  #heard = 0;
  #told = "";
  #wantedPage = "";
  #hearing = false;

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    const theme = lab.store.get("theme");
    lab.store.subscribe((live) => {
      // Streamlit takes its theme from the address, as the page loads.
      if (lab.store.get("theme") !== theme) location.reload();
      else if (!live && !this.#hearing) this.tell();
    });
    lab.actions.lesson = () => lab.showDialog("lesson");
    acceptFiles((key, fields) => lab.notify([{ key, fields }]));
    addEventListener("storage", () => this.tell());
    addEventListener("keydown", submitOnEnter, { capture: true });
    /** @param {Event} event */
    const expectRun = ({ target }) => {
      if (!(target instanceof Element && target.closest(".lsq"))) this.#listener = null;
    };
    for (const type of ["pointerup", "click", "keydown", "popstate"]) addEventListener(type, expectRun, true);
    // Streamlit disables its widgets while it has no connection, and drops what is sent meanwhile.
    new MutationObserver((changes) => {
      const button = changes
        .map(({ target }) => /** @type {Element} */ (target))
        .find((each) => each.closest(".st-key-language"));
      if (!button) return;
      lab.notify(button.matches(":disabled") ? [{ key: "shell.disconnected" }] : []);
      if (!button.matches(":disabled")) this.tell({});
    }).observe(document.body, { subtree: true, attributeFilter: ["disabled"] });
  }

  /** @param {string} page */
  open(page) {
    this.#wantedPage = page;
    // A session that is just opening has yet to draw its links.
    const follow = () => {
      if (this.#wantedPage === page && !click(`.st-key-unseen a[href="${pathOf(page)}"]`)) setTimeout(follow, 50);
    };
    // After the report of the view, so that the page's first run has its settings.
    setTimeout(() => setTimeout(follow));
  }

  /** A run of the script has begun, or ended. @param {Component} component @param {Run} run */
  hear(component, run) {
    const { lab } = this;
    if (!run.inFragment) this.#messenger = component;
    // Streamlit may start the two components of one run in either order.
    if (run.session === this.#session && run.number < this.#heard) return;
    clearTimeout(this.#retry);
    this.#listener = null;
    const commands = run.commands.filter(({ number }) => number > (this.#done[run.session] ?? 0));
    const lackingData = commands.find(({ file }) => file);
    if (lackingData) return this.#fetchData(lackingData, () => this.hear(component, run));
    this.#files.clear();
    [this.#session, this.#heard, this.#hearing] = [run.session, run.number, true];
    if (run.page === this.#wantedPage) this.#wantedPage = "";
    document.documentElement.dataset.page = run.page;
    document.documentElement.toggleAttribute("data-awaiting", false);
    lab.arrive(this.#wantedPage || run.page, run.language, streamlitTheme(component.parentElement));
    for (const command of commands) {
      this.#done[run.session] = command.number;
      this.#carryOut(command);
    }
    this.#hearing = false;
    // Where server/opening.py did not run, the address has only now got the names that Streamlit reads as it loads.
    const now = new URLSearchParams(location.search);
    const added = (/** @type {string} */ name) =>
      now.getAll(name).some((text) => !lab.address.opening.getAll(name).includes(text));
    if (added("embed") || added("embed_options")) location.reload();
    if (this.#wantedPage) this.open(this.#wantedPage);
    this.#told = run.wantsReply ? "" : canonical(run.copy);
    const told = this.tell(run.wantsData ? { values: packed(lab.store.data) } : undefined);
    if (run.inFragment && !told) this.#listener = component;
  }

  /** Sends the view if Python's copy differs, or if there is more to say. @param {object} [more] @returns {boolean} Whether it did. */
  tell(more) {
    const { lab } = this;
    const { data, settings, m, movable } = lab.store;
    const sharing = lab.dialog === "share";
    const shared = sharing && { link: lab.linkToView() ?? null, address: lab.linkWith([]) };
    const dialog = lab.dialog ? { name: lab.dialog, rows: m, ...shared } : null;
    const small = !data.fromFile && dataEntries(data);
    const copy = {
      settings,
      data: small ? packed(data) : keyOf(data),
      stored: everythingIn("localStorage"),
      dialog,
    };
    if (!more && canonical(copy) === this.#told) return false;
    this.#told = canonical(copy);
    // Until the next run is heard of, what Python shows is of an earlier view.
    document.documentElement.toggleAttribute("data-awaiting", true);
    const done = { session: this.#session, number: this.#done[this.#session] ?? 0 };
    const forDialog = dialog && !small && movable && { values: packed(data) };
    const listener = more || this.#wantedPage ? null : this.#listener;
    this.#listener = null;
    clearTimeout(this.#retry);
    if (listener) this.#retry = setTimeout(() => this.tell({}), PATIENCE_MS);
    (listener ?? this.#messenger)?.setTriggerValue("report", { ...copy, ...forDialog, done, ...more });
    return true;
  }

  /** Every run repeats the command until it is done, so after a failure another is asked for. @param {any} command @param {() => void} goOn */
  async #fetchData(command, goOn) {
    const { file } = command;
    document.documentElement.toggleAttribute("data-awaiting", true);
    if (!this.#files.has(file)) this.#files.set(file, fetchText(new URL(`lab/data/${file}.txt`, BASE)));
    const text = await this.#files.get(file);
    this.lab.notify(text ? [] : [{ key: "shell.disconnected" }]);
    if (!text) {
      this.#files.delete(file);
      this.#retry = setTimeout(() => this.tell({}), PATIENCE_MS);
      return;
    }
    [command.data.columns, command.file] = [text.split("\n").slice(0, -1), null];
    goOn();
  }

  /** @param {any} command */
  #carryOut({ settings = {}, data, key, keepsAxes, page, action, stored }) {
    const { lab } = this;
    if (data) {
      const set = unpacked(data);
      if (key) keyOf(set, key);
      lab.store[keepsAxes ? "edit" : "load"](set, settings);
    }
    if (stored) {
      const { name, part, value } = stored;
      const whole = part === null ? value : { ...recall(name, "localStorage"), [part]: value };
      if (!keep(name, whole, "localStorage") && name === DRAFT) lab.notify([{ key: "shell.link.not_stored" }]);
    }
    lab.go(page ?? lab.page, settings);
    if (action) lab.actOnArrival(action);
  }
}

/**
 * st.form tells Python nothing until it is submitted, so a reload loses what was typed. A container whose key starts
 * with "form" does without it: Enter presses its button "submit", and a new set of boxes takes the keyboard over.
 * @param {KeyboardEvent} event
 */
function submitOnEnter({ key, target, isComposing }) {
  const form = target instanceof HTMLInputElement && target.closest('[class*="st-key-form"]');
  if (!form || key !== "Enter" || isComposing) return;
  const watcher = new MutationObserver(() => {
    if (document.activeElement === document.body) form.querySelector("input")?.focus();
  });
  watcher.observe(form, { childList: true, subtree: true });
  addEventListener("focusin", () => watcher.disconnect(), { once: true });
  // After the box has handed its text to Streamlit.
  setTimeout(() => /** @type {HTMLElement | null} */ (form.querySelector(".st-key-submit button"))?.click());
}

/** @param {import("../runtime/board.js").Kinds} kinds @param {import("./lab.js").Configuration & {styles: string}} configuration */
export function start(kinds, configuration) {
  // In the body, so that it comes after the rules that Streamlit goes on adding to the head.
  document.body.append(newElement("style", {}, configuration.styles));
  /** @type {Server} */
  let server;
  Object.defineProperty(configuration.lessons, "mine", { get: () => recall(DRAFT, "localStorage") });
  const opened = Lab.open(configuration, {
    urlOf: (page) => new URL(pathOf(page), BASE),
    open: (page) => server.open(page),
    extraEntries() {
      const { theme, embed } = server.lab.store.settings;
      return { embed: embed ? "true" : null, ...(theme && { embed_options: `${theme}_theme` }) };
    },
    press: (letter) => click(`.st-key-key-${CSS.escape(letter)} button`),
  }).then((lab) => {
    server = new Server(lab);
    return lab;
  });
  // After an upgrade of the server, this is the second lab in the page.
  if (document.documentElement.dataset.page) location.reload();

  return async (/** @type {Component} */ component) => {
    const lab = await opened;
    const { run } = sentTo(component);
    if (run) return server.hear(component, run);
    const plotly = async () => new URL("plotly.js", import.meta.url).href;
    return showBoard(component, { kinds, plotly, ...lab.host }, lab);
  };
}
