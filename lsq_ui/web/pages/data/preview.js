/** Shows a table that Python has read: its first rows, the choice of columns, and the rows left out. */

import { counted, element } from "../../shell/cells.js";
import { find, findAll, setText, setVisible } from "../../shell/dom.js";

/**
 * @typedef {import("../../shell/lab.js").Lab} Lab
 *
 * @typedef {object} Reading  See `read` in lsq_ui/data_jobs.py.
 * @property {string[]} sheets
 * @property {string | null} sheet
 * @property {string[]} columns
 * @property {("number" | "date" | "text")[]} kinds
 * @property {[number, ...string[]][]} rows
 * @property {number} rowCount
 * @property {boolean} sideways
 * @property {[number, string][]} notes
 * @property {number} noteCount
 * @property {number[]} x
 * @property {number | null} y
 * @property {string} [problem]
 * @property {string} [code]
 * @property {string[]} [values]
 * @property {string[]} [names]
 * @property {[number, string][]} [dropped]
 * @property {number} [droppedCount]
 */

/** @param {HTMLElement} root @param {Lab} lab @param {Reading | null} reading */
export function showReading(root, lab, reading) {
  const table = find(root, ".preview table");
  setVisible(find(root, ".preview"), reading);
  table.replaceChildren(...(reading ? [headOf(lab, reading), bodyOf(reading)] : []));
  const dropped = { count: counted(reading?.droppedCount ?? 0), total: counted(reading?.rowCount ?? 0) };
  showList(find(root, ".dropped"), lab, lab.text("data.dropped", dropped), reading?.dropped, reading?.droppedCount);
  const notes = lab.text("data.notes", { count: counted(reading?.noteCount ?? 0) });
  showList(find(root, ".notes"), lab, notes, reading?.notes, reading?.noteCount);
  setText(find(root, ".chosen"), reading ? sentence(lab, reading) : "");
  if (reading) showChoice(root, reading);
}

/** @param {HTMLElement} root @param {{x: number[], y: number | null}} choice */
export function showChoice(root, { x, y }) {
  for (const button of findAll(root, "[data-role]")) {
    const column = Number(button.dataset.column);
    button.ariaPressed = String(button.dataset.role === "x" ? x.includes(column) : y === column);
  }
  /** @type {HTMLTableRowElement[]} */
  const rows = findAll(root, ".preview tr");
  for (const cell of rows.flatMap((row) => [...row.cells])) {
    cell.classList.toggle("taken", x.includes(cell.cellIndex - 1) || y === cell.cellIndex - 1);
  }
}

/** In a wide table the first guess may be out of sight. @param {HTMLElement} root */
export function scrollToChoice(root) {
  const preview = find(root, ".preview");
  preview.scrollLeft = 0;
  const [first] = findAll(preview, ".taken");
  if (first && first.offsetLeft + first.offsetWidth > preview.clientWidth) preview.scrollLeft = first.offsetLeft;
}

/** @param {Lab} lab @param {Reading} reading */
function headOf(lab, { columns, kinds }) {
  const heads = columns.map((name, j) => {
    const buttons = ["x", "y"].map((role) => {
      const label = lab.text(`data.as_${role}`, { name });
      return element("button", { type: "button", "data-role": role, "data-column": j, "aria-label": label }, role);
    });
    const roles = element("div", { class: "roles" }, ...(kinds[j] === "text" ? [] : buttons));
    return element("th", { scope: "col" }, element("span", { title: name }, name), roles);
  });
  return element("thead", {}, element("tr", {}, element("th", { scope: "col" }, lab.text("data.row")), ...heads));
}

/** @param {Reading} reading */
function bodyOf({ rows }) {
  const lines = rows.map(([number, ...cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, String(number)),
      ...cells.map((cell) => element("td", {}, element("span", {}, cell))),
    ),
  );
  return element("tbody", {}, ...lines);
}

/** The choice in words, with the units that dates and amounts were given. @param {Lab} lab @param {Reading} reading */
function sentence(lab, { x, y, names, columns, sideways }) {
  if (!names || y === null) return "";
  const labels = [...x, y].map((column, j) => names[j] || columns[column]);
  const fields = { y: labels[x.length], x: labels.slice(0, -1).join(lab.text("data.list_separator")) };
  return [sideways ? lab.text("data.turned") : "", lab.text("data.chosen", fields)].join(" ").trim();
}

/** @param {HTMLElement} details @param {Lab} lab @param {string} title @param {[number, string][]} rows */
function showList(details, lab, title, rows = [], count = 0) {
  setVisible(details, count);
  setText(find(details, "summary"), title);
  const items = rows.map(([row, text]) => element("li", {}, element("b", {}, lab.text("data.listed", { row })), text));
  if (count > rows.length)
    items.push(element("li", {}, lab.text("data.more", { count: counted(count - rows.length) })));
  find(details, "ul").replaceChildren(...items);
}
