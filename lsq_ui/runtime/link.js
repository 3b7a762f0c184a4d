/** The link format: the data and the settings as a query string. docs/links.md describes it. */

import { exactText, readNumber } from "./format.js";
import { fromFloat, toFloat } from "./ratio.js";
import { MAX_DIGITS, MAX_EXACT_DIGITS, MAX_EXPONENT, MAX_FEATURES, MAX_LINK_POINTS } from "./supplied.js";

/**
 * @typedef {import("./store.js").Dataset} Dataset
 * @typedef {Record<string, string>} Settings  As a link has them; a default is left out.
 * @typedef {{key: string, fields?: Record<string, string | number>}} Problem
 *
 * @typedef {object} Setting  See boards/setting.py.
 * @property {string} name
 * @property {"flag" | "choice" | "integer" | "number" | "text"} kind
 * @property {string} default
 * @property {string[]} choices
 * @property {[number, number] | null} bounds
 * @property {boolean} follows_data
 * @property {boolean} personal
 * @property {boolean} private
 */

/** Host names that lead nobody else to this computer. */
export const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;
/** Servers refuse much longer addresses. */
const MAX_DATA_CHARACTERS = 30_000;

/** @type {(feature: number) => string} */
const featureKey = (feature) => (feature ? `x${feature + 1}` : "x");
/** @type {(features: number) => string[]} */
const columnKeys = (features) => [...Array.from({ length: features }, (_, j) => featureKey(j)), "y"];
/** @type {(text: string) => string} */
const excerpt = (text) => (text.length > 24 ? `${text.slice(0, 23)}…` : text);
/** In a query string, the + of 1e+5 arrives as a space. @type {typeof readNumber} */
const linkNumber = (text, mostDigits) => readNumber(text.replace(/e (?=\d)/i, "e+"), mostDigits);

/** @type {(name: string) => boolean} */
export const namesData = (name) => /^((x\d*|y)(name)?|show|story|data)$/.test(name);

/** @type {(setting: Setting, text: string) => any} Undefined if the text is no value of this setting. */
export function settingValue({ kind, choices, bounds, default: fallback }, text) {
  if (kind === "text") return text;
  if (kind === "flag") return text === "1" || text === "true" ? true : text === "0" ? false : undefined;
  if (text === "") return fallback === "" ? null : undefined;
  if (kind === "choice") return choices.includes(text) ? text : undefined;
  // A number that the lab worked out may be longer than one that anybody may type.
  const exact = linkNumber(text, MAX_EXACT_DIGITS);
  const value = exact ? toFloat(exact) : Number.NaN;
  if (!exact || (bounds && !(value >= bounds[0] && value <= bounds[1]))) return undefined;
  return kind === "number" || exact.n % exact.d === 0n ? exact : undefined;
}

/** @type {(value: any) => string} */
export function settingText(value) {
  if (value === null || typeof value === "string") return value ?? "";
  if (typeof value === "boolean") return value ? "1" : "0";
  return exactText(typeof value === "number" ? fromFloat(value) : value);
}

/** @type {(query: URLSearchParams, table: Setting[]) => {settings: Settings, problems: Problem[]}} */
export function readSettings(query, table) {
  /** @type {ReturnType<typeof readSettings>} */
  const { settings, problems } = { settings: {}, problems: [] };
  for (const setting of table) {
    const { name } = setting;
    const text = query.get(name) ?? setting.default;
    const value = settingValue(setting, text);
    if (value === undefined) problems.push({ key: "shell.link.setting", fields: { name, value: excerpt(text) } });
    else if (settingText(value) !== setting.default) settings[name] = settingText(value);
  }
  return { settings, problems };
}

/** @type {(key: string, fields: Problem["fields"]) => {problem: Problem}} */
const refusal = (key, fields) => ({ problem: { key, fields } });

/** @type {(query: URLSearchParams) => {data?: Dataset, problem?: Problem}} Neither, if the link has no data. */
export function readData(query) {
  const featureNumbers = [...query.keys()].map((key) => Number(/^x(\d+)$/.exec(key)?.[1] ?? 0));
  const features = Math.max(1, ...featureNumbers);
  if (features > MAX_FEATURES) return refusal("shell.link.features", { limit: MAX_FEATURES });
  const keys = columnKeys(features);
  if (!keys.some((key) => query.has(key))) return {};

  /** @type {string[][]} */
  const columns = [];
  for (const name of keys) {
    const text = query.get(name);
    if (text === null) return refusal("shell.link.missing", { name });
    if (query.getAll(name).length > 1) return refusal("shell.link.repeated", { name });
    const cells = text.trim() ? text.split(/[,，]/) : [];
    if (cells.length > MAX_LINK_POINTS) return refusal("shell.link.points", { limit: MAX_LINK_POINTS });
    const values = cells.map((cell) => linkNumber(cell));
    const bad = values.indexOf(null);
    if (bad >= 0) {
      const limits = { digits: MAX_DIGITS, exponent: MAX_EXPONENT };
      return refusal("shell.link.number", { name, position: bad + 1, value: excerpt(cells[bad]), ...limits });
    }
    const expected = columns[0]?.length ?? cells.length;
    if (cells.length !== expected) return refusal("shell.link.lengths", { name, count: cells.length, expected });
    columns.push(values.filter((value) => value !== null).map(exactText));
  }
  const shown = keys.indexOf(query.get("show") ?? "x");
  if (shown < 0 || shown >= features) return refusal("shell.link.missing", { name: excerpt(query.get("show") ?? "") });
  const names = keys.map((key) => query.get(`${key}name`) ?? "");
  return { data: { x: columns.slice(0, -1), y: columns[features], names, shown, story: query.get("story") === "1" } };
}

/** @type {(data: Dataset) => [string, string][] | null} Null if it is too large for a link. */
export function dataEntries({ x, y, names, shown, story }) {
  if (y.length > MAX_LINK_POINTS) return null;
  const keys = columnKeys(x.length);
  /** @type {[string, string][]} */
  const entries = [...x, y].map((column, j) => [keys[j], column.join(",")]);
  for (const [j, name] of names.entries()) if (name) entries.push([`${keys[j]}name`, name]);
  if (shown) entries.push(["show", featureKey(shown)]);
  if (story) entries.push(["story", "1"]);
  return queryString(entries).length > MAX_DATA_CHARACTERS ? null : entries;
}

/** @type {(entries: [string, string][]) => string} Lists and fractions stay readable. */
export const queryString = (entries) =>
  new URLSearchParams(entries).toString().replace(/%2C|%2F|%3B/g, decodeURIComponent);

/** The data in the shape of boards/dataset.py. @param {Dataset} data */
export const packed = ({ x, y, names, shown, fromFile = false, story = false }) => ({
  columns: [...x, y].map(String),
  names,
  shown,
  fromFile,
  story,
});

/** @type {(data: ReturnType<typeof packed>) => Dataset} */
export function unpacked({ columns, ...rest }) {
  const cells = columns.map((column) => (column ? column.split(",") : []));
  return { ...rest, x: cells.slice(0, -1), y: cells[cells.length - 1] };
}
