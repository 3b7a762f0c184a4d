/** The lab's state (data, settings, page) and everything a page may ask of the shell. */
import { Samples } from "../model/samples.js";
import { Address } from "./address.js";
import { reflectSettings } from "./controls.js";
import { Frame } from "./frame.js";
import { settingValue } from "./link.js";

/**
 * @typedef {import("./types.js").Settings} Settings
 * @typedef {import("./types.js").View} View
 */

/** A refusal by Python, or a lost connection; the message is in the reader's language. */
export class Refusal extends Error {}

export class Lab {
  /** @type {View | null} */ view = null;
  /** @type {any} The page's `browser_values`. */ values = null;
  /** @type {Record<string, string>} */ texts = {};
  /** @type {Record<string, (source: HTMLElement) => unknown>} Actions that work on every page. */ actions = {};
  /** @type {[string, string][]} How the address refers to the data. */ #dataEntries;
  #preferredLanguage;
  #drawing = 0;
  #live = false;

  /** @param {HTMLElement} root @param {import("./types.js").Host} host */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    const { languages, language } = host.configuration;
    const spoken = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => languages.includes(code));
    this.#preferredLanguage = language || spoken || "en";
    this.address = new Address(host);
    this.frame = new Frame(this);
    const { data, settings, problems, dataFailed } = this.address.read();
    this.page = this.address.page();
    this.settings = settings;
    this.linkProblems = dataFailed
      ? [...problems.slice(0, 1), { key: "shell.link.fallback" }, ...problems.slice(1)]
      : problems;
    this.samples = new Samples(data, (change) => this.#samplesChanged(change));
    this.address.restoreHistory(this.samples);
    this.#dataEntries = this.address.refer(data).entries;
  }

  /** The link's language, else the first of the browser's that the lab speaks. @returns {string} */
  get language() {
    return this.settings.lang || this.#preferredLanguage;
  }

  /** @param {string} key @param {Record<string, string | number>} [fields] */
  text(key, fields = {}) {
    if (!(key in this.texts)) throw new Error(`No text ${key}`);
    return this.texts[key].replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
  }

  /** @param {string} name */
  setting(name) {
    const setting = this.host.configuration.settings.find((entry) => entry.name === name);
    if (!setting) throw new Error(`No setting ${name}`);
    return setting;
  }

  /** Settings written as in a link, as values. @param {Record<string, string>} texts @returns {Settings} */
  parseSettings(texts) {
    return Object.fromEntries(
      Object.entries(texts).map(([name, text]) => [name, settingValue(this.setting(name), text)]),
    );
  }

  /** @param {string[]} names @returns {Settings} */
  defaults(names) {
    return this.parseSettings(Object.fromEntries(names.map((name) => [name, this.setting(name).default])));
  }

  /** Changes settings. While `live`, the address waits for the call that ends the gesture. @param {Settings} changes */
  set(changes, { live = false } = {}) {
    this.settings = { ...this.settings, ...changes };
    if (!live) this.#record();
    this.refresh(live);
  }

  /** Opens a page. @param {string} page @param {Settings} [changes] */
  go(page, changes = {}, { newEntry = page !== this.page } = {}) {
    this.samples.commit();
    this.page = page;
    this.settings = { ...this.settings, ...changes };
    this.#record(newEntry);
    return this.refresh();
  }

  /** The address of a page, as the tab itself would have it. @param {string} page @param {Settings} [changes] */
  addressOf(page, changes = {}) {
    return this.address.of(page, this.#dataEntries, { ...this.settings, ...changes });
  }

  /** Brings the page up to date: numbers now, pictures in this frame. For a page's own state too. */
  async refresh(live = false) {
    if (!this.frame.isCurrent) return this.frame.open();
    if (!live) this.frame.reflect();
    if (!live) reflectSettings(this);
    this.view?.update(live);
    if (!live) this.frame.announceSoon();
    this.#live = live;
    this.#drawing ||= requestAnimationFrame(() => this.drawNow());
  }

  /** For a page that changes inside an animation frame, where waiting for the next would lose one. */
  drawNow() {
    cancelAnimationFrame(this.#drawing);
    this.#drawing = 0;
    if (this.frame.isCurrent) this.view?.draw?.(this.#live);
  }

  /** Runs a `data-action`. A refusal becomes a notice. @param {string} name @param {HTMLElement} source */
  async act(name, source) {
    try {
      await (this.view?.actions?.[name] ?? this.actions[name])?.(source);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.notify(error.message);
    }
  }

  /** Shows a sentence above the page until it is dismissed. @param {string} message */
  notify(message) {
    this.frame.notify(message);
  }

  /**
   * Runs one of the page's `actions` in Python. It waits out a dropped connection. If the same action is
   * asked again before this one is answered, or the page is left, this promise never settles.
   * @param {string} action @param {unknown} [payload] @param {import("./types.js").Dataset} [data]
   * @returns {Promise<any>} Rejects with a Refusal.
   */
  async ask(action, payload = null, data = undefined) {
    if (!this.host.python) throw new Refusal(this.text("shell.needs_app"));
    const { closed } = this.frame;
    const { value, error } = await this.host.python.ask({
      page: this.page,
      action,
      payload,
      data,
      language: this.language,
    });
    if (closed.aborted) return new Promise(() => {});
    if (error) throw new Refusal(error);
    return value;
  }

  /** The address of one of the page's `routes`, with `lang` set. @param {string} path */
  api(path) {
    if (!this.host.python) throw new Refusal(this.text("shell.needs_app"));
    const url = new URL(`lab/api/${path}`, this.host.python.base);
    url.searchParams.set("lang", this.language);
    return url;
  }

  /** @param {import("../model/samples.js").Change} change */
  #samplesChanged(change) {
    if (change === "load") {
      const tied = this.host.configuration.settings.filter((setting) => setting.follows_data);
      this.settings = { ...this.settings, ...this.defaults(tied.map((setting) => setting.name)) };
    }
    if (change !== "live") {
      const { entries, kept } = this.address.refer(this.samples.data);
      this.#dataEntries = entries;
      this.#record();
      this.address.keepHistory(this.samples);
      if (!kept) this.notify(this.text("shell.link.not_kept"));
    }
    this.refresh(change === "live");
  }

  #record(newEntry = false) {
    this.address.write(this.addressOf(this.page), newEntry);
  }
}
