/** Keeps the view in the address, and in the browser's storage what does not belong in a link. */
import { dataEntries, namesData, packed, queryString, readData, readSettings, unpacked } from "../runtime/link.js";
import { keep, keepDataSet, recall, recallDataSet } from "./storage.js";

/**
 * @typedef {import("../runtime/store.js").Dataset} Dataset
 * @typedef {import("../runtime/store.js").View} View
 * @typedef {import("../runtime/store.js").Store} Store
 * @typedef {[string, string][]} Entries
 */

const RETRY_MS = 1000;
const MOST_POINTS_IN_HISTORY = 50;

/** @type {WeakMap<Dataset, string>} */
const keys = new WeakMap();

/** A name made from the content, so that it never comes to mean other data. @param {Dataset} data @param {string} [known] */
export function keyOf(data, known = keys.get(data)) {
  let key = known;
  if (!key) {
    const text = JSON.stringify(packed(data));
    let [one, two] = [0x811c9dc5, 0x9e3779b9];
    for (let i = 0; i < text.length; i++) {
      one = Math.imul(one ^ text.charCodeAt(i), 0x01000193);
      two = Math.imul((two << 5) | (two >>> 27), 0x85ebca6b) ^ one;
    }
    key = [one, two].map((part) => (part >>> 0).toString(36)).join("");
  }
  keys.set(data, key);
  return key;
}

export class Address {
  /** @type {Dataset | null} The last one put in storage. */ #stored = null;
  /** @type {Map<string, string | undefined>} Private settings, as this tab last read or wrote them. */ #private =
    new Map();
  #retry = 0;

  /** @param {import("./lab.js").Configuration} configuration @param {() => void} onNoRoom */
  constructor(configuration, onNoRoom) {
    this.table = configuration.settings;
    this.example = unpacked(configuration.data);
    this.onNoRoom = onNoRoom;
    this.opening = new URLSearchParams(location.search);
  }

  /** The view that the address opened with, and what was wrong with it. */
  async read() {
    const query = this.opening;
    const { settings, problems } = readSettings(query, this.table);
    let { data, problem } = readData(query);
    const key = query.get("data");
    if (!data && key !== null) {
      const stored = await recallDataSet(key);
      data = this.#stored = stored && unpacked(stored);
      if (data) keyOf(data, key);
      else problem = { key: "shell.link.lost" };
    }
    if (problem) problems.unshift(problem, { key: "shell.link.fallback" });
    return { data: data ?? this.example, settings, problems };
  }

  /** The values that a board's settings start from. @param {import("../runtime/link.js").Setting[]} table */
  readSettings(table) {
    const query = new URLSearchParams(this.opening);
    for (const { name, default: fallback } of table.filter((setting) => setting.private)) {
      this.#private.set(name, recall(`setting:${name}`, "localStorage") ?? undefined);
      query.set(name, this.#private.get(name) ?? fallback);
    }
    return readSettings(query, table);
  }

  /** @param {import("../runtime/store.js").Changes} settings */
  withoutPrivate(settings) {
    return Object.entries(settings).filter(([name]) => !this.#private.has(name));
  }

  /** The view as a query: its data by value, or by their name in storage. @param {Pick<View, "data" | "settings">} view @returns {Entries} */
  entries({ data, settings }) {
    const byValue = data === this.example ? [] : data.fromFile ? null : dataEntries(data);
    return [...(byValue ?? [["data", keyOf(data)]]), ...this.withoutPrivate(settings)];
  }

  /** Names that are not the lab's stay as they are: a page may have widgets bound to them. @param {Store} store @param {Record<string, string | null>} more */
  write(store, more) {
    clearTimeout(this.#retry);
    const view = store.own;
    // Only what has changed here, so that another tab's work stays.
    for (const [name, text] of this.#private) {
      if (text !== view.settings[name]) keep(`setting:${name}`, view.settings[name] ?? null, "localStorage");
      this.#private.set(name, view.settings[name]);
    }
    const entries = this.entries(view);
    if (entries[0]?.[0] === "data" && view.data !== this.#stored) {
      this.#stored = view.data;
      keepDataSet(keyOf(view.data), packed(view.data)).catch(this.onNoRoom);
    }
    const url = new URL(location.href);
    const others = [...url.searchParams].filter(
      ([name]) => !(namesData(name) || store.declared.has(name) || name in view.settings || name in more),
    );
    const own = Object.entries({ ...Object.fromEntries(entries), ...more }).filter(([, text]) => text !== null);
    url.search = queryString([.../** @type {Entries} */ (own), ...others]);
    try {
      if (url.href !== location.href) history.replaceState(history.state, "", url);
    } catch {
      // Handled below, along with browsers that refuse in silence.
    }
    // Browsers limit how often the address may change. A frame with no address of its own never can.
    if (location.href !== url.href && location.protocol !== "about:") {
      this.#retry = setTimeout(() => this.write(store, more), RETRY_MS);
    }
  }

  /** @param {Store} store */
  keepHistory(store) {
    const { past, future } = store.original ?? store;
    /** @type {Dataset[]} */
    const sets = [this.example];
    /** @param {Dataset} data */
    const index = (data) => (sets.includes(data) ? sets.indexOf(data) : sets.push(data) - 1);
    /** @param {View[]} views */
    const small = (views) =>
      views
        .filter(({ data, loaded }) =>
          [data, loaded].every((set) => set.y.length <= MOST_POINTS_IN_HISTORY && !set.fromFile),
        )
        .map(({ data, loaded, settings }) => [index(data), index(loaded), settings]);
    const views = { now: small([store.own]), past: small(past), future: small(future) };
    keep("history", { ...views, sets: sets.slice(1), link: this.#identity(store) });
  }

  /** After a reload, brings back the steps that led to the view in the address. @param {Store} store */
  restoreHistory(store) {
    const kept = recall("history");
    if (kept?.link !== this.#identity(store) || !kept.now.length) return;
    const sets = [this.example, ...kept.sets].with(kept.now[0][0], store.data);
    /** @param {any[]} view */
    const view = ([data, loaded, settings]) => ({ data: sets[data], loaded: sets[loaded], settings });
    store.remember(kept.past.map(view), kept.future.map(view), sets[kept.now[0][1]]);
  }

  /** @param {Store} store */
  #identity(store) {
    const ours = this.entries(store.own).filter(
      ([name]) => namesData(name) || this.table.some((setting) => setting.name === name && !setting.personal),
    );
    return String(ours.sort());
  }
}
