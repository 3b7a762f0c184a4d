/** Which lines of the derivation are shown, and keeping the current one in view. */
import { find, findAll, setAttributes, setVisible } from "../../shell/dom.js";

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {string} derivation
 * @property {string} draws  Which line the plot shows: "mine", "best" or "none".
 * @property {HTMLElement} element
 * @property {HTMLElement} part
 */

export class Sheet {
  /** @type {Line[]} */ #shown = [];
  /** @type {Set<Element>} */ #onScreen = new Set();
  #scrolledFor = "";
  #placing = 0;

  /** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab @param {AbortSignal} closed */
  constructor(root, lab, closed) {
    this.lab = lab;
    this.element = find(root, ".sheet");
    /** @type {Line[]} */
    this.lines = findAll(root, "[data-part]").flatMap((part) =>
      findAll(part, ".line").map((element) => {
        const { line: name = "", draws = "" } = element.dataset;
        return { name, draws, element, part, derivation: part.dataset.derivation ?? "" };
      }),
    );
    const sight = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) this.#onScreen[isIntersecting ? "add" : "delete"](target);
    });
    for (const { element } of this.lines) sight.observe(element);
    closed.addEventListener("abort", () => sight.disconnect());
    const placeAgain = () => this.#placeSoon();
    window.addEventListener("resize", placeAgain, { signal: closed });
    this.element.addEventListener("toggle", placeAgain, { capture: true });
    document.fonts.addEventListener(
      "loadingdone",
      () => {
        this.#scrolledFor = "";
        placeAgain();
      },
      { signal: closed },
    );
  }

  get current() {
    const { settings, values } = this.lab;
    const name = values.numbered[settings.line] ?? settings.line;
    return this.lines.find((line) => line.name === name) ?? this.lines[0];
  }

  /** A projector has room for one line's detail only. */
  get #allAtOnce() {
    return this.lab.settings.all_lines && !this.lab.settings.present;
  }

  /** The lines whose numbers are shown. */
  get detailed() {
    return this.#allAtOnce ? this.#shown : [this.current];
  }

  /** Those of them that a drag must keep up with. */
  get inSight() {
    return this.#allAtOnce ? this.#shown.filter(({ element }) => this.#onScreen.has(element)) : this.detailed;
  }

  show() {
    const { current, lines } = this;
    const recalled = current.part.dataset.recalls?.split(" ") ?? [];
    const reached = lines.slice(0, lines.indexOf(current) + 1);
    this.#shown = this.#allAtOnce
      ? lines.filter((line) => line.derivation === current.derivation)
      : reached.filter((line) => line.part === current.part || recalled.includes(line.name));
    const hadFocus = this.element.contains(document.activeElement) ? document.activeElement : null;
    for (const line of lines) {
      setAttributes(line.element, { "aria-current": line === current ? "step" : null });
      line.element.classList.toggle("open", this.#allAtOnce || line === current);
      line.part.classList.toggle("recalled", !this.#allAtOnce && line.part !== current.part);
    }
    this.#reveal(this.#shown);
    if (hadFocus && !hadFocus.checkVisibility()) this.element.focus({ preventScroll: true });
    this.#placeSoon();
  }

  /** @param {Line[]} shown */
  #reveal(shown) {
    const parts = new Set(shown.map((line) => line.part));
    for (const line of this.lines) {
      setVisible(line.element, shown.includes(line));
      setVisible(line.part, parts.has(line.part));
    }
  }

  #placeSoon() {
    cancelAnimationFrame(this.#placing);
    this.#placing = requestAnimationFrame(() => this.element.isConnected && this.#place());
  }

  #place() {
    const { element, current } = this;
    const { present, why, numbers, all_lines: allLines } = this.lab.settings;
    if (present) {
      // Nobody scrolls a projector: the oldest lines make room instead.
      for (let first = 0; first < this.#shown.length; first += 1) {
        this.#reveal(this.#shown.slice(first));
        if (element.scrollHeight <= element.clientHeight) break;
      }
    }
    const state = [current.name, present, allLines, !allLines && why, !allLines && numbers].join();
    const atTheStart = !this.#scrolledFor && current === this.lines[0];
    if (state !== this.#scrolledFor && !atTheStart) current.element.scrollIntoView({ block: "nearest" });
    this.#scrolledFor = state;
  }
}
