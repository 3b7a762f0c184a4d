/** What the reader has solved and where they left off in each kind of exercise. It never leaves the browser. */
import { keep, recall } from "../../shell/storage.js";

/**
 * @typedef {object} Draft  The work on one exercise.
 * @property {number} number
 * @property {string} [samples]  The reader's own data, if the exercise is on those.
 * @property {Record<string, string[]>} [answers]  By field; a shape has two parts.
 * @property {import("../../shell/types.js").Dataset} [moved]  The samples of a drag challenge.
 * @property {boolean} [checked]
 * @property {"hint" | "solution"} [aid]  The most that has been shown.
 *
 * @typedef {{solved: number[], draft?: Draft}} Progress
 */

const MOST_SOLVED = 999;

/** @type {Record<string, Progress>} Stands in for storage where the browser forbids it. */
let unstored = {};

/** @type {() => Record<string, Progress>} Read afresh each time, since another tab may have written. */
const everything = () => recall("practice", "localStorage") ?? unstored;

/** @param {Record<string, Progress>} all */
function store(all) {
  unstored = keep("practice", all, "localStorage") ? {} : all;
}

/** @type {(kind: string) => Progress} */
export const progressOf = (kind) => everything()[kind] ?? { solved: [] };

/** @type {(kind: string, changes: Partial<Progress>) => void} */
const change = (kind, changes) => store({ ...everything(), [kind]: { ...progressOf(kind), ...changes } });

/** @type {(kind: string, draft: Draft) => void} */
export const keepDraft = (kind, draft) => change(kind, { draft });

/** @type {(kind: string, number: number) => void} */
export function keepSolved(kind, number) {
  change(kind, { solved: [...new Set(progressOf(kind).solved).add(number)].slice(-MOST_SOLVED) });
}

export const forgetProgress = () => store({});
