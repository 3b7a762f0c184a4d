/** The derivation page: stepping, and the small plot whose data every line is worked with. */
import { DataPlot } from "../draw/data-plot.js";
import { equallyGoodLines } from "../draw/fan.js";
import { myLineHandles } from "../draw/my-line.js";
import { bestLine, lossAt } from "../generated/fit.js";
import { download, find, findAll, setAttributes, setVisible, slotFiller } from "../shell/dom.js";
import { filledDocument } from "./derivation/documents.js";
import { numberWriter } from "./derivation/numbers.js";
import { Sheet } from "./derivation/sheet.js";
import { trialLine } from "./derivation/trial-line.js";

/** @type {import("../shell/types.js").Mount} */
export function mount(root, lab, closed) {
  const { samples } = lab;
  const sheet = new Sheet(root, lab, closed);
  const writeNumbers = numberWriter(lab);
  const plot = new DataPlot(find(root, ".data-plot"), lab);
  const placeHandles = myLineHandles(plot, lab);
  const fillValues = slotFiller(find(root, ".line-values"));
  const solve = () => (samples.m ? bestLine(samples.sums) : { w: null, b: null, sse: null });
  let fit = solve();

  /** @param {1 | -1} direction */
  function step(direction) {
    const line = sheet.lines[sheet.lines.indexOf(sheet.current) + direction];
    if (line) lab.set({ line: line.name });
    return Boolean(line);
  }

  function reflectPosition() {
    const { current, lines } = sheet;
    for (const element of findAll(root, "[data-of]")) setVisible(element, element.dataset.of === current.derivation);
    for (const row of findAll(root, "[data-drawn]")) setVisible(row, row.dataset.drawn === current.draws);
    for (const button of findAll(root, "button[data-derivation]")) {
      setAttributes(button, { "aria-pressed": button.dataset.derivation === current.derivation });
    }
    for (const link of findAll(root, "[data-tab], [data-number]")) {
      const { tab, number = "" } = link.dataset;
      const here = tab === current.part.dataset.part || lab.values.numbered[number] === current.name;
      setAttributes(link, { "aria-current": here ? "step" : null });
    }
    setAttributes(find(root, '[data-action="back"]'), { "aria-disabled": current === lines[0] });
    setAttributes(find(root, '[data-action="next"]'), { "aria-disabled": current === lines.at(-1) });
    /** @type {HTMLSelectElement} */ (find(root, ".stepper select")).value = current.name;
  }

  return {
    update(live) {
      if (!live) {
        sheet.show();
        reflectPosition();
      }
      fit = solve();
      const mine = trialLine(lab);
      const myLoss = lossAt(samples.sums, mine.w, mine.b);
      fillValues({ w: fit.w, b: fit.b, loss: fit.sse, my_w: mine.w, my_b: mine.b, my_loss: myLoss });
      setAttributes(sheet.element, { "data-fit": !samples.m ? "empty" : fit.w ? "unique" : "many" });
      if (samples.m && lab.settings.numbers) writeNumbers(live ? sheet.inSight : sheet.detailed);
    },

    draw() {
      const { draws } = sheet.current;
      const mine = draws === "mine" ? trialLine(lab) : null;
      const best = draws === "best" && fit.w && fit.b ? { w: fit.w, b: fit.b } : null;
      /** @type {import("../draw/data-plot.js").DrawnLine[]} */
      const lines = draws === "best" && !best ? [...equallyGoodLines(samples)] : [];
      if (mine) lines.push({ ...mine, kind: "mine" });
      if (best) lines.push({ ...best, kind: "best" });
      plot.draw({ lines, residuals: mine ?? best, centroid: draws === "best", explain: false });
      placeHandles(mine);
    },

    step,

    actions: {
      back: () => step(-1),
      next: () => step(1),
      open: ({ dataset }) => lab.set({ line: dataset.to }),
      download({ dataset: { extension = "" } }) {
        const { derivation } = sheet.current;
        const template = lab.values.documents[derivation][extension];
        download(`least-squares-${derivation.replace("_", "-")}.${extension}`, filledDocument(template, lab));
      },
    },

    summary() {
      const { current } = sheet;
      const lines = sheet.lines.filter((line) => line.derivation === current.derivation);
      const [rule, reason] = [".rule", ".reason"].map((part) => find(current.element, part).textContent ?? "");
      return lab.text("derivation.summary", { index: lines.indexOf(current) + 1, count: lines.length, rule, reason });
    },
  };
}
