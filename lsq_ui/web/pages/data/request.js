/** Requests to the page's routes, one at a time, with a progress bar that can cancel them. */

import { fromColumns } from "../../shell/cells.js";
import { find, setAttributes, setText, setVisible } from "../../shell/dom.js";
import { Refusal } from "../../shell/lab.js";

/** A quicker answer needs no bar, which would only flash. */
const SHOW_AFTER_MS = 200;

export class Requests {
  /** @type {XMLHttpRequest | null} */ #current = null;
  #showing = 0;

  /**
   * @param {HTMLElement} element The `progress` macro of templates/data.html.
   * @param {import("../../shell/lab.js").Lab} lab @param {string} route @param {string} waiting What the bar says.
   */
  constructor(element, lab, route, waiting) {
    this.element = element;
    this.lab = lab;
    this.route = route;
    this.waiting = waiting;
    /** Runs when the reader cancels. */
    this.onCancel = () => {};
    find(element, "button").addEventListener("click", () => {
      this.cancel();
      this.onCancel();
    });
    lab.frame.closed.addEventListener("abort", () => this.cancel());
  }

  get busy() {
    return this.#current !== null;
  }

  cancel() {
    this.#current?.abort();
    this.#current = null;
    clearTimeout(this.#showing);
    setVisible(this.element, false);
  }

  /**
   * @param {object} options @param {Blob | string} [body]
   * @returns {Promise<ArrayBuffer>} Rejects with a Refusal. If cancelled or overtaken, it never settles.
   */
  send(options, body = "") {
    const { lab } = this;
    const url = lab.api(this.route);
    url.searchParams.set("options", JSON.stringify(options));
    this.cancel();
    // fetch cannot report how much of a file has been sent.
    const request = new XMLHttpRequest();
    this.#current = request;
    this.#showing = setTimeout(() => setVisible(this.element, true), SHOW_AFTER_MS);
    this.#show(null);
    request.upload.onprogress = ({ loaded, total }) => this.#show(loaded < total ? loaded / total : null);
    request.open("POST", url);
    request.responseType = "arraybuffer";
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.send(new Blob([body]));
    return new Promise((resolve, reject) => {
      request.onload = request.onerror = () => {
        const { status, response } = request;
        const refused = request.getResponseHeader("Content-Type") === "application/json";
        this.#current = null;
        this.cancel();
        if (status !== 200) reject(new Refusal(lab.text(status ? "data.failed" : "data.no_server")));
        else if (refused) reject(new Refusal(fromJson(response).error));
        else resolve(response);
      };
    });
  }

  /** @param {number | null} sent The share uploaded; null once the server is at work. */
  #show(sent) {
    setAttributes(find(this.element, "progress"), { value: sent });
    setText(find(this.element, "[role=status]"), this.lab.text(sent === null ? this.waiting : "data.sending"));
  }
}

/** @type {(bytes: ArrayBuffer) => any} */
export const fromJson = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** @type {(values: string[], names: string[]) => import("../../model/samples.js").Dataset} From comma-separated columns. */
export function datasetOf(values, names) {
  return { ...fromColumns(values.map((column) => column.split(","))), names, shown: 0 };
}

/** @type {(error: unknown) => string} The sentence of a refusal. Anything else is a bug, and is thrown on. */
export function reasonFor(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
