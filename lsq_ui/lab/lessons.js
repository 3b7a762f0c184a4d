/** Walks a lesson of lsq_ui/lessons. The settings `lesson` and `beat` say where: whoever sets them moves it. */
import { experiment, movedBy } from "../runtime/experiments.js";
import { unpacked } from "../runtime/link.js";
import { Program } from "../runtime/program.js";
import { keyOf } from "./address.js";
import { keep, recall } from "./storage.js";

/**
 * @typedef {import("../runtime/link.js").Settings} Settings
 *
 * @typedef {object} Step  See lessons/step.py.
 * @property {string} name
 * @property {string} page
 * @property {Settings} settings
 * @property {number} [data]  Which of the lesson's, from 1.
 * @property {string} [line]
 * @property {number} [options]
 * @property {number} [right]
 * @property {boolean} [board]
 * @property {string} [needs]
 * @property {string[]} [keeps]
 * @property {string} [action]
 * @property {string} [experiment]
 * @property {string} [marks]
 *
 * @typedef {object} Lesson
 * @property {boolean} presented
 * @property {Step[]} steps
 * @property {Parameters<typeof unpacked>[0][]} data
 * @property {import("../runtime/program.js").Line[]} program  For what the steps need.
 *
 * @typedef {{name: string, lesson: Lesson, step: Step}} Place
 */

const NO_STEP = "view";

export class Lessons {
  /** @type {Place | null} The step last entered. */ #place = null;
  /** @type {{place: Place, settings: Settings, screen: string} | null} Where P left the lesson. */ #left = null;
  /** `lesson` and `beat` as last acted on; null while this class is changing the view. @type {string | null} */
  #followed = null;

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.store = lab.store;
    lab.store.subscribe((live) => live || this.#follow());
  }

  /** The step on show. A lecturer who has turned to another page has none. */
  get current() {
    const place = this.#place;
    return place?.step.name === this.store.get("beat") && place?.step.page === this.lab.page ? place : null;
  }

  /** Whether the example is standing in for data that do not suit this step. */
  get onExample() {
    return this.store.get("stand_in") && Boolean(this.store.original);
  }

  /** Opens what the link names. One that sets nothing of its step gets all of it. */
  resume() {
    const { store, lab } = this;
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (arrival?.type !== "reload") keep("before-lesson", null);
    const bare = [...lab.address.opening.keys()].every((name) => name === "lang" || name === "theme");
    if (bare && lab.configuration.usualLesson === "mine") store.set({ lesson: "mine" });
    const { beat, lesson, present } = store.settings;
    this.#followed = this.#asked;
    if (beat === NO_STEP || !(lesson || present)) return;
    const onPage = !lesson && !beat;
    const place = this.#find((steps) =>
      onPage ? (this.#atLine(steps) ?? this.#firstOnPage(steps)) : this.#named(steps),
    );
    if (!place) return onPage ? store.set({ beat: NO_STEP }) : this.#refuse();
    const staged = Object.keys(place.step.settings);
    const given = this.#viewSettings;
    if (!recall("before-lesson")) this.#rememberView("", [...staged, "answer", "point"]);
    const whole = onPage || !staged.some((name) => lab.address.opening.has(name));
    const defaults = staged.filter((name) => lab.address.opening.has(name) || !whole).map((name) => [name, null]);
    // The address holds the reader's own values of these while a step shows other data.
    const set = Object.entries({ ...Object.fromEntries(defaults), ...given });
    const kept = set.filter(([name]) => !(place.step.data && store.declared.get(name)?.follows_data));
    this.#enter(place, Object.fromEntries(kept), whole);
  }

  /** Presents the view as it is, or stops. Twice in a row changes nothing. */
  toggle() {
    const { store } = this;
    const [place, settings, left] = [this.current, this.#viewSettings, this.#left];
    if (place && !place.lesson.presented) return store.set({ present: !store.get("present") });
    if (store.get("present")) {
      this.leave();
      this.#left = place && { place, settings, screen: this.#screen };
    } else if (left?.screen === this.#screen) {
      const defaults = Object.keys(left.place.step.settings).map((name) => [name, null]);
      this.#enter(left.place, { ...Object.fromEntries(defaults), ...left.settings }, false);
    } else store.set({ present: true, beat: NO_STEP });
  }

  /** Back to the view from before the lesson. @param {boolean} [stay] On this page. */
  leave(stay = false) {
    const { store, lab } = this;
    const before = recall("before-lesson");
    this.#place = null;
    keep("before-lesson", null);
    this.#quietly(() => {
      store.endDemonstration();
      const sameData = before?.data === keyOf(store.loaded);
      const kept = Object.entries(before?.settings ?? {}).filter(
        ([name]) => sameData || !store.declared.get(name)?.follows_data,
      );
      const restored = before && { ...this.#cleared(), ...Object.fromEntries(kept) };
      lab.go((!stay && before?.page) || lab.page, {
        ...restored,
        present: null,
        lesson: null,
        beat: null,
        stand_in: null,
      });
    });
  }

  /** The reader has turned to another page. A lecture waits there for the next click. */
  leavePage() {
    if (this.#followed === null || !this.#place) return;
    if (!this.store.get("present")) return this.leave(true);
    this.store.endDemonstration();
    this.store.set({ beat: NO_STEP, stand_in: null, answer: null, point: null });
  }

  /** The clicker. @param {1 | -1} direction */
  click(direction) {
    const { lab, store } = this;
    const place = this.current;
    if (!place && !store.get("present")) return lab.step(direction);
    lab.showDialog("");
    const offTheLesson = place ? place.step.line && place.step.line !== this.#line : !this.#place;
    if (!offTheLesson || lab.step(direction) === undefined) this.advance(direction);
    return true;
  }

  /** From outside a step, it joins the lesson on this page. @param {1 | -1} direction */
  advance(direction) {
    const from = this.current?.step;
    if (from?.right && direction > 0 && !this.store.settings.answer) return this.store.set({ answer: from.right });
    const last = (this.#place ?? this.#left?.place)?.step;
    const place = this.#find((steps) => {
      const at = from ?? this.#atLine(steps);
      if (at) return steps[steps.findIndex(({ name }) => name === at.name) + direction];
      const again = steps.find(({ name }) => name === last?.name);
      return (again?.page === this.lab.page ? again : this.#firstOnPage(steps)) ?? again ?? steps[0];
    });
    if (place) this.#enter(place);
  }

  #follow() {
    if (this.#followed === null) return;
    const { beat, lesson, present } = this.store.settings;
    if (this.#followed !== this.#asked && beat !== NO_STEP) {
      if (!lesson && !present) return this.leave(true);
      const place = this.#find((steps) => this.#named(steps));
      return place ? this.#enter(place) : this.#refuse();
    }
    this.#followed = this.#asked;
    // A lecturer who has jumped to another line of the lesson carries on from there.
    const place = this.current;
    const step = place?.step.line && place.step.line !== this.#line && this.#atLine(place.lesson.steps, place.step);
    if (!place || !step) return;
    this.#place = { ...place, step };
    this.#quietly(() => this.store.set({ beat: step.name, answer: null }));
  }

  /** @param {Place} place @param {import("../runtime/store.js").Changes} [changes] Made to the step's own view. */
  #enter(place, changes = {}, whole = true) {
    const { store, lab } = this;
    const { name, lesson, step } = place;
    this.#quietly(() => {
      store.endDemonstration();
      if (!recall("before-lesson")) this.#rememberView(lab.page);
      [this.#place, this.#left, lab.dialog] = [place, null, ""];
      const carried = [...(step.keeps ?? []), ...(step.data ? [] : ["axes"])];
      const settings = { ...this.#cleared(carried), ...step.settings, ...changes };
      const suits = () => !step.needs || new Program(lesson.program, store).live(step.needs)();
      const where = { lesson: name === lab.configuration.usualLesson && lesson.presented ? null : name };
      if (step.data) store.demonstrate();
      if (step.data) store.load(unpacked(lesson.data[step.data - 1]));
      lab.go(step.page, { ...settings, ...where, beat: step.name, present: lesson.presented || store.get("present") });
      // A link that spells out its view shows its own data, unless it says otherwise.
      const standsIn = (whole || store.get("stand_in")) && !suits();
      store.set({ stand_in: standsIn });
      if (!step.data && (step.experiment || standsIn)) store.demonstrate();
      if (standsIn) store.load(unpacked(lab.configuration.example), { ...step.settings });
      if (step.marks) store.set({ point: movedBy(store, step.marks) + 1 });
    });
    experiment(store, step.experiment ?? "");
    lab.actOnArrival(whole ? step.action : "");
  }

  #refuse() {
    const { beat, lesson } = this.store.settings;
    const hasSteps = this.#find((steps) => steps[0]);
    this.leave(true);
    const fields = hasSteps ? { name: "beat", value: beat.slice(0, 24) } : { name: "lesson", value: lesson };
    this.lab.notify([{ key: hasSteps ? "shell.link.setting" : "shell.link.no_lesson", fields }]);
  }

  /** Changes the view without taking that for the reader's wish. @param {() => void} change */
  #quietly(change) {
    this.#followed = null;
    change();
    this.#followed = this.#asked;
  }

  /** For leaving, even after a reload. @param {string} page @param {string[]} [without] */
  #rememberView(page, without = []) {
    const settings = Object.entries(this.#viewSettings).filter(([name]) => !without.includes(name));
    keep("before-lesson", { page, settings: Object.fromEntries(settings), data: keyOf(this.store.loaded) });
  }

  /** A step of the lesson that the settings name. @param {(steps: Step[]) => Step | undefined} choose */
  #find(choose) {
    const { lessons, usualLesson } = this.lab.configuration;
    const name = this.store.get("lesson") ?? this.#left?.place.name ?? usualLesson;
    const lesson = lessons[name];
    const step = lesson && choose(lesson.steps);
    return step && { name, lesson, step };
  }

  /** @param {Step[]} steps */
  #named(steps) {
    return steps.find(({ name }) => name === (this.store.get("beat") || name));
  }

  /** @param {Step[]} steps */
  #firstOnPage(steps) {
    return steps.find(({ page }) => page === this.lab.page);
  }

  /** The nearest step that is no more than the line on show. @param {Step[]} steps @param {Step} [near] */
  #atLine(steps, near = steps[0]) {
    const distance = (/** @type {Step} */ step) => Math.abs(steps.indexOf(step) - steps.indexOf(near));
    const fitting = steps.filter(
      ({ page, line, options, data }) =>
        page === this.lab.page && line === this.#line && !options && data === near.data,
    );
    return fitting.toSorted((a, b) => distance(a) - distance(b))[0];
  }

  get #line() {
    const line = this.store.get("line");
    return this.lab.configuration.lineOfEquation[line] ?? line;
  }

  get #asked() {
    return String([this.store.settings.lesson, this.store.settings.beat]);
  }

  get #screen() {
    return JSON.stringify([this.lab.page, keyOf(this.store.data), this.#viewSettings]);
  }

  /** All but the reader's personal ones. */
  get #viewSettings() {
    const { settings, declared } = this.store;
    return Object.fromEntries(Object.entries(settings).filter(([name]) => !declared.get(name)?.personal));
  }

  /** Changes that put the view's settings back to their defaults. @param {string[]} [except] */
  #cleared(except = []) {
    const names = Object.keys(this.#viewSettings).filter((name) => !except.includes(name));
    return Object.fromEntries(names.map((name) => [name, null]));
  }
}
