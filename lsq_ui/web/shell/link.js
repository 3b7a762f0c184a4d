/** The link format: the data and the settings as a query string. docs/links.md describes it. */
import { MAX_DIGITS, MAX_EXPONENT, MAX_FEATURES, MAX_LINK_POINTS } from "../generated/constants.js";
import { exactText, readNumber } from "../model/format.js";
import { toFloat } from "../model/ratio.js";

/**
 * @typedef {import("./types.js").Dataset} Dataset
 * @typedef {import("./types.js").Setting} Setting
 * @typedef {import("./types.js").Settings} Settings
 * @typedef {{key: string, fields?: Record<string, string | number>}} Problem
 */

/** Servers refuse much longer addresses. */
const MAX_DATA_CHARACTERS = 30_000;

/** @type {(feature: number) => string} */
const featureKey = (feature) => (feature ? `x${feature + 1}` : "x");
/** @type {(features: number) => string[]} */
const columnKeys = (features) => [...Array.from({ length: features }, (_, j) => featureKey(j)), "y"];
/** @type {(text: string) => string} */
const excerpt = (text) => (text.length > 24 ? `${text.slice(0, 23)}…` : text);
/** In a query string, the + of 1e+5 arrives as a space. @type {(text: string) => ReturnType<typeof readNumber>} */
const linkNumber = (text) => readNumber(text.replace(/e (?=\d)/i, "e+"));

/** @type {(setting: Setting, text: string) => unknown} Undefined if the text is no value of this setting. */
export function settingValue({ kind, choices, bounds, default: fallback }, text) {
  if (kind === "text") return text;
  if (kind === "flag") return text === "1" ? true : text === "0" ? false : undefined;
  if (kind === "choice") return text === fallback || choices.includes(text) ? text : undefined;
  if (text === "") return fallback === "" ? null : undefined;
  const exact = linkNumber(text);
  const value = exact ? toFloat(exact) : Number.NaN;
  if (!exact || (bounds && !(value >= bounds[0] && value <= bounds[1]))) return undefined;
  if (kind === "number") return exact;
  return Number.isSafeInteger(value) ? value : undefined;
}

/** @type {(setting: Setting, value: any) => string} */
export function settingText({ kind }, value) {
  if (value === null) return "";
  if (kind === "flag") return value ? "1" : "0";
  return kind === "number" ? exactText(value) : String(value);
}

/** @type {(query: URLSearchParams, table: Setting[]) => {settings: Settings, problems: Problem[]}} */
export function readSettings(query, table) {
  /** @type {Problem[]} */
  const problems = [];
  /** @type {Settings} */
  const settings = {};
  for (const setting of table) {
    const text = query.get(setting.name) ?? setting.default;
    const value = settingValue(setting, text);
    if (value === undefined) {
      problems.push({ key: "shell.link.setting", fields: { name: setting.name, value: excerpt(text) } });
    }
    settings[setting.name] = value === undefined ? settingValue(setting, setting.default) : value;
  }
  return { settings, problems };
}

/** @type {(query: URLSearchParams) => {data?: Dataset, problem?: Problem}} Neither, if the link has no data. */
export function readData(query) {
  const featureNumbers = [...query.keys()].map((key) => Number(/^x(\d+)$/.exec(key)?.[1] ?? 0));
  const features = Math.max(1, ...featureNumbers);
  if (features > MAX_FEATURES) return { problem: { key: "shell.link.features", fields: { limit: MAX_FEATURES } } };
  const keys = columnKeys(features);
  if (!keys.some((key) => query.has(key))) return {};

  /** @type {string[][]} */
  const columns = [];
  for (const name of keys) {
    const text = query.get(name);
    if (text === null) return { problem: { key: "shell.link.missing", fields: { name } } };
    if (query.getAll(name).length > 1) return { problem: { key: "shell.link.repeated", fields: { name } } };
    const cells = text.trim() ? text.split(/[,，]/) : [];
    if (cells.length > MAX_LINK_POINTS)
      return { problem: { key: "shell.link.points", fields: { limit: MAX_LINK_POINTS } } };
    const values = cells.map(linkNumber);
    const bad = values.indexOf(null);
    if (bad >= 0) {
      const fields = {
        name,
        position: bad + 1,
        value: excerpt(cells[bad]),
        digits: MAX_DIGITS,
        exponent: MAX_EXPONENT,
      };
      return { problem: { key: "shell.link.number", fields } };
    }
    if (columns.length && cells.length !== columns[0].length) {
      return {
        problem: { key: "shell.link.lengths", fields: { name, count: cells.length, expected: columns[0].length } },
      };
    }
    columns.push(values.filter((value) => value !== null).map(exactText));
  }
  const shown = keys.indexOf(query.get("show") ?? "x");
  if (shown < 0 || shown >= features)
    return { problem: { key: "shell.link.missing", fields: { name: excerpt(query.get("show") ?? "") } } };
  const names = keys.map((key) => query.get(`${key}name`) ?? "");
  return { data: { x: columns.slice(0, -1), y: columns[features], names, shown } };
}

/** @type {(data: Dataset) => [string, string][] | null} Null if it is too large for a link. */
export function dataEntries({ x, y, names, shown }) {
  if (y.length > MAX_LINK_POINTS) return null;
  const keys = columnKeys(x.length);
  /** @type {[string, string][]} */
  const entries = [...x, y].map((column, j) => [keys[j], column.join(",")]);
  for (const [j, name] of names.entries()) if (name) entries.push([`${keys[j]}name`, name]);
  if (shown) entries.push(["show", featureKey(shown)]);
  return queryString(entries).length > MAX_DATA_CHARACTERS ? null : entries;
}

/** @type {(settings: Settings, table: Setting[]) => [string, string][]} */
export function settingEntries(settings, table) {
  return table.flatMap((setting) => {
    const text = settingText(setting, settings[setting.name]);
    return text === setting.default ? [] : [[setting.name, text]];
  });
}

/** @type {(entries: [string, string][]) => string} Lists and fractions stay readable. */
export const queryString = (entries) =>
  new URLSearchParams(entries).toString().replace(/%2C|%2F|%3B/g, decodeURIComponent);

/** The data in the shape of lsq_ui/dataset.py. @param {Dataset} data */
export const packed = ({ x, y, names, shown }) => ({ columns: [...x, y].map(String), names, shown });
