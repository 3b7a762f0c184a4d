/** The answer form: what is typed in it, and the marks beside each field. */
import { findAll, setAttributes, setText, setVisible } from "../../shell/dom.js";

/** @type {Record<string, string>} Marks differ in shape as well as in colour. */
const SIGNS = { right: "✓", close: "≈", wrong: "✗", empty: "?" };

/** @type {(parent: ParentNode) => HTMLInputElement[]} */
const inputsIn = (parent) => findAll(parent, "input");

/** @type {(form: HTMLFormElement) => Record<string, string[]>} */
export function typedIn(form) {
  const entries = new FormData(form);
  return Object.fromEntries([...entries.keys()].map((name) => [name, entries.getAll(name).map(String)]));
}

/** @type {(answers: Record<string, string[]>) => Record<string, string>} As Python reads them: a shape is "5×3". */
export const asText = (answers) =>
  Object.fromEntries(Object.entries(answers).map(([name, parts]) => [name, parts.join("") && parts.join("×")]));

/** @type {(form: HTMLFormElement, answers: Record<string, string[]>) => void} */
export function restore(form, answers) {
  for (const field of findAll(form, "[data-field]")) {
    const parts = answers[field.dataset.field ?? ""] ?? [];
    for (const [i, input] of inputsIn(field).entries()) {
      if (input.type === "radio") input.checked = input.value === parts[0];
      else input.value = parts[i] ?? "";
    }
  }
}

/** @type {(field: HTMLElement, mark: string | null, lab: import("../../shell/lab.js").Lab) => void} Null clears it. */
export function showMark(field, mark, lab) {
  setAttributes(field, { "data-mark": mark });
  for (const input of inputsIn(field)) {
    if (input.type !== "radio") setAttributes(input, { "aria-invalid": mark && mark !== "right" });
  }
  for (const sign of findAll(field, ".verdict")) {
    setText(sign, mark ? SIGNS[mark] : "");
    setAttributes(sign, { "aria-label": mark && lab.text(`practice.marks.${mark}`) });
    setVisible(sign, mark && !sign.parentElement?.querySelector(":scope > [type=radio]:not(:checked)"));
  }
}
