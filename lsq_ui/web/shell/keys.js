/** Keys that work anywhere on a page. templates/shell.html lists them for the reader. */
import { findAll } from "./dom.js";

/** @type {(target: EventTarget | null) => boolean} */
const takesText = (target) =>
  target instanceof Element &&
  target.matches("textarea, select, input:not([type=range], [type=checkbox], [type=radio], [type=file])");

/** @param {import("./lab.js").Lab} lab @param {import("./lecture.js").Lecture} lecture */
export function listenToKeys(lab, lecture) {
  /** @param {1 | -1} direction */
  function step(direction) {
    if (lab.settings.present) return lecture.step(direction);
    lab.view?.step?.(direction);
    return Boolean(lab.view?.step);
  }

  /** @type {(event: KeyboardEvent) => boolean} Whether the key was ours. */
  function handle(event) {
    const { key, target } = event;
    const command = event.ctrlKey || event.metaKey;
    if (!command && (key === "PageDown" || key === "PageUp")) return step(key === "PageDown" ? 1 : -1);
    if (takesText(target) || event.altKey || lab.root.querySelector("dialog[open]")) return false;
    if (command) {
      const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
      if (action) lab.act(action, lab.root);
      return Boolean(action);
    }
    // Some clickers send arrows.
    if ((key === "ArrowRight" || key === "ArrowLeft") && !(target instanceof HTMLInputElement)) {
      return step(key === "ArrowRight" ? 1 : -1);
    }
    if (key === "Escape") lab.frame.showMenu(false);
    // Speech input sends stray letters, so these can be turned off.
    if (!lab.settings.letters) return false;
    const control = findAll(lab.root, "[aria-keyshortcuts]").find(
      (element) => element.getAttribute("aria-keyshortcuts") === key.toUpperCase(),
    );
    control?.click();
    return Boolean(control);
  }

  document.documentElement.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && handle(event)) event.preventDefault();
    // Streamlit listens further up, for shortcuts of its own.
    event.stopPropagation();
  });
}
