/** A slider for the rate, with the best rate and the bound marked on it. */
import { tidyStep } from "../../runtime/axis.js";
import { find, setAttributes } from "../../runtime/dom.js";
import { show } from "../../runtime/format.js";
import { mul, ONE, ratio, toFloat } from "../../runtime/ratio.js";

/** How far past the bound the slider goes. */
const REACH = 1.3;
const NOTCHES = 300;

/** @type {import("../../runtime/board.js").Mount} */
export function rateControl(element, { store }, { setting, rate, bound, best }) {
  /** @type {HTMLInputElement} */
  const slider = find(element, ".scale input");
  const marks = find(element, ".marks");
  let [notch, notches] = [ONE, 1];
  slider.addEventListener("input", () =>
    store.set({ [setting.setting]: mul(notch, ratio(BigInt(slider.value))) }, { live: true }),
  );
  slider.addEventListener("change", () => store.commit());

  return {
    draw(live) {
      slider.disabled = !(bound() > 0 && Number.isFinite(bound() + rate()));
      if (slider.disabled) return;
      // The scale holds still during a gesture, so that the marks are seen to move.
      if (!live) {
        notch = tidyStep(bound() / NOTCHES);
        notches = Math.ceil((REACH * bound()) / toFloat(notch));
      }
      /** @param {number} value */
      const along = (value) => Math.min(1, Math.max(0, (value / toFloat(notch) - 1) / (notches - 1)));
      setAttributes(marks, { style: `--best-at:${along(best())};--bound-at:${along(bound())}` });
      setAttributes(slider, { max: notches, "aria-valuetext": show(rate()) });
      const thumb = 1 + Math.round(along(rate()) * (notches - 1));
      if (slider.valueAsNumber !== thumb) slider.value = String(thumb);
    },
  };
}
