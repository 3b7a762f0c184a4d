/** The rows of a table of samples. */
import { find, setText } from "../../runtime/dom.js";
import { spelled } from "../../runtime/program.js";

const MOST_ROWS = 12;

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, { cells }) {
  /** @type {HTMLTableSectionElement} */
  const body = find(element, "tbody");
  return {
    draw() {
      const points = board.program.samples();
      const m = points.length;
      const rows = points
        .slice(0, m > MOST_ROWS ? MOST_ROWS - 1 : MOST_ROWS)
        .map((point) => [
          String(board.store.points.indexOf(point) + 1),
          ...cells.map((/** @type {any} */ cell) => spelled(cell(point))),
        ]);
      if (rows.length < m) rows.push(["⋮", board.text("board.more_rows", { count: m - rows.length })]);
      while (body.rows.length > rows.length) body.deleteRow(-1);
      for (const [i, texts] of rows.entries()) {
        const row = body.rows[i] ?? body.insertRow();
        if (row.cells.length !== texts.length) {
          row.replaceChildren(...texts.map(() => document.createElement("td")));
          if (texts.length <= cells.length) row.cells[1].colSpan = cells.length;
        }
        for (const [j, text] of texts.entries()) setText(row.cells[j], text);
      }
    },
  };
}
