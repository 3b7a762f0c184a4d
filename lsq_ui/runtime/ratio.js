/**
 * Exact fractions for the generated formulas to run on, so that zero is zero and every digit agrees with
 * Python. They are not kept in lowest terms: that would cost more than the formulas themselves.
 * @typedef {{readonly n: bigint, readonly d: bigint}} Ratio  The denominator is positive.
 */

/** @type {(n: bigint, d?: bigint) => Ratio} */
export const ratio = (n, d = 1n) => (d < 0n ? { n: -n, d: -d } : { n, d });
export const ZERO = ratio(0n);
export const ONE = ratio(1n);

/** @type {(n: bigint) => bigint} */
export const magnitude = (n) => (n < 0n ? -n : n);

/** @type {(a: bigint, b: bigint) => bigint} */
function gcd(a, b) {
  while (b) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/** @type {(a: Ratio, b: Ratio) => Ratio} */
export function add(a, b) {
  if (a.d === b.d) return { n: a.n + b.n, d: a.d };
  const shared = gcd(a.d, b.d);
  const widen = b.d / shared;
  return { n: a.n * widen + b.n * (a.d / shared), d: a.d * widen };
}

/** @type {(a: Ratio) => Ratio} */
export const neg = (a) => ({ n: -a.n, d: a.d });
/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const sub = (a, b) => add(a, neg(b));
/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const mul = (a, b) => ({ n: a.n * b.n, d: a.d * b.d });
/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const div = (a, b) => ratio(a.n * b.d, a.d * b.n);
/** @type {(a: Ratio, exponent: bigint) => Ratio} */
export const pow = (a, exponent) => ({ n: a.n ** exponent, d: a.d ** exponent });

/** @type {(a: Ratio, b: Ratio) => number} −1, 0 or 1. */
export function compare(a, b) {
  const difference = a.n * b.d - b.n * a.d;
  return difference < 0n ? -1 : difference > 0n ? 1 : 0;
}

/** @type {(a: Ratio) => Ratio} */
export function lowestTerms(a) {
  const shared = gcd(magnitude(a.n), a.d);
  return { n: a.n / shared, d: a.d / shared };
}

/** @type {(a: Ratio, step: Ratio) => Ratio} The nearest multiple of step; halves go away from zero. */
export function roundTo(a, step) {
  const { n, d } = div(a, step);
  const steps = (2n * magnitude(n) + d) / (2n * d);
  return mul(ratio(n < 0n ? -steps : steps), step);
}

const SMALL_POWERS = Array.from({ length: 64 }, (_, exponent) => 10n ** BigInt(exponent));

/** @type {(exponent: number) => Ratio} */
export function powerOfTen(exponent) {
  const size = SMALL_POWERS[Math.abs(exponent)] ?? 10n ** BigInt(Math.abs(exponent));
  return exponent < 0 ? { n: 1n, d: size } : { n: size, d: 1n };
}

/** @type {(text: string) => Ratio} Reads "-1.25", "3e-8" or "1/3". Text from outside goes through readNumber. */
export function parse(text) {
  const slash = text.indexOf("/");
  if (slash >= 0) return div(parse(text.slice(0, slash)), parse(text.slice(slash + 1)));
  const parts = text.split(/e/i);
  const point = parts[0].indexOf(".");
  const decimals = point < 0 ? 0 : parts[0].length - point - 1;
  return mul(ratio(BigInt(parts[0].replace(".", ""))), powerOfTen(Number(parts[1] ?? 0) - decimals));
}

/** @type {(value: number) => Ratio} A finite float stands for its shortest decimal, as in Python. */
export const fromFloat = (value) => parse(String(value));

const EXACT_IN_FLOAT = 2n ** 53n;
/** @type {WeakMap<Ratio, number>} A curve meets the same long coefficients at each of its points. */
const converted = new WeakMap();

/** @type {(a: Ratio) => number} The nearest float, as Python's float() gives. */
export function toFloat(a) {
  const { n, d } = a;
  const size = magnitude(n);
  if (size <= EXACT_IN_FLOAT && d <= EXACT_IN_FLOAT) return Number(n) / Number(d);
  const known = converted.get(a);
  if (known !== undefined) return known;
  // A quotient of 64 bits or more, its last bit set if inexact, rounds once and so correctly.
  const shift = 4 * (d.toString(16).length - size.toString(16).length) + 68;
  const [top, bottom] = shift > 0 ? [size << BigInt(shift), d] : [size, d << BigInt(-shift)];
  const quotient = Number((top / bottom) | (top % bottom ? 1n : 0n));
  const half = Math.trunc(shift / 2);
  const nearest = (n < 0n ? -quotient : quotient) * 2 ** -half * 2 ** (half - shift);
  converted.set(a, nearest);
  return nearest;
}
