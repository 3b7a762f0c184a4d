/** Takes a typed answer. What is said of it was worked out in Python. */
import { readNumber } from "../../runtime/format.js";
import { valuesOf } from "../controls/controls.js";

/** @type {(typed: string) => string} */
const afterEquals = (typed) => typed.replace(/^\D*[=＝]/, "");

/** @type {Record<string, import("../../runtime/program.js").Operation>} */
export const operations = {
  typed_number: (inputs) => () => readNumber(afterEquals(inputs[0]()).replace(/^([^,，/]*)[,，]([^/]+)$/, "$1.$2")),
  fits: (inputs, node) => () => new RegExp(node.detail).test(afterEquals(inputs[0]()).normalize("NFKC").trim()),
};

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, { store }, { text, sets, closed }) {
  const box = element.querySelector("input");
  if (!box) {
    // A new screen starts at its title, once the page has put the focus back.
    setTimeout(() => element.focus());
    return {};
  }
  let written = "";
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (closed()) return;
    store.set({ [text.setting]: box.value }, { live: true });
    store.set(valuesOf(sets));
    // A phone's keyboard would cover the reply.
    if (matchMedia("(pointer: coarse)").matches) box.blur();
  });
  return {
    draw() {
      box.readOnly = closed();
      if (text() !== written) box.value = written = text();
    },
  };
}
