/** What boards/bundle.py supplies: the limits and the rules for showing numbers, from lsq_core, and the styles. */
export const MAX_DIGITS: number;
export const MAX_DRAGGED_POINTS: number;
export const MAX_EXACT_DIGITS: number;
export const MAX_EXPONENT: number;
export const MAX_FEATURES: number;
export const MAX_FILE_BYTES: number;
export const MAX_LINK_POINTS: number;
export const SIGNIFICANT_DIGITS: number;
export const MOST_WORKING_DIGITS: number;
export const LEAST_DECIMALS: number;
export const PLAIN_EXPONENTS: [number, number];
export const STYLES: string;
/** A woff2 file, in base 64. */
export const MATH_FONT: string;
