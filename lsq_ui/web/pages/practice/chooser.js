/** Choosing an exercise by kind and number, beside the tally of those solved. */
import { find, findAll, setAttributes, setText, setVisible } from "../../shell/dom.js";
import { settingValue } from "../../shell/link.js";
import { forgetProgress, progressOf } from "./progress.js";

/** @param {HTMLElement} stage @param {import("../../shell/lab.js").Lab} lab */
export function chooser(stage, lab) {
  /** @type {HTMLSelectElement} */
  const select = find(stage, ".task select");
  /** @type {HTMLInputElement} */
  const numberBox = find(stage, ".paging input");

  /** @param {string | number} text Anything that is not an exercise's number leaves the exercise as it is. */
  function goTo(text) {
    const number = settingValue(lab.setting("number"), String(text).normalize("NFKC"));
    lab.set(number === undefined || number === lab.settings.number ? {} : { number, help: 0 });
    numberBox.value = lab.settings.number;
  }

  /** A number from a worksheet holds for every kind; otherwise each kind resumes where it was left. @param {string} kind */
  function choose(kind) {
    const { number, exercise } = lab.settings;
    const resumed = progressOf(kind).draft?.number ?? 1;
    if (kind !== exercise)
      lab.set({ exercise: kind, number: number >= lab.values.firstSheetSeed ? number : resumed, help: 0 });
  }

  select.addEventListener("change", () => choose(select.value));
  numberBox.addEventListener("change", () => goTo(numberBox.value));

  return {
    /** @type {Record<string, (source: HTMLElement) => unknown>} */
    actions: {
      choose: (button) => choose(button.getAttribute("value") ?? ""),
      previous: () => goTo(lab.settings.number - 1),
      next: () => goTo(lab.settings.number + 1),
      forget() {
        if (confirm(lab.text("practice.forget_sure"))) forgetProgress();
        lab.refresh();
      },
    },

    update() {
      const { exercise, number } = lab.settings;
      select.value = exercise;
      if (document.activeElement !== numberBox) numberBox.value = number;
      setText(find(stage, "#task-title"), lab.text(`practice.kind.${exercise}`));
      setVisible(find(stage, ".paging"), exercise !== "own");
      setVisible(find(stage, ".done"), progressOf(exercise).solved.includes(number));
      setAttributes(find(stage, '[data-action="previous"]'), { "aria-disabled": number <= 1 });
      for (const button of findAll(stage, ".kinds button")) {
        const kind = button.getAttribute("value") ?? "";
        const count = progressOf(kind).solved.length;
        const [tally, sign] = [find(button, ".tally"), count ? `✓ ${count}` : ""];
        setAttributes(button, { "aria-current": kind === exercise || null });
        setAttributes(tally, { "aria-label": lab.text("practice.solved_count", { count }) });
        setText(tally, sign);
        setVisible(tally, count);
        setText(find(select, `[value="${kind}"]`), `${lab.text(`practice.kind.${kind}`)} ${sign}`.trim());
      }
    },
  };
}
