/** What the pages that show samples as a table have in common. */
import { MAX_DIGITS, MAX_EXPONENT } from "../generated/constants.js";
import { setAttributes, setText } from "./dom.js";

/** @typedef {import("../model/samples.js").Dataset} Dataset */

/**
 * The reader's text must never pass through HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Parameters<typeof setAttributes>[1]} attributes @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @type {(data: Dataset) => string[][]} The features, then y. */
export const columnsOf = ({ x, y }) => [...x, y];

/** @type {(columns: string[][]) => Pick<Dataset, "x" | "y">} */
export const fromColumns = (columns) => ({ x: columns.slice(0, -1), y: columns[columns.length - 1] });

/** @type {(data: Dataset) => string[]} x or x1, x2…, then y. */
export const lettersOf = ({ x }) => [...x.map((_, j) => (x.length > 1 ? `x${j + 1}` : "x")), "y"];

/** @type {(count: number) => string} */
export const counted = (count) => count.toLocaleString("en");

/** @type {(lab: import("./lab.js").Lab, typed: string) => string} */
export const notANumber = (lab, typed) =>
  lab.text("shell.not_a_number", { value: typed.slice(0, 24), digits: MAX_DIGITS, exponent: MAX_EXPONENT });

/** Writes texts into a table, reusing the rows that are there. @param {HTMLTableSectionElement} body @param {string[][]} rows */
export function writeRows(body, rows) {
  while (body.rows.length > rows.length) body.deleteRow(-1);
  for (const [i, texts] of rows.entries()) {
    const row = body.rows[i] ?? body.insertRow();
    if (row.cells.length !== texts.length) row.replaceChildren(...texts.map(() => element("td")));
    for (const [j, text] of texts.entries()) setText(row.cells[j], text);
  }
}
