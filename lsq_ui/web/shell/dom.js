/** Small helpers for finding and filling the markup that Python supplies. */
import { show } from "../model/format.js";
import { toFloat } from "../model/ratio.js";

/** @typedef {import("../model/ratio.js").Ratio | number | string | null | undefined} Shown */

/** @type {<T extends Element = HTMLElement>(root: ParentNode, selector: string) => T} It must be there. */
export function find(root, selector) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The markup has no ${selector}`);
  return /** @type {any} */ (element);
}

/** @type {<T extends Element = HTMLElement>(root: ParentNode, selector: string) => T[]} */
export const findAll = (root, selector) => /** @type {any} */ ([...root.querySelectorAll(selector)]);

/** @type {(element: Element, text: string) => void} Writing the same text again would cost a layout. */
export function setText(element, text) {
  const node = element.firstChild;
  if (!(node instanceof Text) || node.nextSibling) element.textContent = text;
  else if (node.data !== text) node.data = text;
}

/** @type {(element: Element, attributes: Record<string, string | number | boolean | null>) => void} Null removes one. */
export function setAttributes(element, attributes) {
  for (const name in attributes) {
    const value = attributes[name];
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** @type {(element: Element, visible: unknown) => void} Works on SVG and MathML too. */
export function setVisible(element, visible) {
  element.toggleAttribute("hidden", !visible);
}

/**
 * A function that fills every `data-slot` and `data-readout` under root from values by name.
 * Numbers are rounded for display, text stays text, null shows as a dash, and a name left out is left alone.
 * A readout's `data-value` is its value, or the one in `unrounded` if there is one.
 * @param {ParentNode} root
 * @returns {(values: Record<string, Shown>, unrounded?: Record<string, number>) => void}
 */
export function slotFiller(root) {
  const slots = findAll(root, "[data-slot], [data-readout]").map((element) => ({
    element,
    name: element.getAttribute("data-slot") ?? element.getAttribute("data-readout") ?? "",
    readout: element.hasAttribute("data-readout"),
    bracket: element.hasAttribute("data-bracket"),
    written: /** @type {string | null} */ (null),
  }));
  return (values, unrounded = {}) => {
    /** @type {Record<string, string>} */
    const texts = {};
    for (const slot of slots) {
      const { element, name, readout, bracket } = slot;
      const value = values[name];
      if (value === undefined) continue;
      texts[name] ??= value === null ? "—" : typeof value === "string" ? value : show(value);
      if (texts[name] !== slot.written)
        setText(element, bracket && /^−|[×/]/.test(texts[name]) ? `(${texts[name]})` : texts[name]);
      slot.written = texts[name];
      if (!readout) continue;
      const number = typeof value === "object" ? (value ? toFloat(value) : "") : value;
      setAttributes(element, { "data-value": unrounded[name] ?? number });
    }
  };
}

/** @type {(name: string, contents: BlobPart, type?: string) => void} Offers a file to save. */
export function download(name, contents, type = "text/plain") {
  const address = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
