/** Tells a screen reader what has changed, without interrupting it. */
import { find, setText } from "../../runtime/dom.js";

const AFTER_MS = 500;

/** @type {WeakMap<Node, string>} By the board's parent, which outlasts a board that Python draws anew. */
const lastSaid = new WeakMap();

/** @type {(node: Node) => string} Without the hidden sentences. `innerText` would force a layout. */
function wordsIn(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  return node.hasAttribute("hidden") ? "" : [...node.childNodes].map(wordsIn).join("") + (node.matches("p") ? " " : "");
}

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, { root }) {
  const [source, announcer] = [find(element, ".to-announce"), find(element, ".announcer")];
  const parent = root.parentNode ?? root;
  let said = lastSaid.get(parent) ?? null;
  let timer = 0;

  function announce() {
    const words = wordsIn(source).replace(/\s+/g, " ").trim();
    if (said !== null && words !== said) setText(announcer, words);
    said = words;
    lastSaid.set(parent, words);
  }

  return {
    draw(live) {
      clearTimeout(timer);
      if (said === null) announce();
      else if (!live) timer = setTimeout(announce, AFTER_MS);
    },
  };
}
