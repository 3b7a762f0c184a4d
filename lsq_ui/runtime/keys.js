/** Keys that work anywhere on a board, or anywhere on a page of the lab. */
import { findAll } from "./dom.js";

const TAKES_TEXT =
  "textarea, select, canvas, canvas *, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
const TAKES_ARROWS = "input, [role=slider], [role=radiogroup] *, [role=tab], [role=menu] *, [role=listbox] *";

/**
 * @param {HTMLElement} area @param {import("./store.js").Store} store
 * @param {(direction: 1 | -1) => boolean | undefined} step Undefined if there is nothing to step through.
 * @param {(letter: string) => boolean} [press] Asked before the area's own buttons; whether the key was its.
 */
export function listenToKeys(area, store, step, press = () => false) {
  /** @type {(event: KeyboardEvent) => boolean} Whether the key was ours. */
  function handle({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
    const command = ctrlKey || metaKey;
    /** @param {string} selector */
    const within = (selector) => target instanceof Element && target.matches(selector);
    if (!command && (key === "PageDown" || key === "PageUp")) return step(key === "PageDown" ? 1 : -1) !== undefined;
    const sideways = key === "ArrowRight" || key === "ArrowLeft";
    // A lecture goes on past an open dialog.
    const covered = area.querySelector("dialog[open], [role=dialog]") && !(sideways && store.settings.present);
    if (within(TAKES_TEXT) || altKey || covered) return false;
    if (command) {
      const letter = key.toLowerCase();
      if (letter === "z" && !shiftKey) store.undo();
      else if (letter === "z" || letter === "y") store.redo();
      return letter === "z" || letter === "y";
    }
    // Some clickers send arrows.
    if (sideways && !within(TAKES_ARROWS)) {
      return step(key === "ArrowRight" ? 1 : -1) !== undefined;
    }
    // Speech input sends stray letters, so these can be turned off.
    if (key.length > 1 || !store.get("letters")) return false;
    const letter = key.toUpperCase();
    if (press(letter)) return true;
    const control = findAll(area, "[aria-keyshortcuts]").find(
      (element) => element.getAttribute("aria-keyshortcuts") === letter && !element.closest("[hidden]"),
    );
    control?.click();
    return Boolean(control);
  }

  area.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !handle(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
