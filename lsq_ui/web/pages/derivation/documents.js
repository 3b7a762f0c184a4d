/** Puts the current numbers into the LaTeX and Markdown that lsq_ui/views/derivation/documents.py wrote. */
import { bestLine } from "../../generated/fit.js";
import { show, showExactly } from "../../model/format.js";
import { listedRows, totalsOf } from "./numbers.js";
import { trialLine } from "./trial-line.js";

const MOST_SAMPLES = 30;

/** @type {(shown: string) => string} */
const asLatex = (shown) =>
  shown.replace(/×10(.+)/, (_, power) => `\\times 10^{${power.normalize("NFKC")}}`).replaceAll("−", "-");

/** @param {string} template @param {import("../../shell/lab.js").Lab} lab */
export function filledDocument(template, lab) {
  const { points, sums, m } = lab.samples;
  /** @type {Record<string, Record<string, import("../../model/ratio.js").Ratio | null>>} */
  const groups = { sums, mine: trialLine(lab), best: m ? bestLine(sums) : {} };
  const pairs = listedRows(m, MOST_SAMPLES).map((row) =>
    row === null
      ? "\\dots"
      : `(${[points[row].x, points[row].y].map((value) => asLatex(showExactly(value))).join(", ")})`,
  );
  return template
    .replace("⟦samples⟧", () => pairs.map((pair) => `$${pair}$`).join(", "))
    .replace(/⟦(\(?)(\w+)\.(\w+)\)?⟧/g, (_, bracket, group, name) => {
      groups[group] ??= m ? totalsOf(group, lab) : {};
      const value = groups[group][name];
      const text = value ? asLatex(show(value)) : "\\text{?}";
      return bracket && /^-|times/.test(text) ? `(${text})` : text;
    });
}
