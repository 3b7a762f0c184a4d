/** Presenting: walks the beats of lsq_ui/lecture.py, one to a click. */
import { experiment } from "../runtime/experiments.js";
import { unpacked } from "../runtime/link.js";
import { Program } from "../runtime/program.js";

/**
 * @typedef {object} Beat  See lsq_ui/lecture.py.
 * @property {string} name
 * @property {string} page
 * @property {string} caption
 * @property {Record<string, string>} settings
 * @property {string} action
 * @property {string} experiment
 * @property {string} needs
 */

export class Lecture {
  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.store = lab.store;
    this.beats = lab.configuration.beats;
    this.program = new Program(lab.configuration.program, lab.store);
  }

  /** Whether the example is standing in for data that do not suit this beat. */
  get onExample() {
    const { original, loaded } = this.store;
    return Boolean(original) && loaded !== original?.view.loaded;
  }

  /** Where the lecture stands: the link's beat if it is on this page, else −1. */
  get #index() {
    return this.beats.findIndex((beat) => beat.name === this.store.get("beat") && beat.page === this.lab.page);
  }

  get #firstOnPage() {
    return this.beats.find((beat) => beat.page === this.lab.page);
  }

  /** A beat with no caption is no more than a line of a derivation: the one the page is at, if any. */
  get #atLine() {
    return this.beats.find(
      ({ page, caption, settings }) => page === this.lab.page && !caption && settings.line === this.store.get("line"),
    );
  }

  /** A link with present=1 starts at its page's first beat, except for what the link itself sets. */
  resume() {
    if (!this.store.get("present")) return;
    const named = this.beats[this.#index];
    const beat = named ?? this.#atLine ?? this.#firstOnPage;
    if (!beat) return;
    const all = Object.entries(beat.settings);
    const missing = all.filter(([name]) => !this.lab.address.opening.has(name));
    // A link that the lab wrote leaves out what is at its default. One that only names a beat leaves out all.
    const unset = named && missing.length < all.length ? [] : missing;
    this.store.set({ ...Object.fromEntries(unset), beat: beat.name });
    // A link that spells out its view shows its own data, unless it says otherwise.
    this.#demonstrate(beat, unset.length > 0 || this.store.get("stand_in"));
  }

  toggle() {
    const { store } = this;
    if (!store.get("present")) {
      const beat = this.#firstOnPage;
      return beat ? this.#enter(beat) : store.set({ present: true });
    }
    store.endDemonstration();
    // Whatever the lecture was holding back is shown again.
    const staged = this.beats.flatMap((beat) => Object.keys(beat.settings));
    const flags = staged.filter((name) => store.declaration(name).kind === "flag");
    store.set(Object.fromEntries(["present", "beat", "stand_in", ...flags].map((name) => [name, null])));
  }

  leavePage() {
    this.store.endDemonstration();
    this.store.set({ stand_in: false });
  }

  /** A click. A lecturer who has jumped to another line of a derivation carries on from there. @param {1 | -1} direction */
  step(direction) {
    this.lab.showDialog("");
    const beat = this.beats[this.#index] ?? this.#firstOnPage;
    if (beat && !beat.caption) {
      if (this.#atLine) this.store.set({ beat: this.#atLine.name });
      else if (this.lab.step(direction)) return true;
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
  #enter(beat) {
    this.lab.dialog = "";
    this.store.endDemonstration();
    this.lab.go(beat.page, { ...beat.settings, present: true, beat: beat.name });
    this.#demonstrate(beat);
    this.lab.actOnArrival(beat.action);
  }

  /** @param {Beat} beat */
  #demonstrate(beat, mayStandIn = true) {
    const suited = !mayStandIn || this.program.live(beat.needs)();
    this.store.set({ stand_in: !suited });
    if (beat.experiment || !suited) this.store.demonstrate();
    if (!suited) this.store.load(unpacked(this.lab.configuration.example), beat.settings);
    experiment(this.store, beat.experiment);
  }
}
