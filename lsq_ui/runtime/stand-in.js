/** The view as a board with samples of its own sees it. See boards/stand_in.py. Every change goes on to the whole view. */
import { exactText, readNumber } from "./format.js";
import { readData } from "./link.js";
import { fromFloat, parse, toFloat } from "./ratio.js";
import { Store } from "./store.js";

/** @typedef {import("./store.js").Dataset} Dataset */

/** @type {(text: string) => Dataset | undefined} */
function samplesIn(text) {
  const [x, y = ""] = text.split(";");
  return readData(new URLSearchParams({ x, y })).data;
}

/** @type {(data: Dataset) => Dataset | undefined} Undefined unless every y has a logarithm. */
function withLogs(data) {
  const logs = data.y.map((y) => Math.log(toFloat(parse(y))));
  if (!logs.every(Number.isFinite)) return undefined;
  const names = data.names.with(-1, `ln ${data.names.at(-1) || "y"}`);
  return { ...data, y: logs.map((log) => exactText(fromFloat(log))), names, logs: true };
}

export class StandIn extends Store {
  /** @type {any} What was last taken from the whole view. */ #given;

  /** @param {Store} whole @param {Record<string, string>} names Of its settings. @param {import("./board.js").Board} board */
  constructor(whole, names, board) {
    super({ x: [[]], y: [], names: [], shown: 0 }, {});
    this.whole = whole;
    this.names = names;
    this.board = board;
    this.declared = whole.declared;
    this.#follow();
    const isKnown = () => whole.settings === this.#given.whole.settings && whole.data === this.#given.whole.data;
    whole.subscribe((live) => live || isKnown() || this.#follow(), board.closed);
    this.subscribe((live) => live || this.#passOn());
  }

  undo() {
    this.commit();
    this.whole.undo();
  }

  redo() {
    this.commit();
    this.whole.redo();
  }

  reset() {
    if (this.#given.shared) this.whole.reset();
    else this.whole.set({ [this.names.samples]: null, [this.names.axes]: null });
  }

  #follow() {
    const { whole, names } = this;
    const [shared, text] = [whole.get(names.shared), whole.get(names.samples)];
    const example = /** @type {Dataset} */ (samplesIn(whole.declaration(names.samples).default));
    const source = shared ? whole.data : (samplesIn(text) ?? example);
    if (!shared && source === example) this.board.notify(this.board.text("board.unreadable_samples"));
    const data = (whole.get(names.logs) && withLogs(source)) || source;
    const edited = shared ? whole.data !== whole.loaded : names.samples in whole.settings;
    // Axes are of use only for the samples and the scale that they were kept for.
    const kind = `${shared ? "shared" : "own"}${data.logs ? "_ln" : ""};`;
    const axes = whole.get(names.axes).split(kind)[1] ?? "";
    const settings = { ...whole.settings, axes, [names.logs]: data.logs ? "1" : "0" };
    this.#given = { data, settings, shared, source, kind, whole: whole.view };
    this.mirror({ data, loaded: edited ? example : data, settings }, whole.past, whole.future);
  }

  #passOn() {
    const { whole, names } = this;
    const { data, settings, shared, kind } = this.#given;
    const changed = Object.keys({ ...settings, ...this.settings }).filter(
      (name) => settings[name] !== this.settings[name],
    );
    if (data === this.data && !changed.length) return;
    const { axes, ...changes } = Object.fromEntries(changed.map((name) => [name, this.settings[name] ?? null]));
    if (axes !== undefined) changes[names.axes] = axes && kind + axes;
    const edited = data.logs ? this.#withoutLogs() : this.data;
    const text = shared ? "" : `${edited.x[0]};${edited.y}`;
    if (data === this.data) whole.set(changes);
    else if (!shared && samplesIn(text)) whole.set({ ...changes, [names.samples]: text });
    else if (shared && !edited.y.includes("")) whole.edit(edited, changes);
    else this.#follow();
  }

  /** A sample that has not moved keeps its y to the last digit. A y past the limits is left empty. */
  #withoutLogs() {
    const { data, source } = this.#given;
    const digits = Math.min(15, Math.max(5, 5 - Math.floor(Math.log10(this.window.y.span))));
    const y = this.data.y.map((log, i) => {
      const before = [i, i + 1].find((row) => data.y[row] === log);
      if (before !== undefined) return source.y[before];
      const moved = readNumber(Math.exp(toFloat(parse(log))).toPrecision(digits));
      return moved ? exactText(moved) : "";
    });
    return { ...source, x: this.data.x, y };
  }
}
