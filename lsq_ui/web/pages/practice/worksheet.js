/** The worksheet: a preview of its first variant, and all of them when it is printed. */
import { find, findAll, setAttributes, setText } from "../../shell/dom.js";

/** @type {(stage: HTMLElement, lab: import("../../shell/lab.js").Lab) => import("../../shell/types.js").View} */
export function worksheet(stage, lab) {
  const [papers, state] = [find(stage, ".papers"), find(stage, ".state")];
  /** @type {HTMLInputElement[]} */
  const boxes = findAll(stage, "[type=checkbox]");
  let shown = "";

  const kinds = () => boxes.map(({ value }) => value).filter((kind) => !lab.settings.without.split(",").includes(kind));
  const order = () => ({ sheet: lab.settings.series, paper: lab.settings.paper, kinds: kinds() });

  /**
   * Fetches variants until there are `last` of them. Asking again, as any change does, abandons the fetch.
   * @param {number} first @param {number} last
   */
  async function fetchVariants(first, last) {
    for (let next = first; next <= last; next = papers.children.length + 1) {
      if (last > 1) setText(state, lab.text("practice.sheet.preparing", { done: next, count: last }));
      const pieces = await lab.ask("variants", { ...order(), first: next, last });
      if (next === 1) papers.replaceChildren();
      papers.insertAdjacentHTML("beforeend", pieces.join(""));
    }
    setText(state, lab.text(`practice.sheet.${kinds().length ? "explain" : "none"}`));
    setAttributes(papers, { "aria-busy": false });
  }

  for (const box of boxes) {
    box.addEventListener("change", () => {
      lab.set({ without: String(boxes.filter(({ checked }) => !checked).map(({ value }) => value)) });
    });
  }

  return {
    update() {
      for (const box of boxes) box.checked = kinds().includes(box.value);
      setAttributes(find(stage, '[data-action="print"]'), { "aria-disabled": !kinds().length });
      const wanted = JSON.stringify([order(), lab.settings.variants]);
      if (wanted === shown) return;
      shown = wanted;
      setAttributes(papers, { "aria-busy": true });
      lab.act("preview", stage);
    },
    actions: {
      preview: () => fetchVariants(1, 1),
      async print() {
        await fetchVariants(papers.ariaBusy === "true" ? 1 : papers.children.length + 1, lab.settings.variants);
        await document.fonts.ready;
        if (lab.settings.worksheet) window.print();
      },
    },
  };
}
