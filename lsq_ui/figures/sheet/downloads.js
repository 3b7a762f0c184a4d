/** Writes a file from the paragraphs of a sheet, each of which carries its own text. See passages.py. */
import { findAll } from "../../runtime/dom.js";

/** @typedef {{document: string, row: string, betweenCells: string}} Format  See formats.py. */

/** @type {Record<string, string>} */
const COMMANDS = { "−": "-", "≈": "\\approx", "⋯": "\\cdots", "⋮": "\\vdots" };

/** @type {(element: Element) => string} */
const asLatex = ({ textContent }) =>
  (textContent ?? "")
    .replace(/×10([⁻⁰¹²³⁴-⁹]+)/g, (_, power) => ` \\times 10^{${power.normalize("NFKC")}}`)
    .replace(/e([−\d]+)/gi, "\\text{E}{$1}")
    .replace(/[−≈⋯⋮]/g, (sign) => COMMANDS[sign]);

/** @type {(template: string, content: string) => string} */
const filled = (template, content) => template.replace("%s", () => content);

/** @param {HTMLElement} derivation With its numbers up to date. @param {string} extension @param {Format} format */
export function fileOf(derivation, extension, format) {
  /** @type {(cell: Element) => string} Only the name of the total has letters. */
  const cellText = (cell) => (/^\p{L}/u.test(cell.textContent ?? "") ? `${cell.textContent}` : `$${asLatex(cell)}$`);
  /** @type {(row: Element) => string} */
  const rowText = (row) => filled(format.row, [...row.children].map(cellText).join(format.betweenCells));
  const paragraphs = findAll(derivation, `[data-${extension}]:not([hidden])`).map((paragraph) => {
    const live = findAll(paragraph, "[data-slot], [data-sign]").map(asLatex);
    return (paragraph.dataset[extension] ?? "")
      .replaceAll("⟦⟧", () => live.shift() ?? "")
      .replace("⟦rows⟧", () => findAll(paragraph, "tbody tr").map(rowText).join("\n"));
  });
  return filled(format.document, paragraphs.join("\n\n"));
}
