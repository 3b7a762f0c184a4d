/** Questions to Python through the Streamlit component, one at a time, across dropped connections. */
import { packed } from "../shell/link.js";
import { randomKey } from "../shell/storage.js";

/**
 * @typedef {import("../shell/types.js").Question} Question
 * @typedef {import("../shell/types.js").Reply} Reply
 * @typedef {import("../shell/types.js").Dataset} Dataset
 * @typedef {object} Component
 * @property {{version: string, page: string, reply: string}} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** Below this many values, sending the data again costs less than asking whether Python still has it. */
const ALWAYS_SEND_VALUES = 1000;
const CONNECTION_STATE = "data-test-connection-state";

export class StreamlitConnection {
  /** @type {Component | null} */ #component = null;
  /** @type {{id: string, question: Question, resolve: (reply: Reply) => void}[]} */ #queue = [];
  /** @type {WeakMap<Dataset, string>} Data that Python should hold, by key. */ #keys = new WeakMap();
  /** @type {(connected: boolean) => void} */ #listener = () => {};
  #connected = true;
  /** Whether a script run is under way. A second message would interrupt it. */ #running = false;

  /** @param {URL} base */
  constructor(base) {
    this.base = base;
    new MutationObserver((records) => {
      const connected = /** @type {Element} */ (records[0].target).getAttribute(CONNECTION_STATE) === "CONNECTED";
      if (!this.#component || connected === this.#connected) return;
      this.#connected = connected;
      this.#running = false;
      this.#listener(connected);
      this.#send();
    }).observe(document.body, { subtree: true, attributeFilter: [CONNECTION_STATE] });
  }

  /** @param {(connected: boolean) => void} listener */
  onConnection(listener) {
    this.#listener = listener;
  }

  /** @param {Question} question @returns {Promise<Reply>} */
  ask(question) {
    return new Promise((resolve) => {
      const stillWanted = this.#queue.filter(
        ({ question: { page, action } }) => page === question.page && action !== question.action,
      );
      this.#queue = [...stillWanted, { id: randomKey(), question, resolve }];
      this.#send();
    });
  }

  /** A script run has ended. @param {Component} component */
  hear(component) {
    this.#component = component;
    this.#running = false;
    /** @type {(Reply & {id: string, needsData?: boolean}) | null} */
    const reply = JSON.parse(component.data.reply);
    const asked = this.#queue.find(({ id }) => id === reply?.id);
    if (reply?.needsData && asked?.question.data) {
      this.#keys.delete(asked.question.data);
    } else if (reply && asked) {
      this.#queue = this.#queue.filter((entry) => entry !== asked);
      asked.resolve(reply);
    }
    this.#send();
  }

  /** Has Streamlit run the page in the address, and forgets what other pages asked. @param {string} page */
  follow(page) {
    this.page = page;
    this.#queue = this.#queue.filter(({ question }) => question.page === page);
    this.#send();
  }

  #send() {
    if (!this.#component || !this.#connected || this.#running) return;
    const [next] = this.#queue;
    if (this.page && this.page !== this.#component.data.page) {
      this.#running = true;
      window.dispatchEvent(new PopStateEvent("popstate"));
    } else if (next) {
      this.#running = true;
      const { data, ...question } = next.question;
      this.#component.setTriggerValue("question", { id: next.id, ...question, data: data && this.#pack(data) });
    }
  }

  /** @param {Dataset} data */
  #pack(data) {
    if (this.#keys.has(data)) return { key: this.#keys.get(data) };
    if (data.y.length * (data.x.length + 1) > ALWAYS_SEND_VALUES) this.#keys.set(data, randomKey());
    return { key: this.#keys.get(data), ...packed(data) };
  }
}
