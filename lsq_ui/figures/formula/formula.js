/** Fills a formula's slots so that each side, worked on a calculator as printed, gives its result. */
import { findAll, setText } from "../../runtime/dom.js";
import { brief, exactText, roundedBriefly, roundedTo, show, withMinusSign } from "../../runtime/format.js";
import { asExact, isNumber, spelled } from "../../runtime/program.js";
import { add, compare, ZERO } from "../../runtime/ratio.js";
import { MOST_WORKING_DIGITS, SIGNIFICANT_DIGITS } from "../../runtime/supplied.js";

/** @typedef {import("../../runtime/ratio.js").Ratio} Ratio */
/** @typedef {(Ratio | null)[]} Entries  Those of a matrix, or one number. */

/** @type {(one?: Entries, other?: Entries) => string} The sign between two sides. */
export const signBetween = (one, other) =>
  one?.some((entry, i) => entry && other?.[i] && compare(entry, other[i])) ? "≈" : "=";

/**
 * The texts for one side's numbers, and what they come to as printed and in truth. See lsq_core/formatting.py.
 * @param {Ratio[]} values @param {(values: Ratio[]) => Entries} calculate
 * @returns {{texts: string[], printed: Entries, exact: Entries}}
 */
export function working(values, calculate, briefly = false) {
  const [write, round] = briefly ? [brief, roundedBriefly] : [show, roundedTo];
  /** @param {Entries} entries */
  const asShown = (entries) => entries.map((entry) => entry && write(entry)).join();
  const exact = calculate(values);
  const result = asShown(exact);
  for (let digits = SIGNIFICANT_DIGITS; digits <= MOST_WORKING_DIGITS; digits++) {
    const printed = calculate(values.map((value) => round(value, digits)));
    if (asShown(printed) === result) return { texts: values.map((value) => write(value, digits)), printed, exact };
  }
  return {
    texts: values.map((value) => withMinusSign(exactText(value)).replace(/e(.*)/, "E$1")),
    printed: exact,
    exact,
  };
}

/** @type {(terms: Ratio[]) => Entries} */
export const addUp = (terms) => [terms.reduce(add, ZERO)];

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, { program }, { slots, calculations }) {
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
    const variables = places.map(({ name }) => `slot ${name}`);
    /** @param {Ratio[]} values One for each place. */
    function calculate(values) {
      for (let place = 0; place < values.length; place++) program.variables[variables[place]] = values[place];
      program.bind({});
      return entries?.map((entry) => entry()) ?? [];
    }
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
        const values = places.map(({ name }) => slots[name]());
        const worked = calculate && values.every(isNumber) ? working(values.map(asExact), calculate) : null;
        for (const [i, { place, bracket }] of places.entries()) {
          const text = worked?.texts[i] ?? spelled(values[i]);
          setText(place, bracket && /^−|[×/E]/.test(text) ? `(${text})` : text);
        }
        if (equals) setText(equals, signBetween(before ?? worked?.exact, worked?.printed));
        before = worked?.printed;
      }
    },
  };
}
