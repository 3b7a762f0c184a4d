/** Ties markup to the settings, so that a template needs no script for its switches. */
import { findAll, setAttributes, setVisible } from "./dom.js";
import { settingText, settingValue } from "./link.js";

/** @typedef {import("./lab.js").Lab} Lab */

/** @type {(lab: Lab, condition: string) => boolean} "best", "!best", "side=table" or "!side=table". */
function holds(lab, condition) {
  const [, not, name, value] = /^(!?)(\w+)(?:=(.*))?$/.exec(condition) ?? [];
  const met = value === undefined ? lab.settings[name] : settingText(lab.setting(name), lab.settings[name]) === value;
  return Boolean(met) !== Boolean(not);
}

/** Shows the current settings on `data-setting` controls, `data-when` parts and `data-go` links. @param {Lab} lab */
export function reflectSettings(lab) {
  for (const control of findAll(lab.root, "[data-setting]")) {
    const setting = lab.setting(control.dataset.setting ?? "");
    const text = settingText(setting, lab.settings[setting.name]);
    if (control instanceof HTMLButtonElement)
      setAttributes(control, { "aria-pressed": text === (control.getAttribute("value") ?? "1") });
    else if (control instanceof HTMLSelectElement || control instanceof HTMLInputElement) control.value = text;
  }
  for (const part of findAll(lab.root, "[data-when]")) {
    setVisible(
      part,
      (part.getAttribute("data-when") ?? "").split(" ").every((condition) => holds(lab, condition)),
    );
  }
  for (const link of findAll(lab.root, "a[data-go]")) {
    const { page, settings } = destination(lab, link);
    setAttributes(link, {
      href: lab.addressOf(page, settings).href,
      "aria-current": link.matches("nav a") && page === lab.page ? "page" : null,
    });
  }
}

/** Reads `data-go="descent"` or `data-go="descent?rate=0.03"`. @param {Lab} lab @param {HTMLElement} link */
function destination(lab, link) {
  const [page, query] = (link.dataset.go ?? "").split("?");
  return { page, settings: lab.parseSettings(Object.fromEntries(new URLSearchParams(query))) };
}

/** @param {Lab} lab */
export function listenToControls(lab) {
  lab.root.addEventListener("click", (event) => {
    const target =
      event.target instanceof Element && event.target.closest("a[data-go], button[data-setting], [data-action]");
    if (!(target instanceof HTMLElement)) return;
    const { action, setting, go } = target.dataset;
    if (action) {
      if (target.ariaDisabled !== "true") lab.act(action, target);
    } else if (setting) {
      const value = target.getAttribute("value");
      lab.set(value === null ? { [setting]: !lab.settings[setting] } : lab.parseSettings({ [setting]: value }));
    } else if (go && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      const { page, settings } = destination(lab, target);
      lab.go(page, settings);
    }
  });
  for (const type of ["input", "change"]) {
    lab.root.addEventListener(type, ({ target }) => {
      if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement) || !target.dataset.setting)
        return;
      if (type === "input" && target.type !== "range") return;
      const value = settingValue(lab.setting(target.dataset.setting), target.value);
      lab.set(value === undefined ? {} : { [target.dataset.setting]: value }, { live: type === "input" });
    });
  }
}
