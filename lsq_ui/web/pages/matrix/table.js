/** The data on the matrix page: one of its own examples, edited in the link, or the lab's shared data set. */
import { MAX_FEATURES, MAX_ROWS } from "../../generated/constants.js";
import { exactText, readNumber } from "../../model/format.js";
import { fromColumns } from "../../shell/cells.js";

/** @typedef {import("../../shell/types.js").Dataset} Dataset */

/** Even at the longest numbers, this many rows fit in a link. */
const MOST_EXAMPLE_ROWS = 20;
const UNDO_DEPTH = 100;
const FRESH = { rows: "", fifth: "hidden", eta: null, iterate: 0 };

/** @type {Record<"past" | "future", import("../../shell/types.js").Settings[]>} Outlives a change of page. */
const versions = { past: [], future: [] };

/** @type {(text: string) => Dataset | null} "0,1;2,3" is two samples, each a feature and a label. */
function parseRows(text) {
  const rows = text.split(";").map((row) => row.split(","));
  const width = rows[0].length;
  if (rows.length > MOST_EXAMPLE_ROWS || width < 2 || width > MAX_FEATURES + 1) return null;
  const values = rows.map((row) => row.map(readNumber).filter((value) => value !== null));
  if (values.some((row, i) => row.length !== width || rows[i].length !== width)) return null;
  const columns = rows[0].map((_, j) => values.map((row) => exactText(row[j])));
  return { ...fromColumns(columns), names: Array(width).fill(""), shown: 0 };
}

/** @type {(data: Dataset) => string} */
const rowsText = ({ x, y }) => y.map((label, i) => [...x.map((column) => column[i]), label]).join(";");

export class Table {
  /** @type {Map<string, Dataset | null>} The same text gives the same object, so nothing is asked twice. */
  #parsed = new Map();

  /** @param {import("../../shell/lab.js").Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.opening = /** @type {Dataset} */ (this.#parse(lab.values.tables.four));
    const { rows } = lab.settings;
    if (rows && !this.#parse(rows)) {
      lab.settings = { ...lab.settings, rows: "" };
      lab.notify(lab.text("matrix.broken_rows"));
    }
  }

  /** @returns {string} Unless the reader has chosen, shared data appear only if they have several features. */
  get source() {
    return this.lab.settings.source || (this.lab.samples.data.x.length > 1 ? "shared" : "four");
  }

  get #shared() {
    return this.source === "shared";
  }

  /** @returns {string} */
  get #rows() {
    return this.lab.settings.rows || this.lab.values.tables[this.source];
  }

  /** The fifth sample belongs to the first example, for as long as that keeps its shape. */
  get fifth() {
    const data = this.source === "four" ? this.#parse(this.#rows) : null;
    if (data?.y.length !== this.opening.y.length || data.x.length !== this.opening.x.length) return "";
    return this.lab.settings.fifth === "fitted" ? "fitted" : "offered";
  }

  /** @returns {Dataset} */
  get data() {
    if (this.#shared) return this.lab.samples.data;
    return this.#parse(this.fifth === "fitted" ? `${this.#rows};${this.lab.values.fifth}` : this.#rows) ?? this.opening;
  }

  get mostRows() {
    return this.#shared ? MAX_ROWS : MOST_EXAMPLE_ROWS;
  }

  get can() {
    const { samples, settings } = this.lab;
    const { past, future } = this.#shared ? samples : versions;
    const changed = this.#shared ? samples.data !== samples.loaded : settings.rows || this.fifth === "fitted";
    return { undo: past.length > 0, redo: future.length > 0, reset: Boolean(changed) };
  }

  /** @param {string} source */
  open(source) {
    this.#change({ ...FRESH, source });
  }

  /** @param {Dataset} data */
  edit(data) {
    const { source, lab } = this;
    if (this.#shared) {
      // Named, so that it stays in view when it is down to one feature.
      lab.settings = { ...lab.settings, source };
      lab.samples.edit(data);
    } else this.#change({ source, rows: rowsText(data), ...(this.fifth === "fitted" && { fifth: "hidden" }) });
  }

  reset() {
    if (this.#shared) this.lab.samples.reset();
    else this.open(this.source);
  }

  undo() {
    if (this.#shared) this.lab.samples.undo();
    else this.#travel(versions.past, versions.future);
  }

  redo() {
    if (this.#shared) this.lab.samples.redo();
    else this.#travel(versions.future, versions.past);
  }

  get #version() {
    return { source: this.source, rows: this.lab.settings.rows, fifth: this.lab.settings.fifth };
  }

  /** @param {import("../../shell/types.js").Settings} changes */
  #change(changes) {
    if (!this.#shared) versions.past = [...versions.past.slice(1 - UNDO_DEPTH), this.#version];
    versions.future = [];
    this.lab.set(changes);
  }

  /** @param {typeof versions.past} from @param {typeof versions.past} to */
  #travel(from, to) {
    const version = from.pop();
    if (!version) return;
    to.push(this.#version);
    this.lab.set(version);
  }

  /** @param {string} text */
  #parse(text) {
    if (this.#parsed.size > UNDO_DEPTH) this.#parsed.clear();
    if (!this.#parsed.has(text)) this.#parsed.set(text, parseRows(text));
    return this.#parsed.get(text) ?? null;
  }
}
