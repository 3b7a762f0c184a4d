/** The practice page: exercises, or the worksheet. Python sets and marks them; see practice/. */
import { find } from "../shell/dom.js";
import { exercises } from "./practice/exercises.js";
import { worksheet } from "./practice/worksheet.js";

/** @type {import("../shell/types.js").Mount} */
export function mount(root, lab) {
  const practising = exercises(find(root, ".exercises"), lab);
  const printing = worksheet(find(root, ".worksheet"), lab);
  const shown = () => (lab.settings.worksheet ? printing : practising);
  return {
    update: (live) => shown().update(live),
    draw: (live) => shown().draw?.(live),
    get step() {
      return shown().step;
    },
    summary: () => shown().summary?.() ?? "",
    actions: { ...practising.actions, ...printing.actions },
  };
}
