/** Sets the type of the visible sheet as large as its room allows, whatever the size of the numbers. */
import { setAttributes } from "../../shell/dom.js";

const ZOOMS = [1.7, 1.5, 1.35, 1.2, 1.1, 1, 0.94, 0.88, 0.82, 0.76];

/** @type {(sheet: HTMLElement) => boolean} */
const tooWide = (sheet) => sheet.scrollWidth > sheet.clientWidth + 1;
/** @type {(sheet: HTMLElement) => boolean} */
const tooTall = (sheet) => sheet.scrollHeight > sheet.clientHeight + 1;

/**
 * @param {HTMLElement} root @param {AbortSignal} closed
 * @returns {(causes: unknown[]) => void} Fits again if any of the causes differs from last time.
 */
export function sheetFitter(root, closed) {
  /** @type {unknown[]} */
  let last = [];

  function fit() {
    const sheet = root.querySelector(".part:not([hidden]) .sheet");
    if (closed.aborted || !(sheet instanceof HTMLElement)) return;
    const largest = Number(getComputedStyle(sheet).getPropertyValue("--largest"));
    /** @param {number[]} zooms @param {boolean} stacked */
    const attempt = (zooms, stacked) => {
      sheet.toggleAttribute("data-stacked", stacked);
      return zooms.some((zoom) => {
        sheet.style.setProperty("--zoom", String(zoom));
        return zoom <= largest && !tooWide(sheet) && (stacked || !tooTall(sheet));
      });
    };
    if (!attempt(ZOOMS, false)) attempt(ZOOMS.slice(ZOOMS.indexOf(1)), true);
    setAttributes(sheet, { tabindex: tooWide(sheet) || tooTall(sheet) ? 0 : null });
  }

  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(root);
  document.fonts.addEventListener("loadingdone", fit, { signal: closed });
  closed.addEventListener("abort", () => observer.disconnect());
  return (causes) => {
    if (causes.some((cause, i) => cause !== last[i])) fit();
    last = causes;
  };
}
