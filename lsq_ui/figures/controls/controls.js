/** Buttons, sliders, menus, fields and links, each tied to settings. */
import { find, setAttributes } from "../../runtime/dom.js";
import { exactText, show } from "../../runtime/format.js";
import { settingText, settingValue } from "../../runtime/link.js";
import { asExact, asFloat } from "../../runtime/program.js";

/**
 * @typedef {import("../../runtime/board.js").Mount} Mount
 * @typedef {import("../../runtime/board.js").Live} Live
 */

/** @type {(changes: [Live, Live][]) => Record<string, any>} */
export const valuesOf = (changes) => Object.fromEntries(changes.map(([setting, value]) => [setting.setting, value()]));

/** @type {Mount} */
function button(element, board, { sets, action, enabled }) {
  const usable = () => enabled() && (!action || board.can(action));
  element.addEventListener("click", () => {
    if (!usable()) return;
    if (sets.length) board.store.set(valuesOf(sets));
    if (action) board.act(action, element);
  });
  return { draw: (live) => live || setAttributes(element, { "aria-disabled": !usable() }) };
}

/** @type {Mount} */
function slider(element, { store }, { setting }) {
  /** @type {HTMLInputElement} */
  const track = find(element, "input");
  track.addEventListener("input", () => store.set({ [setting.setting]: track.value }, { live: true }));
  track.addEventListener("change", () => store.commit());
  return {
    draw() {
      if (track.valueAsNumber !== asFloat(setting())) track.value = String(asFloat(setting()));
    },
  };
}

/** @type {Mount} */
function menu(element, { store }, { setting }) {
  /** @type {HTMLSelectElement} */
  const select = find(element, "select");
  select.addEventListener("change", () => store.set({ [setting.setting]: select.value }));
  return {
    draw() {
      if (select.value !== setting()) select.value = setting();
    },
  };
}

/** @type {(value: any) => string} Written out, a tiny number would show only its zeros in a box. */
function boxText(value) {
  if (value === null) return "";
  const [exact, short] = [exactText(asExact(value)), Number(asFloat(value).toPrecision(6))];
  if (short && Math.abs(short) < 1e-4) return short.toExponential();
  return exact.length <= 10 ? exact : String(short);
}

/** @type {Mount} */
function field(element, board, { setting, shown, label }) {
  /** @type {HTMLInputElement} */
  const box = find(element, "input");
  const declared = board.store.declaration(setting.setting);
  let written = "";
  function accept() {
    if (box.value === written) return;
    const typed = box.value.trim();
    const usable = settingValue(declared, typed) !== undefined;
    const [low, high] = (declared.bounds ?? []).map((bound) => show(bound));
    const wanted = declared.kind === "integer" ? "whole" : declared.bounds?.[0] ? "positive" : "number";
    board.notify(usable ? "" : board.text(`board.type_${wanted}`, { value: typed.slice(0, 24), label, low, high }));
    if (usable) board.store.set({ [declared.name]: typed });
    box.value = written = boxText(shown());
  }
  box.addEventListener("change", accept);
  // A clicker steps on with the focus still in the box.
  box.addEventListener("keydown", ({ key }) => key.startsWith("Page") && accept());
  return {
    draw() {
      // What is being typed stays until the number itself changes.
      const text = boxText(shown());
      if (text !== written) box.value = written = text;
    },
  };
}

/** @type {Mount} */
function link(element, { host }, { page, sets }) {
  element.addEventListener("click", (event) => {
    if (!element.hasAttribute("href") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    host.pages?.go(page, valuesOf(sets));
  });
  return {
    draw(live) {
      const href = live ? undefined : host.pages?.addressOf(page, valuesOf(sets));
      if (href) setAttributes(element, { href, "aria-label": element.dataset.name ?? null });
    },
  };
}

/** @type {Mount} */
function steps(_, { store }, { stops }) {
  /** @param {[Live, Live][]} stop */
  const holds = (stop) => stop.every(([setting, value]) => settingText(setting()) === settingText(value()));
  return {
    step(direction) {
      const next = stops[stops.findLastIndex(holds) + direction];
      if (next) store.set(valuesOf(next));
      return Boolean(next);
    },
  };
}

/** @type {Record<string, Mount>} */
const TYPES = { button, slider, menu, field, link, steps };

/** @type {Mount} */
export const mount = (element, board, options) => TYPES[options.type](element, board, options);
