/** The link to the view, and the remarks that apply to it. */
import { find, findAll, setText, setVisible } from "../../runtime/dom.js";
import { LOOPBACK } from "../../runtime/link.js";

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, { host, store }, { copied, byHand }) {
  /** @type {HTMLInputElement} */
  const box = find(element, "input");

  function copy() {
    box.select();
    // The Clipboard API needs HTTPS, which a classroom server seldom has.
    setText(find(element, "[role=status]"), document.execCommand("copy") ? copied : byHand);
  }

  return {
    draw() {
      const link = host.pages?.linkToView();
      const url = link ? new URL(link) : null;
      if (box.value !== link) box.value = link ?? "";
      setVisible(find(element, ".share-link"), url);
      /** @type {Record<string, unknown>} */
      const applies = {
        too_many: !url,
        from_file: store.data.fromFile && url?.searchParams.has("y"),
        file: url?.protocol === "file:",
        loopback: url && LOOPBACK.test(url.hostname),
      };
      for (const remark of findAll(element, "[data-remark]")) setVisible(remark, applies[remark.dataset.remark ?? ""]);
    },
    actions: { "copy-link": { run: copy } },
  };
}
