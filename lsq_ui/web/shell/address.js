/** Keeps the lab's state in the address, and in the tab's storage when it does not belong in a link. */
import { dataEntries, queryString, readData, readSettings, settingEntries } from "./link.js";
import { keep, randomKey, recall } from "./storage.js";

/**
 * @typedef {import("./types.js").Dataset} Dataset
 * @typedef {import("./types.js").Settings} Settings
 * @typedef {import("../model/samples.js").Samples} Samples
 */

const { pushState, replaceState } = History.prototype;
const RETRY_MS = 1000;

/** @type {(a: Dataset, b: Dataset) => boolean} */
const sameLink = (a, b) => a.y.length === b.y.length && String(dataEntries(a)) === String(dataEntries(b));

export class Address {
  /** @type {{data: Dataset, key: string} | null} The data set in storage, and its name in the link. */
  #stored = null;
  #retry = 0;

  /** @param {import("./types.js").Host} host */
  constructor(host) {
    this.configuration = host.configuration;
    this.base = host.python?.base;
  }

  /** The page that the address names. */
  page() {
    const { pages } = this.configuration;
    const path = this.base && location.pathname.slice(this.base.pathname.length);
    const name = new URLSearchParams(location.search).get("page");
    return (pages.find((page) => (this.base ? page.path === path : page.name === name)) ?? pages[0]).name;
  }

  read() {
    const query = new URLSearchParams(location.search);
    const { settings, problems } = readSettings(query, this.configuration.settings);
    let { data, problem } = readData(query);
    if (!data && query.has("data")) {
      const stored = recall("data");
      if (stored?.key === query.get("data")) this.#stored = stored;
      else problem = { key: "shell.link.lost" };
      data = this.#stored?.data;
    }
    if (problem) problems.unshift(problem);
    return { data: data ?? this.configuration.data, dataFailed: Boolean(problem), settings, problems };
  }

  /** After a reload, brings back the undo history that led to the data in the link. @param {Samples} samples */
  restoreHistory(samples) {
    const kept = recall("history");
    const sets = /** @type {Dataset[]} */ (kept?.sets);
    if (!history.state?.lab || !kept || !dataEntries(samples.data) || !sameLink(sets[kept.now[0]], samples.data))
      return;
    sets[kept.now[0]] = samples.data;
    /** @param {number[]} indices */
    const version = ([data, loaded]) => ({ data: sets[data], loaded: sets[loaded] });
    Object.assign(samples, {
      past: kept.past.map(version),
      future: kept.future.map(version),
      loaded: sets[kept.now[1]],
    });
  }

  /** @param {Samples} samples */
  keepHistory(samples) {
    /** @type {Dataset[]} */
    const sets = [];
    /** @param {Dataset} data */
    const index = (data) => (sets.includes(data) ? sets.indexOf(data) : sets.push(data) - 1);
    /** @param {import("../model/samples.js").Version} version */
    const indices = ({ data, loaded }) => [index(data), index(loaded)];
    /** @param {import("../model/samples.js").Version} version */
    const small = ({ loaded, data }) => loaded.y.length + data.y.length <= 100;
    const [past, future] = [samples.past, samples.future].map((versions) => versions.filter(small).map(indices));
    keep(
      "history",
      dataEntries(samples.loaded) && dataEntries(samples.data) ? { now: indices(samples), past, future, sets } : null,
    );
  }

  /**
   * The address of a page with this state.
   * @param {string} page @param {[string, string][]} data @param {Settings} settings
   */
  of(page, data, settings) {
    const { pages, settings: table } = this.configuration;
    const entry = pages.find(({ name }) => name === page) ?? pages[0];
    const url = this.base ? new URL(entry.path, this.base) : new URL(location.href);
    /** @type {[string, string][]} */
    const place = this.base || !entry.path ? [] : [["page", page]];
    url.search = queryString([...place, ...data, ...settingEntries(settings, table)]);
    url.hash = "";
    return url;
  }

  /**
   * How the address refers to the data: by value, or by a key to the tab's storage.
   * @param {Dataset} data @returns {{entries: [string, string][], kept: boolean}}
   */
  refer(data) {
    if (data === this.configuration.data) return { entries: [], kept: true };
    const entries = data.fromFile ? null : dataEntries(data);
    if (entries) return { entries, kept: true };
    let kept = true;
    if (this.#stored?.data !== data) {
      this.#stored = { data, key: this.#stored?.key ?? randomKey().slice(0, 8) };
      kept = keep("data", this.#stored);
    }
    return { entries: [["data", this.#stored.key]], kept };
  }

  /** @param {URL} url @param {boolean} [newEntry] */
  write(url, newEntry = false) {
    clearTimeout(this.#retry);
    try {
      (newEntry ? pushState : replaceState).call(history, { lab: true }, "", url);
    } catch {
      // Handled below, along with browsers that refuse in silence.
    }
    // Browsers limit how often the address may change. A frame with no address of its own never can.
    if (location.href !== url.href && location.protocol !== "about:") {
      this.#retry = setTimeout(() => this.write(url, newEntry), RETRY_MS);
    }
  }
}
