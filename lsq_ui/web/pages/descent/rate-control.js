/** The rate: a slider with the best rate and the bound marked on it, and fields to type in. */
import { tidyStep } from "../../draw/axis.js";
import { exactText } from "../../model/format.js";
import { fromFloat, mul, ratio, toFloat } from "../../model/ratio.js";
import { find, findAll, setAttributes } from "../../shell/dom.js";
import { settingValue } from "../../shell/link.js";

/** How far past the bound the slider goes. */
const REACH = 1.3;
const NOTCHES = 300;

/** @type {(rate: number) => string} Written out, a tiny rate would show only its zeros in the field. */
const rateText = (rate) => (rate < 1e-4 ? rate.toExponential() : exactText(fromFloat(rate)));

/** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab */
export function rateControl(root, lab) {
  const marks = find(root, ".marks");
  /** @type {HTMLInputElement} */
  const slider = find(root, ".scale input");
  /** @type {HTMLInputElement[]} */
  const fields = findAll(root, "[data-rate]");
  let [notch, notches] = [ratio(1n), 1];

  slider.addEventListener("input", () => lab.set({ rate: mul(notch, ratio(BigInt(slider.value))) }, { live: true }));
  slider.addEventListener("change", () => lab.set({}));
  for (const field of fields) {
    field.addEventListener("change", () => {
      const name = field.dataset.rate ?? "";
      const rate = settingValue(lab.setting(name), field.value);
      lab.notify(rate === undefined ? lab.text("descent.bad_rate", { value: field.value }) : "");
      field.value = "";
      lab.set(rate === undefined ? {} : { [name]: rate });
    });
  }

  /** The scale holds still during a gesture, so that the marks are seen to move. @param {import("./run.js").Runs} runs @param {boolean} live */
  return ({ main, rival }, live) => {
    const { maxRate, bestRate } = main.limits;
    if (!live) {
      notch = tidyStep(maxRate / NOTCHES);
      notches = Math.ceil((REACH * maxRate) / toFloat(notch));
      setAttributes(slider, { max: notches });
    }
    /** @param {number} rate */
    const along = (rate) => Math.min(1, Math.max(0, (rate / toFloat(notch) - 1) / (notches - 1))).toFixed(4);
    marks.style.setProperty("--best-at", along(bestRate));
    marks.style.setProperty("--bound-at", along(maxRate));
    const thumb = Math.min(notches, Math.max(1, Math.round(main.rate / toFloat(notch))));
    if (slider.valueAsNumber !== thumb) slider.value = String(thumb);
    for (const [i, run] of [main, rival].entries()) {
      const text = run ? rateText(Number(run.rate.toPrecision(6))) : "";
      const typing = document.activeElement === fields[i] && fields[i].value;
      if (!typing && fields[i].value !== text) fields[i].value = text;
      if (!i) setAttributes(slider, { "aria-valuetext": text });
    }
  };
}
