/** From a file or pasted text to the lab's data. Nothing changes until the reader accepts the preview. */

import { counted } from "../../shell/cells.js";
import { find, findAll, setAttributes, setText, setVisible } from "../../shell/dom.js";
import { scrollToChoice, showChoice, showReading } from "./preview.js";
import { datasetOf, fromJson, Requests, reasonFor } from "./request.js";

/**
 * @typedef {object} Import
 * @property {Blob} content
 * @property {string} name  Empty for pasted text.
 * @property {Record<string, any>} options  The reader's options, with x and y once they are chosen.
 * @property {string[]} sheets
 * @property {import("./preview.js").Reading | null} reading
 * @property {import("../../model/samples.js").Dataset | null} data
 * @property {string} problem
 * @property {string} language  That of the reading; empty until it has arrived.
 */

/** @type {Import | null} Both outlive the page, so that a change of page or language loses nothing. */
let current = null;
let pasted = "";

/** @type {Record<string, string>} The option that settles each doubt. */
const SETTLED_BY = { "table.ambiguous_number": "decimal", "table.ambiguous_date": "date_order" };

export class Importer {
  /** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab */
  constructor(root, lab) {
    this.root = root;
    this.lab = lab;
    this.requests = new Requests(find(root, ".progress"), lab, "data/read", "data.reading");
    this.requests.onCancel = () => this.startAgain();
    /** @type {HTMLInputElement} */
    this.picker = find(root, "[type=file]");
    /** @type {HTMLTextAreaElement} */
    this.box = find(root, "textarea");
    this.box.value = pasted;
    this.box.addEventListener("input", (event) => {
      pasted = this.box.value;
      if (event instanceof InputEvent && event.inputType === "insertFromPaste" && isTable(pasted)) this.paste(pasted);
    });
    this.picker.addEventListener("change", async () => {
      await this.open(this.picker.files?.[0]);
      this.picker.value = "";
    });
    root.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && this.#setOption(target));
    root.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.role) this.#choose(target);
    });
    this.#show();
    if (current && current.language !== lab.language) this.#read(current);
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    const { lab } = this;
    if (file.size > lab.values.mostBytes) return this.#refuse(lab.values.tooLarge);
    // A copy, because the browser refuses to send a file again once it has changed on disk.
    const bytes = await file.arrayBuffer().catch(() => null);
    if (bytes) this.#begin(new Blob([bytes]), file.name);
    else this.#refuse(lab.text("data.cannot_open"));
  }

  /** @param {string} text */
  paste(text) {
    // With a byte order mark, there is no encoding to work out.
    const content = new Blob(["\ufeff", text]);
    if (content.size > this.lab.values.mostBytes) return this.#refuse(this.lab.values.tooLarge);
    this.#begin(content, "");
  }

  startAgain() {
    this.requests.cancel();
    current = null;
    this.#show();
    find(this.root, "[data-action=choose-file]").focus();
  }

  /** Whether there were data to load. */
  use() {
    if (current?.data) this.lab.samples.load(current.data);
    return Boolean(current?.data);
  }

  update() {
    const data = current?.data;
    const button = find(this.root, ".use");
    const inUse = data === this.lab.samples.data;
    setVisible(button, data);
    setAttributes(button, { "aria-disabled": inUse || this.requests.busy, "data-in-use": inUse ? "" : null });
    setText(button, this.lab.text(inUse ? "data.in_use" : "data.use", { count: counted(data?.y.length ?? 0) }));
  }

  /** @param {string} reason */
  #refuse(reason) {
    this.lab.set({ entry: "open" });
    this.startAgain();
    setText(find(this.root, ".problem"), `${reason} ${this.lab.text("data.unchanged")}`);
  }

  /** @param {Blob} content @param {string} name */
  #begin(content, name) {
    current = { content, name, options: {}, sheets: [], reading: null, data: null, problem: "", language: "" };
    this.lab.set({ entry: "open" });
    for (const details of findAll(this.root, "details")) details.removeAttribute("open");
    this.#show();
    find(this.root, ".found").focus();
    this.#read(current);
  }

  /** @param {Import} job */
  async #read(job) {
    const { lab } = this;
    const answer = this.requests.send(job.options, job.content);
    job.language = "";
    this.update();
    try {
      /** @type {import("./preview.js").Reading} */
      const reading = fromJson(await answer);
      const { values, names, sheets, sheet, problem = "" } = reading;
      const data = values && names ? { ...datasetOf(values, names), fromFile: Boolean(job.name) } : null;
      Object.assign(job, { reading, sheets, problem, data });
      job.options.sheet = sheet;
    } catch (error) {
      Object.assign(job, { reading: null, data: null, problem: `${reasonFor(error)} ${lab.text("data.unchanged")}` });
    }
    job.language = lab.language;
    this.#show();
    if (job.data) lab.frame.announce(find(this.root, ".chosen").textContent ?? "");
  }

  /** @param {HTMLSelectElement} select */
  #setOption(select) {
    const name = select.dataset.option ?? "";
    if (!current) return;
    // Only the two options that settle a doubt leave the columns where they were.
    if (!Object.values(SETTLED_BY).includes(name)) Object.assign(current.options, { x: undefined, y: undefined });
    current.options[name] = JSON.parse(select.value);
    this.#read(current);
  }

  /** @param {HTMLElement} button */
  #choose(button) {
    if (!current?.reading) return;
    const { reading, options } = current;
    const column = Number(button.dataset.column);
    const others = reading.x.filter((j) => j !== column);
    if (button.dataset.role === "y") {
      // Making the only x the new y swaps the two.
      reading.x = others.length || reading.y === null ? others : [reading.y].filter((j) => j !== column);
      reading.y = column;
    } else {
      reading.x = others.length < reading.x.length ? others : [...others, column].sort((a, b) => a - b);
      if (reading.y === column) reading.y = null;
    }
    Object.assign(options, { x: reading.x, y: reading.y });
    showChoice(this.root, reading);
    this.#read(current);
  }

  #show() {
    const { root, lab } = this;
    setVisible(find(root, ".start"), !current);
    setVisible(find(root, ".found"), current);
    setText(find(root, ".problem"), current?.problem ?? "");
    this.update();
    if (!current) return;
    const { name, sheets, options, reading } = current;
    setText(find(root, ".file h2"), name || lab.text("data.pasted"));
    setVisible(find(root, ".sheet"), sheets.length > 1);
    find(root, ".sheet select").replaceChildren(...sheets.map((sheet) => new Option(sheet, JSON.stringify(sheet))));
    const doubt = SETTLED_BY[reading?.code ?? ""];
    /** @type {HTMLSelectElement[]} */
    const selects = findAll(root, "[data-option]");
    for (const select of selects) {
      select.value = JSON.stringify(options[select.dataset.option ?? ""] ?? null);
      setAttributes(select, { "aria-invalid": select.dataset.option === doubt || null });
    }
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset : {};
    showReading(root, lab, reading);
    if (focused.role) findAll(root, `[data-role="${focused.role}"][data-column="${focused.column}"]`)[0]?.focus();
    if (!options.x) scrollToChoice(root);
    if (!doubt) return;
    find(root, ".options").setAttribute("open", "");
    find(root, `[data-option=${doubt}]`).scrollIntoView({ block: "nearest" });
  }
}

/** @type {(text: string) => boolean} More than one cell's worth. */
export const isTable = (text) => /[\t\n]|\)\W*\(/.test(text.trim());
