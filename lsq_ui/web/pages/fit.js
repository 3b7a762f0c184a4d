/** The fit page: the numbers, the data plot and "my line". The plane and the table are in fit/. */
import { DataPlot, degeneracy } from "../draw/data-plot.js";
import { equallyGoodLines } from "../draw/fan.js";
import { myLine, myLineHandles } from "../draw/my-line.js";
import { bestLine, lossAt, moments } from "../generated/fit.js";
import { exactText, fractionText, show, withMinusSign } from "../model/format.js";
import { sub, toFloat, ZERO } from "../model/ratio.js";
import { find, setAttributes, slotFiller } from "../shell/dom.js";
import { byHand } from "./fit/by-hand.js";
import { guessMarker } from "./fit/guess.js";
import { parameterViews } from "./fit/plane.js";

/** @typedef {import("../model/ratio.js").Ratio} Ratio */

const LONGEST_FRACTION = 11;
/** My line counts as close within this share of the least E. */
const CLOSE = 0.05;

/** @type {(value: Ratio | null) => string} "= 1/2" or "≈ 95/97", unless it is whole or too long to stand beside its decimal. */
function fractionBeside(value) {
  const text = value ? fractionText(value) : "";
  if (!value || !text.includes("/") || text.length > LONGEST_FRACTION) return "";
  return withMinusSign(`${show(value) === withMinusSign(exactText(value)) ? "=" : "≈"} ${text}`);
}

/** @type {import("../shell/types.js").Mount} */
export function mount(root, lab, closed) {
  const { samples } = lab;
  const fill = slotFiller(find(root, ".stage"));
  const plot = new DataPlot(find(root, ".data-plot"), lab);
  const placeHandles = myLineHandles(plot, lab);
  const drawGuess = guessMarker(plot, lab);
  const views = parameterViews(root, lab, closed);
  const drawTables = byHand(root, lab);
  const score = find(root, ".score");

  const solve = () => (samples.m ? bestLine(samples.sums) : { w: null, b: null, sse: ZERO });
  let fit = solve();

  /** My line's score and the sums in the equations. @param {boolean} live */
  function writeWorking(live) {
    const { settings } = lab;
    const { w, b, sse } = fit;
    const mine = myLine(lab);
    const myLoss = lossAt(samples.sums, mine.w, mine.b);
    const excess = sub(myLoss, sse);
    const sums = { ...samples.sums, meanX: samples.m ? moments(samples.sums).meanX : null };
    const summed = settings.totals && samples.m > 0;
    const verdict = !excess.n ? "matched" : toFloat(excess) < CLOSE * toFloat(sse) ? "close" : "room";
    fill({
      wFraction: live ? "" : fractionBeside(w),
      bFraction: live ? "" : fractionBeside(b),
      lossFraction: live ? "" : fractionBeside(sse),
      myW: mine.w,
      myB: mine.b,
      myLoss,
      excess: excess.n ? `+${show(excess)}` : "✓",
      verdict: settings.mine && samples.m ? lab.text(`fit.${settings.best ? verdict : "room"}`) : "",
      ...(summed ? sums : Object.fromEntries(Object.keys(sums).map((name) => [name, "?"]))),
      solvedW: settings.best && summed ? (w ?? "0/0") : "?",
      solvedB: settings.best && summed ? b : "?",
    });
    if (live) return;
    const longest = Math.max(...[w, b, sse, myLoss].map((value) => (value ? show(value).length : 0)));
    setAttributes(score, { "data-long": longest > 8 ? "" : null });
  }

  return {
    update(live) {
      fit = solve();
      fill({ w: fit.w, b: fit.b, loss: fit.sse });
      if (!live) writeWorking(live);
    },

    draw(live) {
      const { settings } = lab;
      if (live) writeWorking(live);
      const best = settings.best && fit.w && fit.b ? { w: fit.w, b: fit.b } : null;
      const mine = settings.mine ? myLine(lab) : null;
      const fan = settings.best && !best ? equallyGoodLines(samples) : [];
      /** @type {import("../draw/data-plot.js").DrawnLine[]} */
      const lines = [...fan];
      if (best) lines.push({ ...best, kind: "best", label: lab.text("fit.best") });
      if (mine) lines.push({ ...mine, kind: "mine", label: lab.text("fit.mine") });
      plot.draw({ lines, residuals: mine ?? best, squares: true, centroid: settings.best && !mine });
      placeHandles(mine);
      drawGuess(best ?? mine);
      views.draw(best, mine, live);
      drawTables(fit, live);
    },

    actions: { turn: views.turn },

    summary() {
      const { settings } = lab;
      const reason = degeneracy(samples);
      const mine = myLine(lab);
      /** @param {string} key @param {Ratio} w @param {Ratio} b */
      const say = (key, w, b) => lab.text(key, { w: show(w), b: show(b), loss: show(lossAt(samples.sums, w, b)) });
      const best = fit.w && fit.b ? say("fit.summary", fit.w, fit.b) : lab.text(`plot.${reason}`);
      return [settings.best && best, settings.mine && say("fit.my_summary", mine.w, mine.b)].filter(Boolean).join(" ");
    },
  };
}
