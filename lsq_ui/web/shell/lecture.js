/** Presenting: walks the beats of lsq_ui/lecture.py, one to a click. */
import { experiment } from "../draw/experiments.js";
import { find, findAll, setText, setVisible } from "./dom.js";
import { settingText } from "./link.js";
import { keep, recall } from "./storage.js";

/** @typedef {import("./types.js").Beat} Beat */

export class Lecture {
  /** @type {import("./types.js").Dataset | null} The data to return to when an experiment is over. */
  #before = null;
  #moving = new AbortController();

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.beats = lab.host.configuration.beats;
    lab.frame.reflectors.push(() => this.#reflect());
  }

  /** Where the lecture stands: the link's beat if it is on this page, else −1. */
  get #index() {
    const { settings, page } = this.lab;
    return this.beats.findIndex((beat) => beat.name === settings.beat && beat.page === page);
  }

  get #firstOnPage() {
    return this.beats.find((beat) => beat.page === this.lab.page);
  }

  /** A beat with no caption is no more than a position on its page: the one the page is at, if any. */
  get #atPosition() {
    const { lab } = this;
    const name = lab.host.configuration.pages.find((page) => page.name === lab.page)?.position;
    if (!name) return undefined;
    const position = settingText(lab.setting(name), lab.settings[name]);
    return this.beats.find(
      ({ page, caption, settings }) => page === lab.page && !caption && settings[name] === position,
    );
  }

  /** A link with present=1 starts at its page's first beat, except for what the link itself sets. */
  resume() {
    const { lab } = this;
    if (!lab.settings.present) return;
    if (this.beats[this.#index]?.experiment) this.#before = recall("experiment");
    const beat = this.#index < 0 ? (this.#atPosition ?? this.#firstOnPage) : undefined;
    if (!beat) return;
    const query = new URLSearchParams(location.search);
    const unset = Object.entries(beat.settings).filter(([name]) => !query.has(name));
    lab.settings = { ...lab.settings, ...lab.parseSettings(Object.fromEntries(unset)), beat: beat.name };
  }

  toggle() {
    const { lab } = this;
    if (!lab.settings.present) {
      const beat = this.#firstOnPage;
      return beat ? this.#enter(beat) : lab.set({ present: true });
    }
    this.#moving.abort();
    this.#endExperiment();
    // Whatever the lecture was holding back is shown again.
    const staged = this.beats.flatMap((beat) => Object.keys(beat.settings));
    lab.set(lab.defaults(["present", "beat", ...staged.filter((name) => lab.setting(name).kind === "flag")]));
  }

  /** A click. A lecturer who has jumped to another line of a derivation carries on from there. @param {1 | -1} direction */
  step(direction) {
    const { lab } = this;
    const beat = this.beats[this.#index] ?? this.#firstOnPage;
    if (beat && !beat.caption) {
      if (this.#atPosition) lab.set({ beat: this.#atPosition.name });
      else if (lab.view?.step?.(direction)) return true;
    }
    this.advance(direction);
    return true;
  }

  /** @param {1 | -1} direction */
  advance(direction) {
    const beat = this.#index < 0 ? (this.#firstOnPage ?? this.beats[0]) : this.beats[this.#index + direction];
    if (beat) this.#enter(beat);
  }

  /** @param {Beat} beat */
  async #enter(beat) {
    const { lab } = this;
    for (const dialog of findAll(lab.root, "dialog")) /** @type {HTMLDialogElement} */ (dialog).close();
    this.#moving.abort();
    this.#moving = new AbortController();
    const { signal } = this.#moving;
    if (!beat.experiment || beat.page !== lab.page) this.#endExperiment();
    if (beat.experiment) {
      this.#before ??= lab.samples.data;
      keep("experiment", this.#before);
    }
    await lab.go(beat.page, { ...lab.parseSettings(beat.settings), present: true, beat: beat.name });
    if (signal.aborted) return;
    if (this.#before) experiment(lab, beat.experiment, this.#before, AbortSignal.any([signal, lab.frame.closed]));
    if (beat.action) lab.act(beat.action, lab.root);
  }

  #endExperiment() {
    if (this.#before) this.lab.samples.edit(this.#before);
    this.#before = null;
  }

  #reflect() {
    const { lab } = this;
    const beat = lab.settings.present ? this.beats[this.#index] : undefined;
    if (!beat?.experiment) this.#before = null;
    const caption = beat?.caption ? lab.text(`lecture.${beat.caption}`) : "";
    setText(find(lab.root, ".beat-count"), beat ? `${this.#index + 1} / ${this.beats.length}` : "");
    const heading = lab.root.querySelector("main h1");
    if (!heading) return;
    setText(find(heading, ".caption"), caption);
    setVisible(find(heading, ".question"), !caption);
  }
}
