/** One exercise at a time: fetching it, keeping the reader's work, and having it marked. */
import { find, findAll, setAttributes, setVisible } from "../../shell/dom.js";
import { asText, restore, showMark, typedIn } from "./answers.js";
import { chooser } from "./chooser.js";
import { Help } from "./help.js";
import { Picture } from "./picture.js";
import { keepDraft, keepSolved, progressOf } from "./progress.js";

/**
 * @typedef {object} Task  See lsq_ui/views/practice.py.
 * @property {string} kind
 * @property {number} number
 * @property {string} task  Markup, as is `help`. If the data will not do, it says why, and nothing else comes.
 * @property {string} [help]
 * @property {import("../../shell/types.js").Dataset | null} data
 * @property {Record<string, string>} setup
 * @property {{page: string, settings: Record<string, string>}} destination
 */

/** @type {(stage: HTMLElement, lab: import("../../shell/lab.js").Lab) => import("../../shell/types.js").View} */
export function exercises(stage, lab) {
  /** @type {HTMLFormElement} */
  const form = find(stage, "form");
  const [feedback, onwards] = [find(stage, ".feedback"), find(stage, ".onwards")];
  const choosing = chooser(stage, lab);
  const help = new Help(find(stage, ".help"), lab);
  const picture = new Picture(find(stage, ".picture"), lab, () => {
    const { data, loaded } = picture.samples;
    edited({ moved: data === loaded ? undefined : data });
    lab.act("check", stage);
  });
  /** @type {Task | null} */
  let task = null;
  /** @type {import("./progress.js").Draft} */
  let draft = { number: 0 };
  let wanted = "";
  let solved = false;
  /** Counts changes to the work, so that a marking which arrives after one is dropped. */
  let revision = 0;

  /** @param {Partial<import("./progress.js").Draft>} changes */
  function remember(changes) {
    draft = { ...draft, ...changes };
    if (task) keepDraft(task.kind, draft);
  }

  /** @param {Partial<import("./progress.js").Draft>} changes */
  function edited(changes) {
    revision += 1;
    solved = false;
    remember({ ...changes, checked: false });
  }

  /** @param {string} kind */
  const ownData = (kind) => (kind === "own" ? lab.samples.data : undefined);

  async function load() {
    const { exercise: kind, number } = lab.settings;
    const loaded = { kind, number, ...(await lab.ask("exercise", { kind, number }, ownData(kind))) };
    const samples = ownData(kind) && JSON.stringify(loaded.data);
    const kept = progressOf(kind).draft;
    const hadFocus = form.contains(document.activeElement) || document.activeElement === onwards;
    task = loaded;
    draft = kept && kept.number === number && kept.samples === samples ? kept : { number, samples };
    const { checked } = draft;
    edited({});
    form.innerHTML = loaded.task;
    feedback.replaceChildren();
    restore(form, draft.answers ?? {});
    help.load(loaded.help ?? "");
    // The reader's own numbers can be of any length.
    for (const part of samples ? findAll(stage, ".numbers, .line, li > p:has(math)") : []) {
      part.classList.add("scrolling");
      part.tabIndex = 0;
    }
    picture.load(loaded, draft.moved);
    lab.refresh();
    lab.drawNow();
    if (hadFocus) find(stage, picture.draggable ? "[data-point]" : "form :is(input, a)").focus();
    if (checked) await check();
  }

  async function check() {
    if (!task) return;
    const { kind, number } = task;
    const asked = revision;
    const samples = picture.draggable ? picture.samples.data : ownData(kind);
    const marking = await lab.ask("check", { kind, number, answers: asText(draft.answers ?? {}) }, samples);
    if (asked !== revision) return;
    solved = marking.solved;
    remember({ checked: true });
    for (const field of findAll(form, "[data-field]")) showMark(field, marking.marks[field.dataset.field ?? ""], lab);
    feedback.innerHTML = marking.findings;
    if (solved) {
      const praise = { none: "right_unaided", hint: "right", solution: "right_after_solution" }[draft.aid ?? "none"];
      const sentence = { className: "praise", textContent: lab.text(`practice.${praise}`) };
      feedback.append(Object.assign(document.createElement("p"), sentence));
      if (draft.aid !== "solution" && !ownData(kind)) keepSolved(kind, number);
    }
    const fromButton = form.querySelector("button") === document.activeElement;
    lab.refresh();
    if (solved && fromButton) onwards.focus();
    else if (!picture.draggable && form.contains(document.activeElement)) feedback.scrollIntoView({ block: "nearest" });
  }

  async function open() {
    if (!task) return;
    const { destination } = task;
    const data = !ownData(task.kind) && task.data;
    const notice = lab.text("practice.opened");
    if (data) lab.samples.load(picture.draggable ? picture.samples.data : data);
    await lab.go(destination.page, lab.parseSettings(destination.settings));
    if (data) lab.notify(notice);
  }

  form.addEventListener("input", ({ target }) => {
    const field = target instanceof Element && target.closest("[data-field]");
    if (field instanceof HTMLElement) showMark(field, null, lab);
    if (solved) feedback.replaceChildren();
    edited({ answers: typedIn(form) });
    lab.refresh();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    lab.act(onwards.hidden ? "check" : "next", stage);
  });

  const isCurrent = () => task?.kind === lab.settings.exercise && task?.number === lab.settings.number;
  const revealed = () => solved || (help.total > 0 && help.level === help.total);

  return {
    update(live) {
      picture.update();
      if (live) return;
      choosing.update();
      setAttributes(stage, { "aria-busy": !isCurrent() });
      const key = `${lab.settings.exercise} ${lab.settings.number}`;
      if (key !== wanted) {
        wanted = key;
        lab.act("load", stage);
      }
      if (task && !isCurrent()) return;
      help.update();
      if (help.aid && help.aid !== draft.aid && draft.aid !== "solution") remember({ aid: help.aid });
      setAttributes(stage, {
        "data-kind": task?.kind ?? null,
        "data-aid": help.aid ?? null,
        "data-solved": solved || null,
      });
      setVisible(picture.panel, picture.task);
      setVisible(help.panel, !task || task.help);
      setVisible(onwards, solved && task?.kind !== "own");
      help.fit();
    },
    draw: () => picture.draw(asText(draft.answers ?? {}), revealed()),
    step: (direction) => help.go(help.level + direction),
    summary: () => picture.summary(),
    actions: {
      ...choosing.actions,
      load,
      check,
      open,
      hint: () => help.go(help.level + 1),
      solution: () => help.go(help.total),
      "hide-help": () => help.go(0),
      undo: () => picture.draggable && picture.samples.undo(),
      redo: () => picture.draggable && picture.samples.redo(),
    },
  };
}
