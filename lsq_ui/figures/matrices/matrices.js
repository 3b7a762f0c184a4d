/** Lights the row and the column behind an entry of a product, and fits the sheet's type to its room. */
import { find, findAll, setAttributes } from "../../runtime/dom.js";

const ZOOMS = [1.7, 1.5, 1.35, 1.2, 1.1, 1, 0.94, 0.88, 0.82, 0.76];
/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** By mouse, finger or keys. @param {HTMLElement} product @param {HTMLElement} sheet */
function followPointing(product, sheet) {
  const [left, right, addend, result] = ["left", "right", "addend", "result"].map((role) =>
    findAll(product, `.${role} tr`).map((row) => findAll(row, "td")),
  );
  const entries = findAll(product, ".result td:not(.gap)");
  const sums = findAll(product, ".entry-sums p");
  for (const [k, entry] of entries.entries()) {
    const i = result.findIndex((row) => row.includes(entry));
    const j = result[i].indexOf(entry);
    const light = () => {
      for (const part of findAll(sheet, ".product .lit")) part.classList.remove("lit");
      for (const part of [entry, sums[k], ...left[i], ...right.map((row) => row[j]), ...(addend[i] ?? [])])
        part.classList.add("lit");
      for (const other of entries) other.tabIndex = other === entry ? 0 : -1;
    };
    setAttributes(entry, { tabindex: k ? -1 : 0, "aria-label": sums[k].textContent });
    for (const type of ["pointerover", "focus"]) entry.addEventListener(type, light);
    entry.addEventListener("keydown", (event) => {
      if (!(event.key in MOVES)) return;
      event.preventDefault();
      const [down, across] = MOVES[event.key];
      const onward = [1, 2].map((far) => result[i + far * down]?.[j + far * across]);
      onward.find((cell) => entries.includes(cell))?.focus();
    });
  }
}

/** If nothing else will do, pairs go one above the other and the sheet scrolls. @param {HTMLElement} sheet @param {number} largest */
function fit(sheet, largest) {
  const tooWide = () => sheet.scrollWidth > sheet.clientWidth + 1;
  const tooTall = () => sheet.scrollHeight > sheet.clientHeight + 1;
  /** @param {number} most @param {boolean} stacked */
  const attempt = (most, stacked) => {
    sheet.toggleAttribute("data-stacked", stacked);
    return ZOOMS.filter((zoom) => zoom <= most).some((zoom) => {
      sheet.style.setProperty("--zoom", String(zoom));
      return !tooWide() && (stacked || !tooTall());
    });
  };
  // Stacking would turn a little scrolling into a lot.
  const nearlyFits = () => !tooWide() && sheet.scrollHeight < 1.3 * sheet.clientHeight;
  const narrow = getComputedStyle(sheet).getPropertyValue("--narrow");
  if (narrow || !(attempt(largest, false) || nearlyFits())) attempt(1, true);
  setAttributes(sheet, { tabindex: tooWide() || tooTall() ? 0 : null });
}

/** @type {import("../../runtime/board.js").Mount} */
export function mount(sheet, { closed }, { largest }) {
  const products = findAll(sheet, ".product");
  for (const product of products) followPointing(product, sheet);
  const refit = () => sheet.clientWidth && fit(sheet, largest);
  const observer = new ResizeObserver(() => requestAnimationFrame(refit));
  observer.observe(sheet);
  closed.addEventListener("abort", () => observer.disconnect());
  document.fonts.addEventListener("loadingdone", refit, { signal: closed });
  return {
    draw(live) {
      if (live) return;
      refit();
      // Shows what pointing does before anyone has pointed.
      const shown = products.filter((product) => !product.closest("[hidden]"));
      if (!shown.length || shown.some((product) => product.querySelector(".lit"))) return;
      const entry = shown[0].querySelector(".result tr + tr td") ?? find(shown[0], ".result td");
      entry.dispatchEvent(new Event("pointerover"));
    },
  };
}
