/** The table of sums, and the results as exact fractions. */
import { moments, summands } from "../../generated/fit.js";
import { exactText, fractionText, show, withMinusSign } from "../../model/format.js";
import { writeRows } from "../../shell/cells.js";
import { find, findAll, slotFiller } from "../../shell/dom.js";

/** @typedef {import("../../model/ratio.js").Ratio} Ratio */

const MOST_ROWS = 12;
const LONGEST_CELL = 12;
const LONGEST_RESULT = 400;

/** @type {(value: Ratio, text?: string, room?: number) => string} Exact, or marked as rounded. */
const exactly = (value, text = exactText(value), room = LONGEST_CELL) =>
  text.length > room || text.includes("e") ? `≈ ${show(value)}` : withMinusSign(text);

/** @type {(value: Ratio | null) => string | null} */
const result = (value) => value && exactly(value, fractionText(value), LONGEST_RESULT);

/**
 * @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab
 * @returns {(fit: {w: Ratio | null, b: Ratio | null, sse: Ratio}, live: boolean) => void}
 */
export function byHand(root, lab) {
  const { samples } = lab;
  const fillResults = slotFiller(find(root, ".exact"));
  const [beside, below] = findAll(root, ".sums").map((table) => ({
    body: /** @type {HTMLTableSectionElement} */ (find(table, "tbody")),
    fill: slotFiller(table),
  }));

  /** @param {typeof beside} table */
  function drawTable({ body, fill }) {
    const rows = samples.points.slice(0, samples.m > MOST_ROWS ? MOST_ROWS - 1 : MOST_ROWS).map(({ x, y }, i) => {
      const { sxx, sxy } = summands(x, y);
      return [String(i + 1), ...[x, y, sxx, sxy].map((value) => exactly(value))];
    });
    if (rows.length < samples.m) rows.push(["⋮", lab.text("fit.more_rows", { count: samples.m - rows.length })]);
    writeRows(body, rows);
    if (samples.m > MOST_ROWS) body.rows[MOST_ROWS - 1].cells[1].colSpan = 4;
    /** @param {Ratio} value */
    const total = (value) => (lab.settings.totals ? exactly(value) : "?");
    const { sx, sy, sxx, sxy } = samples.sums;
    fill({ totalSx: total(sx), totalSy: total(sy), totalSxx: total(sxx), totalSxy: total(sxy) });
  }

  return ({ w, b, sse }, live) => {
    if (lab.settings.side === "table") drawTable(beside);
    if (live) return;
    drawTable(below);
    const { meanX = null, meanY = null } = samples.m ? moments(samples.sums) : {};
    fillResults({
      exactMeanX: result(meanX),
      exactMeanY: result(meanY),
      exactW: result(w),
      exactB: result(b),
      exactLoss: result(sse),
    });
  };
}
