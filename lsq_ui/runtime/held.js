/** The samples that are held out of the fit. The setting `held` lists their numbers, from 1. */

/** @type {(text?: string) => number[]} As indexes. */
export const heldRows = (text = "") => (text.match(/\d+/g) ?? []).map((number) => Number(number) - 1);

/** @type {(rows: number[]) => string} */
export const heldText = (rows) => String([...new Set(rows)].sort((a, b) => a - b).map((row) => row + 1));

/**
 * The same samples after an edit of the table: where they stood, else wherever their values now are.
 * @param {string} text @param {import("./store.js").Dataset[]} tables Before and after.
 */
export function heldAfter(text, ...tables) {
  const [before, after] = tables.map(({ x, y }) => y.map((label, i) => `${x.map((column) => column[i])},${label}`));
  const rows = heldRows(text).map((row) => {
    if (after[row] === before[row]) return row in before ? row : -1;
    const moved = after.findIndex((values, i) => values === before[row] && values !== before[i]);
    return moved < 0 && after.length === before.length ? row : moved;
  });
  return heldText(rows.filter((row) => row in after));
}
