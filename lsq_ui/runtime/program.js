/** Carries out the arithmetic that boards/values.py recorded, and again only where something has changed. */
import { gridOf } from "./axis.js";
import { brief, exactText, fractionText, show, withMinusSign } from "./format.js";
import { heldRows } from "./held.js";
import { add, compare, div, fromFloat, magnitude, mul, neg, ONE, parse, pow, sub, toFloat, ZERO } from "./ratio.js";

/**
 * A value is a Ratio, a float, a boolean, a string, or null where it is undefined.
 *
 * @typedef {import("./ratio.js").Ratio} Ratio
 * @typedef {{(variables?: Record<string, any>): any, setting: string}} Live  Gives a value as it is now.
 * @typedef {[id: string, operation: string, detail: string, variables: number, ...inputs: string[]]} Line
 * @typedef {(inputs: (() => any)[], node: Node, program: Program) => () => any} Operation
 *
 * @typedef {object} Node
 * @property {string} id  Made from the formula, and so the same on any board.
 * @property {string} operation
 * @property {string} detail
 * @property {bigint} sources  A bit for each thing in the store that it depends on.
 * @property {boolean} free  Whether it depends on a variable.
 * @property {boolean} fixed  Whether it depends on nothing but variables.
 * @property {() => any} read
 *
 * @typedef {{time: number}} Clock  Shared by values that depend on the same things. It ticks when one of those changes.
 * @typedef {{bit: bigint, look: () => unknown, seen: unknown, clocks: Clock[]}} Source
 */

/** @type {(value: any) => boolean} */
export const isNumber = (value) => Number.isFinite(value) || typeof value?.n === "bigint";
/** @type {(value: Ratio | number) => number} */
export const asFloat = (value) => (typeof value === "number" ? value : toFloat(value));
/** @type {(value: Ratio | number) => Ratio} */
export const asExact = (value) => (typeof value === "number" ? fromFloat(value) : value);
/** @type {(value: any) => string} A value as the reader sees it. */
export const spelled = (value) => (typeof value === "string" ? value : isNumber(value) ? show(value) : "—");

/** @type {(exact: (a: Ratio, b: Ratio) => any, float: (a: number, b: number) => any) => Operation} */
const binary =
  (exact, float) =>
  ([left, right]) =>
  () => {
    const a = left();
    const b = right();
    if (a === null || b === null) return null;
    if (typeof a === "object" && typeof b === "object") return exact(a, b);
    return float(typeof a === "object" ? toFloat(a) : Number(a), typeof b === "object" ? toFloat(b) : Number(b));
  };

/** @type {(exact: (a: Ratio) => any, float?: (a: number) => any) => Operation} */
const unary =
  (exact, float = (a) => (Number.isFinite(a) ? exact(fromFloat(a)) : null)) =>
  ([input]) =>
  () => {
    const a = input();
    return a === null ? null : typeof a === "object" ? exact(a) : float(Number(a));
  };

/** @type {(value: number) => number | null} */
const finite = (value) => (Number.isFinite(value) ? value : null);

const LARGEST_EXACT_POWER = 64n;

/** @type {(base: Ratio, exponent: Ratio) => any} */
function power(base, exponent) {
  const whole = exponent.n / exponent.d;
  if (exponent.n % exponent.d || magnitude(whole) > LARGEST_EXACT_POWER)
    return finite(toFloat(base) ** toFloat(exponent));
  return whole >= 0n ? pow(base, whole) : base.n ? div(ONE, pow(base, -whole)) : null;
}

/** @type {(value: Ratio, text: string, room: number) => string} */
const inFull = (value, text, room) =>
  text.length > room || text.includes("e") ? `≈ ${show(value)}` : withMinusSign(text);

/** @type {Record<string, (value: Ratio) => string>} */
const SPELLINGS = {
  brief,
  exactly: (value) => inFull(value, exactText(value), 12),
  fraction: (value) => inFull(value, fractionText(value), 400),
  beside(value) {
    const text = fractionText(value);
    if (!text.includes("/") || text.length > 11) return "";
    return withMinusSign(`${show(value) === withMinusSign(exactText(value)) ? "=" : "≈"} ${text}`);
  },
};

/** @typedef {{counted: import("./store.js").Point[], sum: Ratio, undefinedTerms: number}} Tally */

/** @type {() => Tally} */
const emptyTally = () => ({ counted: [], sum: ZERO, undefinedTerms: 0 });
/** @type {WeakMap<object, Map<string, Tally>>} By view and formula, so that the next page need not sum again. */
const tallies = new WeakMap();

/** Σ over the samples. A drag changes it by one sample's difference. @type {Operation} */
function total([term], node, program) {
  const isOfSamplesAlone = node.fixed && !node.free;
  const known = tallies.get(program.store) ?? new Map();
  const tally = known.get(node.id) ?? emptyTally();
  if (isOfSamplesAlone) tallies.set(program.store, known.set(node.id, tally));
  /** @param {import("./store.js").Point} point @param {1 | -1} sign */
  function count(point, sign) {
    program.bind(point);
    const value = term();
    if (isNumber(value)) tally.sum = (sign > 0 ? add : sub)(tally.sum, asExact(value));
    else tally.undefinedTerms += sign;
  }
  return () => {
    const points = program.samples(node.detail === "held");
    const { x, y } = program.variables;
    const isOfOthers = tally.counted[0] !== points[0] && tally.counted[1] !== points[1];
    if (!isOfSamplesAlone || isOfOthers || tally.counted.length !== points.length) Object.assign(tally, emptyTally());
    const { counted } = tally;
    for (let i = 0; i < points.length; i++) {
      if (counted[i] === points[i]) continue;
      if (counted[i]) count(counted[i], -1);
      count(points[i], 1);
      counted[i] = points[i];
    }
    program.bind({ x, y });
    return tally.undefinedTerms ? null : tally.sum;
  };
}

/** @type {Record<string, Operation>} */
const OPERATIONS = {
  number: (_, node) => () => parse(node.detail),
  word: (_, node) => () => node.detail,
  flag: (_, node) => () => node.detail === "1",
  undefined: () => () => null,
  variable: (_, node, program) => () => program.variables[node.detail] ?? null,
  setting: (_, node, program) => () => program.store.get(node.detail),
  axis: (_, node, program) => () => {
    const [letter, part] = node.detail.split(" ");
    const range = program.store.window[letter === "x" ? "x" : "y"];
    return part === "low" ? range.low : part === "span" ? fromFloat(range.span) : gridOf(range);
  },
  total,
  part_of_step: (_, __, program) => () => program.store.partOfStep,
  named: ([value]) => value,
  labelled: (inputs, node) => () => node.detail + spelled(inputs[0]()),
  where: (inputs) => () => (inputs[0]() ? inputs[1]() : inputs[2]()),
  defined: (inputs) => () => (typeof inputs[0]() === "number" ? Number.isFinite(inputs[0]()) : inputs[0]() !== null),
  add: binary(add, (a, b) => a + b),
  subtract: binary(sub, (a, b) => a - b),
  multiply: binary(mul, (a, b) => a * b),
  divide: binary(
    (a, b) => (b.n ? div(a, b) : null),
    (a, b) => (b ? a / b : null),
  ),
  power: binary(power, (a, b) => (b === 2 ? a * a : a ** b)),
  less: binary(
    (a, b) => compare(a, b) < 0,
    (a, b) => a < b,
  ),
  at_most: binary(
    (a, b) => compare(a, b) <= 0,
    (a, b) => a <= b,
  ),
  equal(inputs, node, program) {
    const numbers = binary(
      (a, b) => !compare(a, b),
      (a, b) => a === b,
    )(inputs, node, program);
    return () => (inputs.some((input) => typeof input() === "string") ? inputs[0]() === inputs[1]() : numbers());
  },
  negate: unary(neg, (a) => -a),
  abs: unary((a) => (a.n < 0n ? neg(a) : a), Math.abs),
  floor: unary(({ n, d }) => ({ n: n / d - (n % d < 0n ? 1n : 0n), d: 1n }), Math.floor),
  float: unary(toFloat, (a) => a),
  exact: unary((a) => a),
  function(inputs, node, program) {
    /** @param {number} a */
    const apply = (a) => finite(Math[/** @type {"sqrt"} */ (node.detail)](a));
    return unary((a) => apply(toFloat(a)), apply)(inputs, node, program);
  },
  spell: (inputs, node, program) => unary(SPELLINGS[node.detail])(inputs, node, program),
};

/** @type {Record<string, (store: import("./store.js").Store, detail: string) => unknown>} What changes when these do. */
const SOURCES = {
  setting: (store, name) => store.get(name),
  axis: (store) => store.window,
  total: (store) => `${store.pointsRevision} ${store.settings.held}`,
  part_of_step: (store) => store.partOfStep,
};

export class Program {
  /** @type {Record<string, any>} */ variables = {};
  /** @type {Map<string, Line>} */ #lines = new Map();
  /** @type {Map<string, Node>} Those that have been asked for. */ #nodes = new Map();
  /** @type {Map<string, Source>} */ #sources = new Map();
  /** @type {Map<bigint, Clock>} */ #clocks = new Map();
  /** For values that depend on a variable. It ticks with every change. */ #anyChange = { time: 0 };
  #revision = -1;

  /** @param {Line[]} lines @param {import("./store.js").Store} store @param {Record<string, Operation>} [more] */
  constructor(lines, store, more = {}) {
    this.store = store;
    this.operations = { ...more, ...OPERATIONS };
    for (const line of lines) this.#lines.set(line[0], line);
    this.holdsOut = lines.some((line) => line[1] === "setting" && line[2] === "held");
  }

  /** The rows that its sums leave out. There are none unless the board uses the setting `held`. */
  get held() {
    return new Set(this.holdsOut ? heldRows(this.store.settings.held) : []);
  }

  /** The samples that are fitted, or those that are held out. */
  samples(heldOut = false) {
    const { points, settings } = this.store;
    if (!this.holdsOut || !settings.held) return heldOut ? [] : points;
    const { held } = this;
    return points.filter((_, row) => held.has(row) === heldOut);
  }

  /** @param {Record<string, any>} variables */
  bind(variables) {
    Object.assign(this.variables, variables);
    this.#anyChange.time++;
  }

  /** @param {string} id @returns {Live} */
  live(id) {
    /** @type {Node} */
    let node;
    /** @param {Record<string, any>} [variables] */
    const read = (variables) => {
      if (this.#revision !== this.store.revision) this.#catchUp();
      if (variables) this.bind(variables);
      node ??= this.#node(id);
      return node.read();
    };
    return Object.assign(read, { setting: this.#lines.get(id)?.[2] ?? "" });
  }

  /** @param {string} id @returns {Node} */
  #node(id) {
    const known = this.#nodes.get(id);
    if (known) return known;
    const [, operation, detail, variables, ...ids] = /** @type {Line} */ (this.#lines.get(id));
    const inputs = ids.map((input) => this.#node(input));
    const inherited = inputs.reduce((bits, input) => bits | input.sources, 0n);
    const sources = operation in SOURCES ? inherited | this.#source(operation, detail).bit : inherited;
    const clock = variables ? this.#anyChange : this.#clock(sources);
    /** @type {any} */
    let value;
    let computedAt = -1;
    const read = () => {
      if (computedAt !== clock.time) {
        value = compute();
        computedAt = clock.time;
      }
      return value;
    };
    const node = { id, operation, detail, sources, free: variables > 0, fixed: !inherited, read };
    const readers = inputs.map((input) => input.read);
    const compute = this.operations[operation](readers, node, this);
    this.#nodes.set(id, node);
    return node;
  }

  /** @param {string} operation @param {string} detail */
  #source(operation, detail) {
    const name = operation === "setting" ? `setting ${detail}` : operation;
    const look = () => SOURCES[operation](this.store, detail);
    const source = this.#sources.get(name) ?? { bit: 1n << BigInt(this.#sources.size), look, seen: look(), clocks: [] };
    this.#sources.set(name, source);
    return source;
  }

  /** @param {bigint} sources */
  #clock(sources) {
    let clock = this.#clocks.get(sources);
    if (clock) return clock;
    clock = { time: 0 };
    this.#clocks.set(sources, clock);
    for (const { bit, clocks } of this.#sources.values()) if (bit & sources) clocks.push(clock);
    return clock;
  }

  #catchUp() {
    this.#revision = this.store.revision;
    this.#anyChange.time++;
    for (const source of this.#sources.values()) {
      const now = source.look();
      if (now !== source.seen) for (const clock of source.clocks) clock.time++;
      source.seen = now;
    }
  }
}
