/** Pointing at an entry of a product, by mouse, finger or keys, lights its row and column and writes out the sum. */
import { find, findAll, setText } from "../../shell/dom.js";

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(product: Element, role: string) => HTMLElement[][]} */
const cellsOf = (product, role) => findAll(product, `.${role} tr`).map((row) => findAll(row, "td"));

/** @type {(cell: HTMLTableCellElement) => [number, number]} */
const placeOf = (cell) => [/** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex, cell.cellIndex];

/** @type {(cell: Element) => string} */
const factor = ({ textContent }) => (/^−|[×/]/.test(textContent ?? "") ? `(${textContent})` : `${textContent}`);

/** @param {HTMLTableCellElement} entry */
function light(entry) {
  const [product, sheet] = [entry.closest(".product"), entry.closest(".sheet")];
  if (!(product instanceof HTMLElement) || !sheet || entry.matches(".gap, .lit")) return;
  for (const cell of findAll(sheet, ".lit")) cell.classList.remove("lit");
  for (const line of findAll(sheet, ".working")) setText(line, "");
  for (const cell of cellsOf(product, "result").flat()) cell.tabIndex = cell === entry ? 0 : -1;

  const [i, j] = placeOf(entry);
  const row = cellsOf(product, "left")[i];
  const column = cellsOf(product, "right").map((cells) => cells[j]);
  const addend = cellsOf(product, "addend")[i] ?? [];
  const involved = [entry, ...row, ...column, ...addend];
  for (const cell of involved) cell.classList.add("lit");

  const terms = row.map((cell, k) => (cell.matches(".gap") ? "⋯" : `${factor(cell)}×${factor(column[k])}`));
  const sum = [...terms, ...addend.map(factor)].join(" + ");
  const { divisor } = product.dataset;
  const sign = involved.some((cell) => cell.matches(".rounded")) ? "≈" : "=";
  setText(find(product, ".working"), `${divisor === "1" ? sum : `[${sum}] / ${divisor}`} ${sign} ${entry.textContent}`);
}

/** Gives each product a tab stop, and shows what pointing does before anyone has pointed. @param {HTMLElement} sheet */
export function lightFirstEntry(sheet) {
  const products = findAll(sheet, ".product").filter((product) => !product.closest("[hidden]"));
  for (const product of products) if (!product.querySelector("[tabindex]")) find(product, ".result td").tabIndex = 0;
  if (!products.length || products.some((product) => product.querySelector(".lit"))) return;
  const rows = cellsOf(products[0], "result");
  light(/** @type {HTMLTableCellElement} */ (rows[Math.min(1, rows.length - 1)][0]));
}

/** @param {HTMLElement} root */
export function listenToPointing(root) {
  /** @param {Event} event */
  const entryOf = ({ target }) => (target instanceof HTMLTableCellElement && target.closest(".result") ? target : null);
  for (const type of ["pointerover", "focusin"]) {
    root.addEventListener(type, (event) => {
      const entry = entryOf(event);
      if (entry) light(entry);
    });
  }
  root.addEventListener("keydown", (event) => {
    const [entry, move] = [entryOf(event), MOVES[event.key]];
    if (!entry || !move) return;
    event.preventDefault();
    const rows = cellsOf(/** @type {Element} */ (entry.closest(".product")), "result");
    const [i, j] = placeOf(entry);
    const next = [1, 2].map((k) => rows[i + k * move[0]]?.[j + k * move[1]]).find((cell) => !cell?.matches(".gap"));
    if (!next) return;
    next.tabIndex = 0;
    next.focus();
  });
}
