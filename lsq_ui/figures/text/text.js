/** Tells a screen reader what has changed, without interrupting it. */
import { find, setText } from "../../runtime/dom.js";

const AFTER_MS = 500;

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element) {
  const [source, announcer] = [find(element, "[aria-hidden]"), find(element, ".announcer")];
  /** @type {string | null} */
  let said = null;
  let timer = 0;

  function announce() {
    // biome-ignore lint/performance/useDomNodeTextContent: the hidden sentences must be left out.
    const words = source.innerText.replace(/\s+/g, " ").trim();
    if (said !== null && words !== said) setText(announcer, words);
    said = words;
  }

  return {
    draw(live) {
      clearTimeout(timer);
      if (said === null) announce();
      else if (!live) timer = setTimeout(announce, AFTER_MS);
    },
  };
}
