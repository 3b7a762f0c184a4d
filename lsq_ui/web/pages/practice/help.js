/** Hints, then the worked solution. The setting `help` counts the hints, and goes on through the solution's steps. */
import { find, findAll, setAttributes, setText, setVisible } from "../../shell/dom.js";

export class Help {
  /** @type {HTMLElement[]} */ hints = [];
  /** @type {HTMLElement[]} */ steps = [];

  /** @param {HTMLElement} panel @param {import("../../shell/lab.js").Lab} lab */
  constructor(panel, lab) {
    this.panel = panel;
    this.lab = lab;
    this.notes = find(panel, ".notes");
  }

  get total() {
    return this.hints.length + this.steps.length;
  }

  get level() {
    return Math.min(this.lab.settings.help, this.total);
  }

  /** @returns {"hint" | "solution" | undefined} */
  get aid() {
    return this.level > this.hints.length ? "solution" : this.level ? "hint" : undefined;
  }

  /** @param {string} markup */
  load(markup) {
    this.notes.innerHTML = markup;
    this.hints = findAll(this.notes, ".hints li");
    this.steps = findAll(this.notes, ".solution li");
  }

  /** Shows more or less. @param {number} level @returns {boolean} Whether there is such a level. */
  go(level) {
    if (level < 0 || level > this.total) return false;
    const before = this.level;
    this.lab.set({ help: level });
    const first = level > this.hints.length && before < level - 1 ? this.hints.length : level - 1;
    if (level > before) [...this.hints, ...this.steps][first].scrollIntoView({ block: "nearest" });
    return true;
  }

  update() {
    const { lab, panel, hints, level, aid } = this;
    for (const [i, note] of [...hints, ...this.steps].entries()) {
      setVisible(note, i < level && (aid === "hint" || i >= hints.length));
    }
    const title = aid === "solution" ? "worked_solution" : aid ? "hints" : "stuck";
    setText(find(panel, "h2"), lab.text(`practice.${title}`));
    setText(
      find(panel, '[data-action="hint"] span'),
      hints.length ? `${Math.min(level, hints.length)}/${hints.length}` : "",
    );
    const usable = { hint: level < hints.length, solution: level < this.total, "hide-help": level > 0 };
    for (const [action, can] of Object.entries(usable)) {
      setAttributes(find(panel, `[data-action="${action}"]`), { "aria-disabled": !can });
    }
    for (const about of findAll(panel, ".about")) setVisible(about, !aid);
  }

  /** A projector cannot scroll, so earlier notes give way to the latest. */
  fit() {
    const shown = findAll(this.notes, "li:not([hidden])");
    for (const note of shown.slice(0, -1)) {
      if (this.lab.settings.present && this.panel.scrollHeight > this.panel.clientHeight) setVisible(note, false);
    }
  }
}
