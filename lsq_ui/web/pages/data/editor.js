/** The samples as a table to type in. A row counts once every cell of it is a number. */
import { exactText, readNumber } from "../../model/format.js";
import { columnsOf, counted, element, fromColumns, lettersOf, notANumber } from "../../shell/cells.js";
import { find, findAll, setAttributes, setText, setVisible } from "../../shell/dom.js";

/** @typedef {import("../../model/samples.js").Dataset} Dataset */

const PAGE_ROWS = 50;

export class Editor {
  #first = 0;
  /** @type {Dataset | null} What the table shows. */ #data = null;

  /** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab */
  constructor(root, lab) {
    this.root = root;
    this.lab = lab;
    this.head = find(root, "thead tr");
    /** @type {HTMLTableSectionElement} */
    this.body = find(root, "tbody");
    this.head.addEventListener("change", () => this.#rename());
    this.body.addEventListener("change", ({ target }) => this.#commit(rowOf(target)));
    this.body.addEventListener("keydown", (event) => this.#key(event));
    this.body.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("button")) this.#replace(rowOf(target), null);
    });
    for (const button of findAll(root, "[data-turn]")) {
      button.addEventListener("click", () => this.#turn(Number(button.dataset.turn)));
    }
  }

  update() {
    if (this.lab.samples.data !== this.#data) this.#build();
  }

  clear() {
    this.lab.samples.load({ x: [[]], y: [], names: ["", ""], shown: 0 });
    this.#inputs(this.body)[0].focus();
  }

  /** @param {ParentNode} parent @returns {HTMLInputElement[]} */
  #inputs(parent) {
    return findAll(parent, "input");
  }

  /** There is always an empty row after the last sample, if there is room for another. */
  get #rowCount() {
    return Math.min(this.lab.samples.m + 1, this.lab.values.mostRows);
  }

  #build() {
    const { data } = this.lab.samples;
    this.#data = data;
    if (this.#first >= this.#rowCount) this.#first = 0;
    const names = lettersOf(data).map((letter, j) => {
      const label = this.lab.text("data.name_of", { column: letter });
      const attributes = { value: data.names[j], placeholder: letter, maxlength: 80, "aria-label": label };
      return element("th", { scope: "col" }, element("input", attributes));
    });
    this.head.replaceChildren(element("td"), ...names, element("td"));
    this.body.replaceChildren();
    this.#extend();
  }

  /** Adds the rows that this page of the table lacks, leaving half-typed ones alone. */
  #extend() {
    const { lab, body } = this;
    const { data, m } = lab.samples;
    const end = Math.min(this.#first + PAGE_ROWS, this.#rowCount);
    while (this.#first + body.rows.length < end) {
      const index = this.#first + body.rows.length;
      const cells = columnsOf(data).map((column) => {
        const attributes = { value: column[index] ?? "", autocomplete: "off", enterkeyhint: "next" };
        return element("td", {}, element("input", attributes));
      });
      const remove = /** @type {HTMLTemplateElement} */ (find(this.root, "template")).content.cloneNode(true);
      body.append(element("tr", {}, element("th", { scope: "row" }), ...cells, element("td", {}, remove)));
    }
    const columns = lettersOf(data).map((letter, j) => data.names[j] || letter);
    for (const [i, row] of [...body.rows].entries()) {
      const number = this.#first + i + 1;
      const label = lab.text("data.remove_row", { row: number });
      setText(row.cells[0], number > m ? "+" : String(number));
      setAttributes(find(row, "button"), { "aria-label": label, title: label, disabled: number > m ? "" : null });
      for (const [j, input] of this.#inputs(row).entries()) {
        input.ariaLabel = lab.text("data.cell", { column: columns[j], row: number });
      }
    }
    const paged = this.#rowCount > PAGE_ROWS;
    const range = { first: counted(Math.min(m, this.#first + 1)), last: counted(Math.min(m, end)), count: counted(m) };
    setVisible(find(this.root, ".pager"), paged);
    setVisible(find(this.root, ".hint"), !paged);
    setText(find(this.root, ".pager span"), lab.text("data.range", range));
    this.#explain();
  }

  /** Past either end, the pages wrap round, which makes the last one a single click away. @param {number} by */
  #turn(by) {
    const pages = Math.ceil(this.#rowCount / PAGE_ROWS);
    this.#first = ((this.#first / PAGE_ROWS + by + pages) % pages) * PAGE_ROWS;
    this.#build();
    find(this.root, ".scrolls").scrollTop = 0;
  }

  /** @param {Dataset} data */
  #load(data) {
    this.#data = data;
    this.lab.samples.load(data);
    this.#extend();
  }

  #rename() {
    const { samples } = this.lab;
    this.#data = { ...samples.data, names: this.#inputs(this.head).map((input) => input.value.trim()) };
    samples.edit(this.#data);
    this.#extend();
  }

  /** @param {HTMLTableRowElement} row */
  #commit(row) {
    if (!row.isConnected) return;
    const texts = this.#inputs(row).map((input) => input.value.trim());
    const values = texts.map(readNumber).flatMap((value) => (value ? exactText(value) : []));
    if (values.length === texts.length) this.#replace(row, values);
    else if (texts.some(Boolean)) this.#explain();
    else this.#replace(row, null);
  }

  /** @param {HTMLTableRowElement} row @param {string[] | null} values Null removes the sample. */
  #replace(row, values) {
    const { data, m } = this.lab.samples;
    const place = row.sectionRowIndex;
    const index = this.#first + place;
    const old = columnsOf(data);
    if (values ? values.every((value, j) => value === old[j][index]) : index >= m) return this.#explain();
    const columns = old.map((column, j) => column.toSpliced(index, 1, ...(values ? [values[j]] : [])));
    if (!values) {
      const hadFocus = row.contains(document.activeElement);
      // Later rows move up by hand, since removing a row while it loses the focus would lose the focus too.
      const rows = [...this.body.rows].slice(place).map((later) => this.#inputs(later));
      for (const [i, inputs] of rows.entries()) {
        for (const [j, input] of inputs.entries()) input.value = rows[i + 1]?.[j].value ?? columns[j][index + i] ?? "";
      }
      if (this.#first + this.body.rows.length > m) this.body.deleteRow(-1);
      if (hadFocus && !row.isConnected) this.#inputs(this.body).at(-1)?.focus();
    }
    this.#load({ ...data, ...fromColumns(columns) });
  }

  /** Marks the cells that keep their rows from counting, and says why. */
  #explain() {
    const { lab } = this;
    let [wrong, unfinished] = ["", ""];
    for (const row of this.body.rows) {
      const inputs = this.#inputs(row);
      const index = this.#first + row.sectionRowIndex;
      const begun = inputs.some((input) => input.value.trim());
      for (const input of inputs) {
        const value = input.value.trim();
        // While a new row is being filled in from the left, its empty cells are no fault.
        const faulty = value ? !readNumber(value) : begun && index < lab.samples.m;
        setAttributes(input, { "aria-invalid": faulty || null, "aria-describedby": faulty ? "cell-problem" : null });
        if (faulty && value) wrong ||= notANumber(lab, value);
        else if (faulty) unfinished ||= lab.text("data.incomplete", { row: index + 1 });
      }
    }
    setText(find(this.root, ".problem"), wrong || unfinished);
  }

  /** Enter and Tab go on in reading order, and the arrows up and down a column. @param {KeyboardEvent} event */
  #key(event) {
    const { key, target, shiftKey } = event;
    if (!(target instanceof HTMLInputElement) || event.isComposing) return;
    const row = rowOf(target);
    const width = this.#inputs(row).length;
    const by = { Enter: shiftKey ? -1 : 1, Tab: shiftKey ? 0 : 1, ArrowDown: width, ArrowUp: -width }[key];
    if (!by) return;
    let place = this.#inputs(this.body).indexOf(target) + by;
    this.#commit(row);
    if (key === "Enter" && place === PAGE_ROWS * width && this.#first + PAGE_ROWS < this.#rowCount) {
      this.#turn(1);
      place = 0;
    }
    const next = this.#inputs(this.body)[place];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  }
}

/** @type {(target: EventTarget | null) => HTMLTableRowElement} */
const rowOf = (target) => /** @type {any} */ (target).closest("tr");
