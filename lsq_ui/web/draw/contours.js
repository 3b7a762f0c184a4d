/** The (w, b) plane with the contours of the loss. */
import { contourHalfChord, contourReach, height, valleyFloor } from "../generated/bowl.js";
import { setAttributes, setVisible } from "../shell/dom.js";
import { Plot } from "./plot.js";
import { pool } from "./svg.js";

/**
 * @typedef {import("../generated/bowl.js").Bowl} Bowl
 * @typedef {import("./svg.js").Pixel} Pixel
 * @typedef {{w: number, b: number}} Parameters
 */

/**
 * The region E ≤ level between two values of w, as vertical slices that crowd toward its rounded ends.
 * @param {Bowl} bowl @param {number} level @param {number} from @param {number} to @param {number} count
 */
export function slices(bowl, level, from, to, count) {
  const reach = contourReach(bowl, level) ?? Number.POSITIVE_INFINITY;
  const [left, right] = [Math.max(from, bowl.bestW - reach), Math.min(to, bowl.bestW + reach)];
  return Array.from({ length: left < right ? count + 1 : 0 }, (_, i) => {
    const w = left + ((right - left) * (1 - Math.cos((Math.PI * i) / count))) / 2;
    return { w, floor: valleyFloor(bowl, w), half: contourHalfChord(bowl, level, w) };
  });
}

export class ContourPlot extends Plot {
  #bands = this.shape("g", "contours");
  #through = this.shape("path", "contour-through");
  #valley = this.shape("path", "valley");
  #lowest = this.shape("path", "lowest");
  #drawn = "";

  /** @param {Parameters} at @returns {Pixel} */
  pixelOf({ w, b }) {
    return [this.x.pixel(w), this.y.pixel(b)];
  }

  /**
   * @param {Bowl | null} bowl
   * @param {number[]} rises How far above the least E each contour lies, per sample.
   * @param {number | null} level The E of one more contour, which stands out.
   * @param {boolean} markLowest
   */
  drawBowl(bowl, rises, level, markLowest) {
    const state = JSON.stringify([
      bowl,
      rises,
      this.x.low,
      this.y.low,
      this.x.high,
      this.y.high,
      this.width,
      this.height,
    ]);
    if (state !== this.#drawn) {
      for (const [i, band] of pool(this.#bands, "path", bowl ? rises.length : 0).entries()) {
        if (bowl) setAttributes(band, { d: this.#contour(bowl, bowl.least + bowl.m * rises[i]) });
      }
    }
    this.#drawn = state;
    setAttributes(this.#through, { d: bowl && level !== null ? this.#contour(bowl, level) : "" });
    setVisible(this.#valley, markLowest && bowl && !bowl.spread);
    setVisible(this.#lowest, markLowest && bowl?.spread);
    if (!bowl) return;
    /** @param {number} w */
    const onFloor = (w) => this.pixelOf({ w, b: valleyFloor(bowl, w) });
    if (!bowl.spread) setAttributes(this.#valley, { d: this.path([this.x.low, this.x.high].map(onFloor)) });
    const [[x, y], arm] = [onFloor(bowl.bestW), 0.36 * this.em];
    const cross = [-arm, arm].map((lean) =>
      this.path([
        [x - arm, y - lean],
        [x + arm, y + lean],
      ]),
    );
    setAttributes(this.#lowest, { d: cross.join("") });
  }

  /** @param {Bowl} bowl @param {number} level */
  #contour(bowl, level) {
    const margin = (6 * this.x.range.span) / this.width;
    const cuts = slices(bowl, level, this.x.low - margin, this.x.high + margin, 26);
    /** @param {number} side */
    const edge = (side) => cuts.map(({ w, floor, half }) => this.pixelOf({ w, b: floor + side * half }));
    const outline = [...edge(1), ...edge(-1).reverse()];
    return this.path([...outline, ...outline.slice(0, 1)]);
  }
}

const RINGS = 8;

/**
 * Contour heights that fill a window centred on the lowest point, per sample. They crowd toward the bottom,
 * where a long valley would otherwise have none.
 * @param {Bowl} bowl @param {number} halfW @param {number} halfB
 */
export function ringsFor(bowl, halfW, halfB) {
  const floor = valleyFloor(bowl, bowl.bestW);
  const corners = [-1, 1].map((side) => height(bowl, 1, bowl.bestW + halfW, floor + side * halfB));
  const top = (Math.max(...corners) - bowl.least) / bowl.m;
  return Array.from({ length: RINGS }, (_, i) => top * ((i + 1) / (RINGS + 2)) ** 3);
}
