/** The table in which X and y are typed, with its buttons. */
import { MAX_FEATURES } from "../../generated/constants.js";
import { exactText, readNumber, withMinusSign } from "../../model/format.js";
import { columnsOf, element, fromColumns, notANumber } from "../../shell/cells.js";
import { find, findAll, setAttributes, setText, setVisible, slotFiller } from "../../shell/dom.js";

/** @typedef {import("../../shell/types.js").Dataset} Dataset */

const FIRST_ROWS = 17;
const LAST_ROWS = 3;
const NARROW_CHARACTERS = 15;

/** @type {(data: Dataset, columns: string[][]) => Dataset} */
const withColumns = (data, columns) => ({ ...data, ...fromColumns(columns) });

/** @type {(data: Dataset, j: number) => string} */
const letterOf = ({ x }, j) =>
  j === x.length ? "y" : `x${String(j + 1).replace(/./g, (d) => "₀₁₂₃₄₅₆₇₈₉"[Number(d)])}`;

/** @type {(m: number) => number[]} */
function listedRows(m) {
  const count = Math.min(m, FIRST_ROWS + LAST_ROWS);
  return Array.from({ length: count }, (_, k) => (k < FIRST_ROWS ? k : m - count + k));
}

/** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab @param {import("./table.js").Table} table */
export function editor(root, lab, table) {
  /** @type {HTMLTableElement} */
  const grid = find(root, "table");
  /** @type {HTMLSelectElement} */
  const source = find(root, "select");
  const fill = slotFiller(root);
  /** @type {Dataset | null} */
  let shown = null;
  let outline = "";
  /** The cell last visited: its sample and its feature are the ones that the minus buttons remove. */
  let visited = { i: Infinity, j: Infinity };

  /** @param {string} message */
  const complain = (message) => setText(find(root, ".problem"), message);
  /** @param {HTMLElement} input */
  const placeOf = ({ dataset }) => ({ i: Number(dataset.row), j: Number(dataset.column) });
  /** @type {(i: number, j: number) => HTMLInputElement | null} */
  const inputAt = (i, j) => grid.querySelector(`[data-row="${i}"][data-column="${j}"]`);
  /** @param {Dataset} data */
  const doomed = ({ x, y }) => ({ i: Math.min(visited.i, y.length - 1), j: Math.min(visited.j, x.length - 1) });

  /** @param {Dataset} data */
  function build(data) {
    grid.replaceChildren();
    const head = grid.createTHead().insertRow();
    head.insertCell();
    for (const [j, name] of data.names.entries()) {
      const letter = letterOf(data, j).replace("x", "𝑥").replace("y", "𝑦");
      head.append(element("th", { scope: "col" }, letter, element("small", { title: name }, name)));
    }
    const body = grid.createTBody();
    for (const [k, i] of listedRows(data.y.length).entries()) {
      if (k === FIRST_ROWS && i > k) body.insertRow().insertCell().textContent = "⋮";
      const row = body.insertRow();
      row.append(element("th", { scope: "row" }, String(i + 1)));
      for (const [j, name] of data.names.entries()) {
        const label = lab.text("matrix.editor.cell", { name: name || letterOf(data, j), index: i + 1 });
        const attributes = { "data-row": i, "data-column": j, "aria-label": label, autocomplete: "off", size: 1 };
        row.insertCell().append(element("input", attributes));
      }
    }
  }

  /** @param {Dataset} data */
  function write(data) {
    const wanted = JSON.stringify([data.y.length, data.names]);
    if (wanted !== outline) build(data);
    outline = wanted;
    const columns = columnsOf(data);
    for (const input of /** @type {HTMLInputElement[]} */ (findAll(grid, "input"))) {
      const { i, j } = placeOf(input);
      const text = withMinusSign(columns[j][i]);
      if (input.value !== text) input.value = text;
      input.ariaInvalid = null;
      input.style.setProperty("--characters", String(Math.min(text.length, 14)));
    }
    const characters = columns.reduce((sum, column) => sum + Math.max(3, column[0]?.length ?? 0), 0);
    root.toggleAttribute("data-wide", characters > NARROW_CHARACTERS);
    const unlisted = data.y.length - FIRST_ROWS - LAST_ROWS;
    setVisible(find(root, ".more"), unlisted > 0);
    fill({
      samples: data.y.length,
      features: data.x.length,
      more: lab.text("matrix.editor.more", { count: unlisted }),
    });
    complain("");
  }

  function reflectButtons() {
    const { data } = table;
    const { i, j } = doomed(data);
    for (const input of findAll(grid, "input")) {
      input.toggleAttribute("data-doomed-row", placeOf(input).i === i);
      input.toggleAttribute("data-doomed-column", placeOf(input).j === j);
    }
    const usable = { ...table.can, "remove-samples": data.y.length > 1, "remove-features": data.x.length > 1 };
    for (const [action, can] of Object.entries(usable))
      setAttributes(find(root, `[data-action="${action}"]`), { "aria-disabled": !can });
    for (const [what, index] of Object.entries({ samples: i, features: j })) {
      const label = lab.text(`matrix.editor.remove_${what}`, { index: Math.max(1, index + 1) });
      setAttributes(find(root, `[data-action="remove-${what}"]`), { "aria-label": label, title: label });
    }
  }

  source.addEventListener("change", () => table.open(source.value));
  grid.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    visited = placeOf(target);
    target.select();
    reflectButtons();
  });
  grid.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const { data } = table;
    const { i, j } = placeOf(target);
    const value = readNumber(target.value);
    const columns = columnsOf(data);
    if (value) {
      table.edit(withColumns(data, columns.with(j, columns[j].with(i, exactText(value)))));
      write(table.data);
    } else {
      target.ariaInvalid = "true";
      complain(notANumber(lab, target.value));
    }
  });
  grid.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLInputElement)) return;
    const { i, j } = placeOf(event.target);
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Escape") write(table.data);
    if (!down) return;
    event.preventDefault();
    inputAt(i + down, j)?.focus();
  });

  return {
    update() {
      source.value = table.source !== "shared" && lab.settings.rows ? "edited" : table.source;
      if (table.data !== shown) write(table.data);
      shown = table.data;
      reflectButtons();
    },

    /** @type {Record<string, () => void>} */
    actions: {
      undo: () => table.undo(),
      redo: () => table.redo(),
      reset: () => table.reset(),
      "add-samples"() {
        const { data, mostRows } = table;
        if (data.y.length >= mostRows) return complain(lab.text("matrix.editor.most_samples", { limit: mostRows }));
        const longer = columnsOf(data).map((column) => [...column, "0"]);
        table.edit(withColumns(data, longer));
        inputAt(data.y.length, 0)?.focus();
      },
      "add-features"() {
        const { data } = table;
        const d = data.x.length;
        if (d >= MAX_FEATURES) return complain(lab.text("matrix.editor.most_features", { limit: MAX_FEATURES }));
        table.edit({ ...data, x: [...data.x, data.y.map(() => "0")], names: data.names.toSpliced(d, 0, "") });
        inputAt(0, d)?.focus();
      },
      "remove-samples"() {
        const { data } = table;
        const shorter = columnsOf(data).map((column) => column.toSpliced(doomed(data).i, 1));
        table.edit(withColumns(data, shorter));
      },
      "remove-features"() {
        const { data } = table;
        const { j } = doomed(data);
        const kept = Math.max(0, data.shown - Number(data.shown >= j));
        table.edit({ ...data, x: data.x.toSpliced(j, 1), names: data.names.toSpliced(j, 1), shown: kept });
      },
    },
  };
}
