/** Elements made from the reader's text, which must never pass through HTML. */
import { setAttributes } from "../../shell/dom.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Parameters<typeof setAttributes>[1]} attributes @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @type {(data: import("../../model/samples.js").Dataset) => string[]} x or x1, x2…, then y. */
export const lettersOf = ({ x }) => [...x.map((_, j) => (x.length > 1 ? `x${j + 1}` : "x")), "y"];

/** @type {(count: number) => string} */
export const counted = (count) => count.toLocaleString("en");
