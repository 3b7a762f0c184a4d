/** Fills a formula's slots so that each side, worked on a calculator as printed, gives its result. */
import { findAll, setText } from "../../runtime/dom.js";
import { brief, exactText, roundedBriefly, roundedTo, show, withMinusSign } from "../../runtime/format.js";
import { asExact, isNumber, spelled } from "../../runtime/program.js";
import { compare } from "../../runtime/ratio.js";
import { MOST_WORKING_DIGITS, SIGNIFICANT_DIGITS } from "../../runtime/supplied.js";

/** @typedef {import("../../runtime/ratio.js").Ratio} Ratio */
/** @typedef {(Ratio | null)[]} Entries  Those of a matrix, or one number. */

/** @type {(one?: Entries, other?: Entries) => string} The sign between two sides. */
export const signBetween = (one, other) =>
  one?.some((entry, i) => entry && other?.[i] && compare(entry, other[i])) ? "≈" : "=";

/**
 * The texts for one side's numbers, and what they come to as printed and in truth. See lsq_core/formatting.py.
 * @param {Record<string, Ratio>} values @param {(slots: Record<string, Ratio>) => Entries} calculate
 * @returns {{texts: Record<string, string>, printed: Entries, exact: Entries}}
 */
export function working(values, calculate, briefly = false) {
  const [write, round] = briefly ? [brief, roundedBriefly] : [show, roundedTo];
  /** @param {Entries} entries */
  const asShown = (entries) => entries.map((entry) => entry && write(entry)).join();
  /** @template T @param {(value: Ratio) => T} change @param {string} [prefix] */
  const each = (change, prefix = "") =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + name, change(value)]));
  const exact = calculate(each((value) => value, "slot "));
  const result = asShown(exact);
  for (let digits = SIGNIFICANT_DIGITS; digits <= MOST_WORKING_DIGITS; digits++) {
    const printed = calculate(each((value) => round(value, digits), "slot "));
    if (asShown(printed) === result) return { texts: each((value) => write(value, digits)), printed, exact };
  }
  return { texts: each((value) => withMinusSign(exactText(value)).replace(/e(.*)/, "E$1")), printed: exact, exact };
}

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, _, { slots, calculations }) {
  const sides = findAll(element, ".formula").map((side, i) => {
    const sign = i ? side.querySelector("mo[form=infix]") : null;
    const places = findAll(side, "[data-slot]").map((place) => ({
      place,
      name: place.getAttribute("data-slot") ?? "",
      bracket: place.hasAttribute("data-bracket"),
    }));
    const equals = sign?.textContent === "=" ? sign : null;
    equals?.setAttribute("data-sign", "");
    /** @type {import("../../runtime/board.js").Live[] | null} */
    const entries = calculations[i];
    /** @param {Record<string, Ratio>} given */
    const calculate = (given) => entries?.map((entry) => entry(given)) ?? [];
    return { places, equals, calculate: entries && calculate };
  });
  /** @type {unknown[]} */
  let drawn = [];

  return {
    draw() {
      const now = Object.values(slots).map((slot) => slot());
      if (drawn.length && now.every((value, i) => value === drawn[i])) return;
      drawn = now;
      /** @type {Entries | undefined} */
      let before;
      for (const { places, equals, calculate } of sides) {
        const values = places.map(({ name }) => [name, slots[name]()]);
        const numeric = calculate && values.every(([, value]) => isNumber(value));
        const worked = numeric
          ? working(Object.fromEntries(values.map(([name, value]) => [name, asExact(value)])), calculate)
          : null;
        for (const { place, name, bracket } of places) {
          const text = worked?.texts[name] ?? spelled(slots[name]());
          setText(place, bracket && /^−|[×/E]/.test(text) ? `(${text})` : text);
        }
        if (equals) setText(equals, signBetween(before ?? worked?.exact, worked?.printed));
        before = worked?.printed;
      }
    },
  };
}
