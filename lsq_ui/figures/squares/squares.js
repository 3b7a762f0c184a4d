/** A row of squares with plus signs between them, and the one square that they fill. */
import { filled } from "../../runtime/board.js";
import { find } from "../../runtime/dom.js";
import { brief } from "../../runtime/format.js";
import { asExact, isNumber } from "../../runtime/program.js";
import { add, compare, sub, toFloat, ZERO } from "../../runtime/ratio.js";
import { addUp, working } from "../formula/formula.js";
import { drawShapes, group, rect, text } from "../plot/svg.js";

/** @typedef {import("../../runtime/ratio.js").Ratio} Ratio */

const MOST_TERMS = 7;
/** At full size, the row is as high as this share of the plot's y axis. */
const SHARE_OF_AXIS = 0.2;

/** @type {(numbers: number[]) => number} */
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, { square, loss, rest }) {
  const svg = find(element, "svg");
  const size = board.sizeOf(svg);

  /** The terms and their texts, as many as there is room to write. @param {Ratio} sum */
  function written(sum) {
    const points = board.program.samples();
    const m = points.length;
    for (let count = Math.min(m, MOST_TERMS); ; count--) {
      /** @type {Ratio[]} */
      const terms = points.slice(0, count < m ? count - 1 : count).map((point) => asExact(square(point)));
      if (count < m) terms.push(sub(sum, terms.reduce(add, ZERO)));
      const { texts, printed } = working(terms, addUp, true);
      const exact = printed[0] && !compare(printed[0], sum) && brief(sum, 40) === brief(sum);
      const words = [...texts, `E ${exact ? "=" : "≈"} ${brief(sum)}`];
      const widths = words.map((word) => 0.5 * size.em * (word.length + 1));
      if (count < m) widths[count - 1] = Math.max(widths[count - 1], 4 * size.em);
      const room = size.width - count * size.em;
      if (count === 1 || total(widths) < 0.9 * room) return { terms, words, widths, room, more: m - count + 1 };
    }
  }

  /** @param {Ratio} sum */
  function shapes(sum) {
    const { terms, words, widths, room, more } = written(sum);
    const [{ width, height, em }, last] = [size, terms.length];
    const [floor, baseline] = [height - 1.35 * em, height - 0.25 * em];
    const sides = [...terms, sum].map((area) => Math.sqrt(toFloat(area)));
    const taken = (/** @type {number} */ scale) => sides.map((side, i) => Math.max(widths[i], scale * side));
    let scale = (floor - 2) / Math.max(sides[last], SHARE_OF_AXIS * board.store.window.y.span);
    for (let tries = 0; tries < 60 && total(taken(scale)) > room; tries++) scale *= 0.97;
    const [places, lengths, whole] = [
      taken(scale),
      sides.slice(0, last).map((side) => scale * side),
      scale * sides[last],
    ];
    const gap = Math.min(3 * em, (width - total(places)) / last);
    const left = (width - total(places) - last * gap) / 2;
    const middles = places.map((place, i) => left + total(places.slice(0, i)) + i * gap + place / 2);
    const squares = lengths.map((length, i) => rect(middles[i] - length / 2, floor - length, length, length));
    // Each term again, as a layer of the same area.
    const layers = (whole ? lengths : [])
      .map((length) => length ** 2 / whole)
      .map((thickness, i, all) =>
        rect(middles[last] - whole / 2, floor - total(all.slice(0, i + 1)), whole, thickness),
      );
    const labels = words.flatMap((word, i) => [
      text(i < last ? "" : "sum", middles[i], baseline, word),
      i && text("", middles[i] - places[i] / 2 - gap / 2, baseline, i < last ? "+" : "→"),
    ]);
    // Inside its square, or above one that is too small for it.
    const lift = lengths[last - 1] > 3 * em ? 0 : lengths[last - 1];
    const others = more > 1 && text("rest", middles[last - 1], floor - lift - 0.4 * em, filled(rest, { count: more }));
    return [group("squares", squares), group("squares whole", layers), group("terms", [...labels, others])];
  }

  const isDrawn = () => isNumber(loss()) && board.program.samples().length && size.width;
  return { draw: () => drawShapes(svg, isDrawn() ? shapes(asExact(loss())) : []) };
}
