/** What a sheet lists sample by sample: the terms of a sum, and tables. */
import { find, setRows, setText } from "../../runtime/dom.js";
import { exactText, roundedTo, show, withMinusSign } from "../../runtime/format.js";
import { addUp, signBetween, working } from "../formula/formula.js";

/**
 * @typedef {import("../../runtime/board.js").Mount} Mount
 * @typedef {import("../../runtime/board.js").Live} Live
 * @typedef {import("../../runtime/ratio.js").Ratio} Ratio
 */

const MOST_ROWS = 6;

/** @type {(count: number, room?: number) => (number | null)[]} The rows to list; null stands for those left out. */
const listed = (count, room = MOST_ROWS) =>
  count <= room ? [...Array(count).keys()] : [...Array(room - 2).keys(), null, count - 1];

/** @type {(value: Ratio) => string} */
const marked = (value) => `${signBetween([value], [roundedTo(value)])} ${show(value)}`;

/**
 * A column's texts (null for the gap) with the digits that it takes to add up, and its total after = or ≈.
 * @param {import("../../runtime/store.js").Point[]} points @param {Live} term @param {Ratio} total
 */
function addedUp(points, term, total) {
  const values = listed(points.length).map((row) => (row === null ? null : term(points[row])));
  if (values.includes(null)) return { texts: values.map((value) => value && show(value)), sum: marked(total), values };
  const { texts, printed } = working(values, addUp);
  return { texts, sum: `${signBetween(printed, [roundedTo(total)])} ${show(total)}`, values };
}

/** @type {Mount} */
export const terms = (element, { store }, { term, total }) => ({
  draw() {
    if (!store.m) return;
    const { texts, sum, values } = addedUp(store.points, term, total());
    const roundedTerm = values.includes(null) && values.some((value) => value && marked(value).startsWith("≈"));
    const added = texts.map((text) => text ?? "⋯").join(" + ");
    setText(element, `${added.replaceAll("+ −", "− ")} ${roundedTerm ? sum.replace("=", "≈") : sum}`);
  },
});

/** @type {Mount} */
export const table = (element, { store }, { cells, totals, totalLabel, mostRows, inFull }) => ({
  draw() {
    if (!store.m) return;
    const rows = listed(store.m, mostRows);
    /** @type {(value: Ratio) => string} */
    const spell = inFull ? (value) => withMinusSign(exactText(value)) : marked;
    /** @type {(text: string) => string} In a cell only rounding is marked. */
    const bare = (text) => text.replace("= ", "");
    const columns = cells.map((/** @type {Live} */ cell, /** @type {number} */ i) => {
      const added = totals[i] && addedUp(store.points, cell, totals[i]());
      const checks = added && !rows.includes(null);
      const texts = checks ? added.texts : rows.map((row) => (row === null ? "⋮" : spell(cell(store.points[row]))));
      return (added ? [...texts, added.sum] : texts).map(bare);
    });
    const names = [...rows.map((row) => (row === null ? "⋮" : String(row + 1))), ...(totals[0] ? [totalLabel] : [])];
    /** @type {HTMLTableSectionElement} */
    const body = find(element, "tbody");
    setRows(
      body,
      names.map((name, i) => [name, ...columns.map((/** @type {string[]} */ column) => column[i])]),
    );
    for (const [i, row] of [...body.rows].entries()) row.classList.toggle("total", i === rows.length);
  },
});
