/** The line that the derivation's numbers are worked with. */
import { myLine } from "../../draw/my-line.js";

/** Unmoved, it is tilted and misses the centroid: otherwise several steps would read 0 = 0. */
const LIFTS = [-3.25, -0.75];

/** @param {import("../../shell/lab.js").Lab} lab */
export const trialLine = (lab) => myLine(lab, LIFTS);
