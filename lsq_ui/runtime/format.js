/** Numbers as text, by the rules of lsq_core/formatting.py. A test holds the two together. */

import { compare, div, fromFloat, lowestTerms, magnitude, parse, powerOfTen, roundTo } from "./ratio.js";
import { LEAST_DECIMALS, MAX_DIGITS, MAX_EXPONENT, PLAIN_EXPONENTS, SIGNIFICANT_DIGITS } from "./supplied.js";

/** @typedef {import("./ratio.js").Ratio} Ratio */

/** @type {(value: Ratio) => number} The power of ten of the first digit. */
function leadingExponent({ n, d }) {
  const size = magnitude(n);
  const guess = String(size).length - String(d).length;
  return compare({ n: size, d }, powerOfTen(guess)) < 0 ? guess - 1 : guess;
}

/** @type {(value: Ratio, place: number) => {sign: string, digits: string, exponent: number}} */
function roundedDigits(value, place) {
  const { n, d } = div(value, powerOfTen(place));
  const digits = String((2n * magnitude(n) + d) / (2n * d));
  return { sign: n < 0n ? "-" : "", digits: digits.replace(/0+$/, ""), exponent: place + digits.length - 1 };
}

/** @type {(parts: {sign: string, digits: string}, exponent: number) => string} */
function plain({ sign, digits }, exponent) {
  if (exponent < 0) return `${sign}0.${"0".repeat(-exponent - 1)}${digits}`;
  const decimals = digits.slice(exponent + 1);
  return sign + digits.slice(0, exponent + 1).padEnd(exponent + 1, "0") + (decimals && `.${decimals}`);
}

/** @type {(exponent: number) => string} */
const superscript = (exponent) => String(exponent).replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻");

/** @type {(text: string) => string} */
export const withMinusSign = (text) => text.replace(/-/g, "−");

/** @type {(value: Ratio, digits: number) => number} The power of ten of the last digit shown. */
function lastPlace(value, digits) {
  const exponent = leadingExponent(value);
  const place = exponent + 1 - digits;
  return exponent > PLAIN_EXPONENTS[1] ? place : Math.min(place, -LEAST_DECIMALS);
}

/** @type {(value: Ratio, digits?: number) => Ratio} The number that `show` prints. */
export const roundedTo = (value, digits = SIGNIFICANT_DIGITS) =>
  value.n ? roundTo(value, powerOfTen(lastPlace(value, digits))) : value;

/** @type {(value: Ratio | number, digits?: number) => string} Four significant digits or two decimals, whichever is more. */
export function show(value, digits = SIGNIFICANT_DIGITS) {
  const exact = typeof value === "number" ? fromFloat(value) : value;
  if (exact.n === 0n) return "0";
  const place = leadingExponent(exact) + 1 - digits;
  const short = roundedDigits(exact, place);
  if (short.exponent < PLAIN_EXPONENTS[0] || short.exponent > PLAIN_EXPONENTS[1]) {
    return withMinusSign(`${plain(short, 0)}×10${superscript(short.exponent)}`);
  }
  const parts = place > -LEAST_DECIMALS ? roundedDigits(exact, -LEAST_DECIMALS) : short;
  return withMinusSign(plain(parts, parts.exponent));
}

/** From here up, a loss has more digits than anyone reads. */
const MILLION = powerOfTen(6);

/** @type {(value: Ratio, digits?: number) => Ratio} The number that `brief` prints. */
export const roundedBriefly = (value, digits = SIGNIFICANT_DIGITS) =>
  compare(value, MILLION) < 0
    ? roundedTo(value, digits)
    : roundTo(value, powerOfTen(leadingExponent(value) + 1 - digits));

/** @type {typeof show} As `show`, but 4.033×10¹¹ from a million up. */
export function brief(value, digits = SIGNIFICANT_DIGITS) {
  const exact = typeof value === "number" ? fromFloat(value) : value;
  if (compare(exact, MILLION) < 0) return show(exact, digits);
  const short = roundedDigits(exact, leadingExponent(exact) + 1 - digits);
  return `${plain(short, 0)}×10${superscript(short.exponent)}`;
}

/** @type {(value: Ratio) => string} "95/97", or a whole number. */
export function fractionText(value) {
  const { n, d } = lowestTerms(value);
  return d === 1n ? String(n) : `${n}/${d}`;
}

/** @type {(value: Ratio) => string} Text that reads back as the same number: a decimal where one exists. */
export function exactText(value) {
  if (value.n === 0n) return "0";
  const places = value.d.toString(2).length;
  if ((value.n * 10n ** BigInt(places)) % value.d) return fractionText(value);
  const parts = roundedDigits(value, -places);
  const { exponent } = parts;
  return exponent >= -8 && exponent <= 20 ? plain(parts, exponent) : `${plain(parts, 0)}e${exponent}`;
}

/** @type {(value: Ratio, room?: number) => string} Exact if that takes at most `room` characters, else rounded. */
export function showExactly(value, room = 13) {
  const text = exactText(value);
  return text.length > room || text.includes("e") ? show(value) : withMinusSign(text);
}

/** Only these are normalised: NFKC on everything would read 10² as 102. */
const FULL_WIDTH = /[！-～]/g;
const [SMALLEST, LARGEST] = [-MAX_EXPONENT, MAX_EXPONENT].map(powerOfTen);
const DECIMAL = /^[+-]?(?=\.?\d)(\d*)\.?(\d*)(?:e[+-]?\d{1,3})?$/i;

/** @type {(text: string, mostDigits?: number) => Ratio | null} A number from a link or a keyboard; null if it is none, or past the limits. */
export function readNumber(text, mostDigits = MAX_DIGITS) {
  const ascii = text
    .replace(FULL_WIDTH, (character) => character.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace("。", ".")
    .replace(/\s*\/\s*/, "/")
    .trim();
  const parts = ascii.split("/");
  if (ascii.length > 4 * MAX_EXPONENT + 2 * mostDigits || parts.length > 2) return null;
  for (const part of parts) {
    const match = DECIMAL.exec(part);
    if (!match || (match[1] + match[2]).replace(/^0+|0+$/g, "").length > mostDigits) return null;
  }
  const value = parse(ascii);
  if (value.d === 0n) return null;
  const size = { n: magnitude(value.n), d: value.d };
  return !size.n || (compare(size, SMALLEST) >= 0 && compare(size, LARGEST) <= 0) ? value : null;
}
