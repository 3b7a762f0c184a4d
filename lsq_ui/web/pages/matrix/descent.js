/** Steps through the run that Python sent: the passes, the loss curve and the rate. */
import { Plot } from "../../draw/plot.js";
import { readNumber, show } from "../../model/format.js";
import { fromFloat, ONE, toFloat } from "../../model/ratio.js";
import { find, findAll, setAttributes, slotFiller } from "../../shell/dom.js";
import { settingValue } from "../../shell/link.js";
import { Answer } from "./answer.js";

/**
 * @typedef {object} Run  See lsq_ui/views/matrix/passes.py.
 * @property {number} rate
 * @property {number} bound
 * @property {number} least
 * @property {string[]} statuses
 * @property {Record<string, number[]>} series
 */

/** The first steps are the large ones, so playing starts slowly and speeds up. */
const FIRST_PAUSE_MS = 700;
const LEAST_PAUSE_MS = 30;

/** @param {HTMLElement} page @param {import("../../shell/lab.js").Lab} lab @param {import("./table.js").Table} table */
export function descentPart(page, lab, table) {
  const root = find(page, '[data-part="descend"]');
  const answer = new Answer(root, lab, "descend");
  const plot = new Plot(find(root, ".plot"), lab, { smallestXStep: ONE });
  const [floor, ahead, trail, now] = ["floor", "ahead", "trail", "now"].map((name) => plot.shape("path", name));
  const [typed, slider, scrub] = /** @type {HTMLInputElement[]} */ (findAll(root, "input"));
  let fill = slotFiller(root);
  /** @type {Run | null} */
  let run = null;
  /** @type {import("../../draw/plot.js").Window | null} */
  let frame = null;
  let timer = 0;

  const lastStep = () => (run ? run.statuses.length - 1 : 0);
  const currentStep = () => Math.min(lab.settings.iterate, lastStep());

  /** @param {Run} next */
  function adopt(next) {
    run = next;
    fill = slotFiller(root);
    // Each entry keeps the width of its longest value, so that nothing shifts between steps.
    for (const cell of findAll(root, ".sheet [data-slot]")) {
      const lengths = next.series[cell.dataset.slot ?? ""].map((value) => show(value).length);
      cell.style.setProperty("--characters", String(Math.max(...lengths)));
    }
    const top = 1.1 * (Math.max(...next.series.halfMse) || 1);
    const steps = Math.max(lastStep(), 4);
    frame = {
      x: { low: fromFloat(-0.03 * steps), span: 1.06 * steps },
      y: { low: fromFloat(-0.06 * top), span: 1.06 * top },
    };
    scrub.max = String(lastStep());
    typed.value = String(next.rate);
    if (!slider.matches(":active, :focus")) slider.value = String((100 * next.rate) / next.bound);
    slider.ariaValueText = show(next.rate);
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    setAttributes(find(root, '[data-action="play"]'), { "aria-pressed": false });
  }

  /** @param {number} step */
  function goTo(step) {
    pause();
    lab.set({ iterate: Math.max(0, Math.min(step, lastStep())) });
  }

  /** @param {number} step */
  function playFrom(step) {
    if (run && step >= lastStep()) return goTo(step);
    setAttributes(find(root, '[data-action="play"]'), { "aria-pressed": true });
    timer = setTimeout(() => playFrom(run ? step + 1 : step), Math.max(LEAST_PAUSE_MS, FIRST_PAUSE_MS / (step + 1)));
    lab.set({ iterate: step }, { live: true });
  }

  lab.frame.closed.addEventListener("abort", () => clearTimeout(timer));
  scrub.addEventListener("input", pause);
  for (const type of ["input", "change"]) {
    slider.addEventListener(type, () => {
      const rate = run && readNumber(((run.bound * Number(slider.value)) / 100).toPrecision(3));
      if (rate) lab.set({ eta: rate }, { live: type === "input" });
    });
  }
  typed.addEventListener("change", () => {
    const eta = settingValue(lab.setting("eta"), typed.value.trim());
    if (eta === undefined) lab.notify(lab.text("matrix.descend.bad_rate"));
    else lab.set({ eta });
    if (!eta) typed.value = String(run?.rate ?? "");
  });

  return {
    answer,

    /** @param {boolean} visible @param {boolean} live */
    update(visible, live) {
      if (!visible) return pause();
      const { eta } = lab.settings;
      answer.want(table.data, eta && toFloat(eta));
      if (answer.value && answer.value !== run) adopt(answer.value);
      if (!run) return;
      const step = currentStep();
      const values = Object.fromEntries(Object.entries(run.series).map(([name, series]) => [name, series[step]]));
      const status = run.statuses[step] === "running" && step === lastStep() ? "unfinished" : run.statuses[step];
      const fields = { step, gap: show(values.gap), bound: show(run.bound) };
      fill({ ...values, bound: run.bound, status: lab.text(`matrix.descend.${status}`, fields) });
      setAttributes(root, { "data-status": status });
      scrub.value = String(step);
      if (live) return;
      for (const [action, end] of Object.entries({ first: 0, back: 0, forward: lastStep() }))
        setAttributes(find(root, `[data-action="${action}"]`), { "aria-disabled": step === end });
    },

    draw() {
      if (!run || !frame || !plot.prepare(frame, "", lab.text("matrix.descend.curve_y"))) return;
      /** @type {import("../../draw/svg.js").Pixel[]} */
      const points = run.series.halfMse.map((loss, step) => [plot.x.pixel(step), plot.y.pixel(loss)]);
      const step = currentStep();
      setAttributes(floor, { d: `M0 ${plot.y.pixel(run.least)}H${plot.width}` });
      setAttributes(ahead, { d: plot.path(points) });
      setAttributes(trail, { d: plot.path(points.slice(0, step + 1)) });
      setAttributes(now, { d: plot.path([points[step], points[step]]) });
    },

    actions: {
      first: () => goTo(0),
      back: () => goTo(currentStep() - 1),
      forward: () => goTo(currentStep() + 1),
      play: () => (timer ? goTo(currentStep()) : playFrom(run && currentStep() === lastStep() ? 0 : currentStep())),
    },
  };
}
