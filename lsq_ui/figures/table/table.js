/** The rows of a table of samples. */
import { find, setAttributes, setRows } from "../../runtime/dom.js";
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
      setRows(body, rows);
      const last = body.rows[MOST_ROWS - 1]?.cells[1];
      if (last) setAttributes(last, { colspan: m > MOST_ROWS ? cells.length : null });
    },
  };
}
