/** The link to the view, the HTML that embeds it, and the remarks that apply to it. */
import { find, findAll, newElement, setText, setVisible } from "../../runtime/dom.js";
import { LOOPBACK, queryString } from "../../runtime/link.js";

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, { host, store }, { copied, byHand }) {
  /** @type {HTMLInputElement[]} */
  const [box, code] = findAll(element, "input");
  /** @type {HTMLSelectElement} */
  const menu = find(element, "select");
  for (const button of findAll(document, ".enlarge:not([hidden])")) {
    const name = button.getAttribute("value") ?? "";
    menu.add(new Option(button.dataset.label, name, false, name === store.get("figure")));
  }
  menu.addEventListener("change", writeCode);

  function writeCode() {
    if (!box.value) return;
    const url = new URL(box.value);
    const entries = [...url.searchParams].filter(([name]) => name !== "figure" && name !== "embed");
    const query = queryString(
      Object.entries({ ...Object.fromEntries(entries), embed: "1", ...(menu.value && { figure: menu.value }) }),
    );
    // A file goes beside the page that embeds it.
    const path = url.protocol === "file:" ? url.pathname.split("/").pop() : url.origin + url.pathname;
    const [title, height] = menu.value ? [menu.selectedOptions[0].text, 560] : [document.title, 620];
    const look = { width: "100%", height, style: "border:0", allowfullscreen: "" };
    code.value = newElement("iframe", { title, ...look, src: `${path}?${query}` }).outerHTML;
  }

  /** @param {HTMLInputElement} source */
  function copy(source) {
    source.select();
    // The Clipboard API needs HTTPS, which a classroom server seldom has.
    setText(find(element, "[role=status]"), document.execCommand("copy") ? copied : byHand);
  }

  return {
    draw() {
      const link = host.pages?.linkToView();
      const url = link ? new URL(link) : null;
      if (box.value !== link) box.value = link ?? "";
      writeCode();
      for (const row of findAll(element, ".share-link, .share-embed")) setVisible(row, url);
      /** @type {Record<string, unknown>} */
      const applies = {
        too_many: !url,
        from_file: store.data.fromFile && url?.searchParams.has("y"),
        file: url?.protocol === "file:",
        loopback: url && LOOPBACK.test(url.hostname),
      };
      for (const remark of findAll(element, "[data-remark]")) setVisible(remark, applies[remark.dataset.remark ?? ""]);
    },
    actions: { "copy-link": { run: () => copy(box) }, "copy-embed": { run: () => copy(code) } },
  };
}
