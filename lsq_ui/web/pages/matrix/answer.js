/** One of Python's actions: asks when the question changes, and puts the reply's markup in its places. */
import { find } from "../../shell/dom.js";
import { Refusal } from "../../shell/lab.js";

/** @typedef {import("../../shell/types.js").Dataset} Dataset */

export class Answer {
  /** @type {any} The last reply. It stays on screen until the next has come. */ value = null;
  refusal = "";
  pending = false;
  /** @type {{data: Dataset, payload: unknown} | null} */ #question = null;
  /** @type {WeakMap<Dataset, {payload: unknown, value: any}>} */ #known = new WeakMap();

  /** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab @param {string} action */
  constructor(root, lab, action) {
    this.root = root;
    this.lab = lab;
    this.action = action;
  }

  /** @param {Dataset} data @param {unknown} payload @param {any} value */
  remember(data, payload, value) {
    this.#known.set(data, { payload, value });
  }

  /** @param {Dataset} data @param {string | number | null} payload */
  async want(data, payload) {
    if (this.#question?.data === data && this.#question.payload === payload) return;
    const question = { data, payload };
    this.#question = question;
    this.pending = true;
    const known = this.#known.get(data);
    let [value, refusal] = [null, ""];
    try {
      value = await (known?.payload === payload ? known.value : this.lab.ask(this.action, payload, data));
      this.remember(data, payload, value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.message;
    }
    if (this.#question !== question) return;
    Object.assign(this, { value, refusal, pending: false });
    for (const [place, markup] of Object.entries(this.value?.markup ?? {}))
      find(this.root, `[data-place="${place}"]`).innerHTML = markup;
    this.lab.refresh();
  }
}
