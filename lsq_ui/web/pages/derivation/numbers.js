/** Writes the current data's numbers under the lines, from the functions generated for each part. */
import * as generated from "../../generated/derivation.js";
import { bestLine, exactBowl } from "../../generated/fit.js";
import { show } from "../../model/format.js";
import { writeRows } from "../../shell/cells.js";
import { findAll, setText, slotFiller } from "../../shell/dom.js";
import { trialLine } from "./trial-line.js";

/**
 * @typedef {import("../../model/ratio.js").Ratio} Ratio
 * @typedef {import("../../shell/lab.js").Lab} Lab
 * @typedef {Record<string, Ratio | null>} Values
 */

const MOST_ROWS = 6;
const kernels = /** @type {Record<string, (...inputs: unknown[]) => Values>} */ (/** @type {unknown} */ (generated));

/** @type {(kind: string, part: string) => ((...inputs: unknown[]) => Values) | undefined} */
const kernel = (kind, part) => kernels[`${kind}_of_${part}`.replace(/_(.)/g, (_, letter) => letter.toUpperCase())];

/** With every x equal, the level line stands for all the best ones. Needs a sample. @param {Lab} lab */
function inputs(lab) {
  const { sums } = lab.samples;
  const [mine, best] = [trialLine(lab), bestLine(sums)];
  const level = best.w ? null : exactBowl(sums);
  return [sums, mine.w, mine.b, best.w ?? level?.bestW, best.b ?? level?.meanY];
}

/** @type {(part: string, lab: Lab) => Values} */
export const totalsOf = (part, lab) => kernel("totals", part)?.(...inputs(lab)) ?? {};

/** @type {(count: number, room: number) => (number | null)[]} The rows to list; null stands for those left out. */
export function listedRows(count, room) {
  if (count <= room) return Array.from({ length: count }, (_, row) => row);
  return [...Array.from({ length: room - 2 }, (_, row) => row), null, count - 1];
}

/** @param {HTMLElement} line */
const placesIn = (line) => ({
  fill: slotFiller(line),
  terms: findAll(line, "[data-terms]"),
  tables: /** @type {HTMLTableSectionElement[]} */ (findAll(line, "[data-cells]")),
});

/** @param {Lab} lab @returns {(lines: import("./sheet.js").Line[]) => void} Needs a sample. */
export function numberWriter(lab) {
  /** @type {Map<HTMLElement, ReturnType<typeof placesIn>>} */
  const places = new Map();

  /** @param {string} part */
  function rowsOf(part) {
    const { points } = lab.samples;
    const given = inputs(lab);
    return listedRows(points.length, MOST_ROWS).map((row) =>
      row === null ? null : { row, cells: kernel("cells", part)?.(...given, points[row].x, points[row].y) ?? {} },
    );
  }

  /** @type {(value: Ratio | null) => string} */
  const text = (value) => (value ? show(value) : "—");

  return (lines) => {
    for (const section of new Set(lines.map((line) => line.part))) {
      const part = section.dataset.part ?? "";
      const totals = totalsOf(part, lab);
      /** @type {ReturnType<typeof rowsOf> | undefined} */
      let rows;
      for (const { element } of lines.filter((line) => line.part === section)) {
        const found = places.get(element) ?? placesIn(element);
        places.set(element, found);
        found.fill(totals);
        if (!found.terms.length && !found.tables.length) continue;
        rows ??= rowsOf(part);
        for (const sum of found.terms) {
          const terms = rows.map((entry) => (entry ? text(entry.cells[sum.dataset.terms ?? ""]) : "⋯"));
          setText(sum, `${terms.join(" + ").replaceAll("+ −", "− ")} = `);
        }
        for (const body of found.tables) {
          const names = body.dataset.cells?.split(" ") ?? [];
          const cellsOf = (/** @type {Values} */ cells) => names.map((name) => text(cells[name]));
          const gap = Array(names.length + 1).fill("⋮");
          writeRows(
            body,
            rows.map((entry) => (entry ? [String(entry.row + 1), ...cellsOf(entry.cells)] : gap)),
          );
        }
      }
    }
  };
}
