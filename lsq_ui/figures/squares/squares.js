/** A row of squares with plus signs between them, and the one square that they fill. */
import { find, setAttributes, setText } from "../../runtime/dom.js";
import { brief } from "../../runtime/format.js";
import { asExact, isNumber } from "../../runtime/program.js";
import { add, compare, sub, toFloat, ZERO } from "../../runtime/ratio.js";
import { working } from "../formula/formula.js";
import { addShape, pool } from "../plot/svg.js";

/** @typedef {import("../../runtime/ratio.js").Ratio} Ratio */

const MOST_TERMS = 7;
/** At full size, the row is as high as this share of the plot's y axis. */
const SHARE_OF_AXIS = 0.2;

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, { square, loss, rest }) {
  const svg = find(element, "svg");
  const [squares, whole, labels] = ["squares", "squares whole", "terms"].map((name) =>
    addShape(svg, "g", { class: name }),
  );
  const size = board.sizeOf(svg);

  /** The terms and their texts, as many as there is room to write. @param {Ratio} sum */
  function written(sum) {
    const points = board.program.samples();
    const m = points.length;
    for (let count = Math.min(m, MOST_TERMS); ; count--) {
      /** @type {Ratio[]} */
      const terms = points.slice(0, count < m ? count - 1 : count).map((point) => asExact(square(point)));
      if (count < m) terms.push(sub(sum, terms.reduce(add, ZERO)));
      const addUp = (/** @type {Record<string, Ratio>} */ values) => [Object.values(values).reduce(add)];
      const { texts, printed } = working(Object.fromEntries(terms.entries()), addUp, true);
      const exact = printed[0] && !compare(printed[0], sum) && brief(sum, 40) === brief(sum);
      const words = [...Object.values(texts), `E ${exact ? "=" : "≈"} ${brief(sum)}`];
      const widths = words.map((word) => 0.5 * size.em * (word.length + 1));
      if (count < m) widths[count - 1] = Math.max(widths[count - 1], 4 * size.em);
      const room = size.width - count * size.em;
      if (count === 1 || widths.reduce((a, b) => a + b) < 0.9 * room)
        return { terms, words, widths, room, more: m - count + 1 };
    }
  }

  return {
    draw() {
      const sum = isNumber(loss()) && board.program.samples().length && size.width ? asExact(loss()) : null;
      const { terms, words, widths, room, more } = sum
        ? written(sum)
        : { terms: [], words: [], widths: [], room: 0, more: 0 };
      const { em, height } = size;
      const floor = height - 1.35 * em;
      const sides = sum ? [...terms, sum].map((area) => Math.sqrt(toFloat(area))) : [];
      const side = sides.at(-1) ?? 0;
      const taken = (/** @type {number} */ scale) => sides.map((each, i) => Math.max(widths[i], scale * each));
      let scale = (floor - 2) / Math.max(side, SHARE_OF_AXIS * board.store.window.y.span);
      for (let tries = 0; tries < 60 && taken(scale).reduce((a, b) => a + b, 0) > room; tries++) scale *= 0.97;
      const places = taken(scale);
      const gap = Math.min(3 * em, (size.width - places.reduce((a, b) => a + b, 0)) / terms.length);
      let left = (size.width - places.reduce((a, b) => a + b + gap, -gap)) / 2;
      const middles = places.map((place) => {
        left += place + gap;
        return left - gap - place / 2;
      });

      for (const [i, rect] of pool(squares, "rect", terms.length).entries()) {
        const length = scale * sides[i];
        setAttributes(rect, { x: middles[i] - length / 2, y: floor - length, width: length, height: length });
      }
      // Each term again, as a layer of the same area.
      let level = floor;
      for (const [i, rect] of pool(whole, "rect", side ? terms.length : 0).entries()) {
        const thickness = (scale * sides[i] ** 2) / side;
        level -= thickness;
        setAttributes(rect, {
          x: middles[terms.length] - (scale * side) / 2,
          y: level,
          width: scale * side,
          height: thickness,
        });
      }
      const baseline = height - 0.25 * em;
      const texts = words.flatMap((word, i) => [
        { word, x: middles[i], y: baseline, class: i < terms.length ? "" : "sum" },
        ...(i
          ? [{ word: i < terms.length ? "+" : "→", x: middles[i] - places[i] / 2 - gap / 2, y: baseline, class: "" }]
          : []),
      ]);
      if (more > 1)
        texts.push({
          word: rest.replace("{count}", more),
          x: middles[terms.length - 1],
          y: floor - 0.4 * em,
          class: "rest",
        });
      for (const [i, label] of pool(labels, "text", texts.length).entries()) {
        const { word, ...place } = texts[i];
        setAttributes(label, place);
        setText(label, word);
      }
    },
  };
}
