/** A run of descent: the operations that descent.py records, and the figures of __init__.py. */
import { show } from "../../runtime/format.js";
import { asFloat } from "../../runtime/program.js";
import { SIGNIFICANT_DIGITS } from "../../runtime/supplied.js";
import { batchOperations } from "./batches.js";
import { lossCurve } from "./curve.js";
import { player } from "./player.js";
import { rateControl } from "./rate.js";

/** @typedef {{reached: (step: number) => number, rows: number[][]}} Rows  Worked out only as far as is asked. */

const FLOAT_DIGITS = 17;

/** @type {(read: () => any) => number} */
const float = (read) => asFloat(read() ?? Number.NaN);

/** @type {Record<string, import("../../runtime/program.js").Operation>} */
export const operations = {
  ...batchOperations,
  iterated([steps, ...inputs], _, program) {
    const [start, following] = [inputs.slice(0, inputs.length / 2), inputs.slice(inputs.length / 2)];
    const names = start.map((_, place) => `state ${place}`);
    return () => {
      const rows = [start.map(float)];
      let last = float(steps);
      /** @param {number} step */
      function reached(step) {
        // One iteration may ask for another's rows in the middle of its own step.
        const outer = rows.length <= Math.min(step, last) && { ...program.variables };
        while (rows.length <= Math.min(step, last)) {
          for (let i = 0; i < names.length; i++) program.variables[names[i]] = rows[rows.length - 1][i];
          program.bind({});
          const row = following.map(float);
          if (row.every(Number.isFinite)) rows.push(row);
          else last = rows.length - 1;
        }
        if (outer) program.bind(outer);
        return Math.min(step, last);
      }
      return rows[0].every(Number.isFinite) ? { reached, rows } : null;
    };
  },
  reached: (inputs) => () => inputs[0]()?.reached(float(inputs[1])) ?? null,
  entry:
    ([rows, step], { detail }) =>
    () =>
      rows()?.rows[rows().reached(float(step))]?.[detail] ?? null,
  decimal: (inputs) => () => {
    const value = Number(inputs.map(float).join("e"));
    return Number.isFinite(value) ? value : null;
  },
  told_apart: (inputs) => () => {
    const [value, other] = inputs.map(float);
    if (!Number.isFinite(value)) return null;
    let digits = SIGNIFICANT_DIGITS;
    const differ = Number.isFinite(other) && value !== other;
    while (differ && digits < FLOAT_DIGITS && show(value, digits) === show(other, digits)) digits++;
    return show(value, digits);
  },
};

/** @type {Record<string, import("../../runtime/board.js").Mount>} */
const TYPES = { player, rate: rateControl, curve: lossCurve };

/** @type {import("../../runtime/board.js").Mount} */
export const mount = (element, board, options) => TYPES[options.type](element, board, options);
