/** "Predict y here": a marker at an x beyond the samples, and the answer once there is a line. */
import { valueAt } from "../../draw/axis.js";
import { predict } from "../../generated/fit.js";
import { show, showExactly } from "../../model/format.js";
import { roundTo } from "../../model/ratio.js";
import { setAttributes, setText, setVisible } from "../../shell/dom.js";

/** Across the plot; x = 5 for the default data. */
const PLACE = 6 / 7;

/**
 * @param {import("../../draw/data-plot.js").DataPlot} plot @param {import("../../shell/lab.js").Lab} lab
 * @returns {(line: import("../../draw/data-plot.js").Line | null) => void}
 */
export function guessMarker(plot, lab) {
  const [rule, label] = [plot.shape("path", "guess"), plot.shape("text", "guess-label")];
  return (line) => {
    for (const shape of [rule, label]) setVisible(shape, lab.settings.guess);
    if (!lab.settings.guess) return;
    const x = roundTo(valueAt(plot.x.range, PLACE), plot.x.grid);
    setAttributes(rule, { d: `M${plot.x.pixel(x)} 0V${plot.height}` });
    setAttributes(label, { x: plot.x.pixel(x) - 0.5 * plot.em, y: 1.3 * plot.em });
    setText(label, `f(${showExactly(x)}) = ${line ? show(predict(line.w, line.b, x)) : "?"}`);
  };
}
