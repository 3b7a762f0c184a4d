/** The fit of the current data: its numbers, the two plots, and a line on what to try. */
import { DataPlot, degeneracy } from "../../draw/data-plot.js";
import { equallyGoodLines } from "../../draw/fan.js";
import { bestLine } from "../../generated/fit.js";
import { show } from "../../model/format.js";
import { ZERO } from "../../model/ratio.js";
import { lettersOf } from "../../shell/cells.js";
import { find, setVisible, slotFiller } from "../../shell/dom.js";
import { ResidualPlot } from "./residuals.js";

/** With more, sticks would hide the line, and the residual plot shows them anyway. */
const FEW_SAMPLES = 40;

export class Result {
  /** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab */
  constructor(root, lab) {
    this.root = root;
    this.lab = lab;
    this.fill = slotFiller(root);
    this.plot = new DataPlot(find(root, ".data-plot"), lab);
    this.residuals = new ResidualPlot(find(root, "[data-plot=residuals]"), lab);
    this.fit = this.#solve();
    /** @type {HTMLSelectElement} */
    this.feature = find(root, ".features select");
    this.feature.addEventListener("change", () => {
      lab.samples.load({ ...lab.samples.data, shown: this.feature.selectedIndex });
    });
  }

  #solve() {
    const { samples } = this.lab;
    return samples.m ? bestLine(samples.sums) : { w: null, b: null, sse: ZERO, r2: null };
  }

  /** The line that generated the data, if they were generated. */
  get #truth() {
    const { truth, true_w: w, true_b: b } = this.lab.settings;
    return truth ? { w, b } : null;
  }

  update() {
    this.fit = this.#solve();
    const { w, b, sse, r2 } = this.fit;
    this.fill({ w, b, r2, loss: sse, m: this.lab.samples.m });
  }

  /** @param {string | undefined} example The name of the example that was loaded. */
  describe(example) {
    const { lab, fit } = this;
    const { data } = lab.samples;
    const truth = this.#truth;
    const lessons = [
      example && lab.text(`presets.${example}.try`),
      truth && lab.text("data.truth", { w: show(truth.w), b: show(truth.b) }),
      fit.w && !fit.r2 && lab.text("data.flat_y"),
    ].filter(Boolean);
    this.fill({
      lesson: lessons.join(" "),
      credit: lab.texts[`presets.${example}.credit`] ?? "",
      allFeatures: lab.text("data.all_features", { count: data.x.length }),
    });
    setVisible(find(this.root, ".lesson"), lessons.length);
    setVisible(find(this.root, ".features"), data.x.length > 1);
    const features = lettersOf(data).slice(0, -1);
    this.feature.replaceChildren(...features.map((letter, j) => new Option(data.names[j] || letter)));
    this.feature.selectedIndex = data.shown;
  }

  /** @param {boolean} live */
  draw(live) {
    const { lab } = this;
    const { w, b } = this.fit;
    const best = w && b ? { w, b } : null;
    const truth = this.#truth;
    /** @type {import("../../draw/data-plot.js").DrawnLine[]} */
    const lines = best
      ? [{ ...best, kind: "best", label: truth ? lab.text("data.best") : "" }]
      : equallyGoodLines(lab.samples);
    if (truth) lines.push({ ...truth, kind: "rival", label: lab.text("data.true_line") });
    if (this.plot.draw({ lines, residuals: lab.samples.m > FEW_SAMPLES ? null : best }))
      this.residuals.draw(this.plot, best, live);
  }

  summary() {
    const { lab } = this;
    const { w, b, r2 } = this.fit;
    if (!w || !b) return lab.text(`plot.${degeneracy(lab.samples)}`);
    return lab.text("data.summary", { m: lab.samples.m, w: show(w), b: show(b), r2: r2 ? show(r2) : "—" });
  }
}
