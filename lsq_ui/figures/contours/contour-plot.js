/** The (w, b) plane with the contours of the loss. */
import { brief } from "../../runtime/format.js";
import { toFloat } from "../../runtime/ratio.js";
import { Plot } from "../plot/plot.js";
import { group, path, text } from "../plot/svg.js";
import { riseWithin, slices, tidyLevels, valleyFloor } from "./bowl.js";

/**
 * @typedef {import("./bowl.js").Bowl} Bowl
 * @typedef {import("../plot/svg.js").Pixel} Pixel
 */

const LABEL_PLACES = 16;
const CONTOUR_PIECES = 26;

export class ContourPlot extends Plot {
  /** @type {{height: number, label: string}[]} They stay the same throughout a drag, and their contours move. */
  #levels = [];
  #bands = { key: "", shape: group("", []) };

  /** @param {{w: number, b: number}} at @returns {Pixel} */
  pixelOf({ w, b }) {
    return [this.x.pixel(w), this.y.pixel(b)];
  }

  /**
   * @param {Bowl | null} bowl
   * @param {number | null} level The E of one more contour, which stands out.
   * @param {boolean} markLowest @param {boolean} live
   */
  bowl(bowl, level, markLowest, live) {
    if (!bowl) return null;
    const { x, y } = this;
    const key = String([Object.values(bowl), x.low, y.low, x.high, y.high, x.length, y.length, live]);
    if (key !== this.#bands.key) {
      if (!live) {
        const tidy = tidyLevels(bowl.least, riseWithin(bowl, x.range.span / 2, y.range.span / 2));
        this.#levels = tidy.map((each) => ({ height: toFloat(each), label: brief(each) }));
      }
      const levels = this.#levels.filter(({ height }) => height > bowl.least);
      const bands = levels.map(({ height }) => path("", this.#contour(bowl, height)));
      this.#bands = { key, shape: group("", [group("contours", bands), ...this.#labels(bowl, levels)]) };
    }
    const through = level !== null && path("contour-through", this.#contour(bowl, level));
    return group("", [this.#bands.shape, through, markLowest && this.#lowest(bowl)]);
  }

  /** @param {Bowl} bowl @param {number} w */
  #onFloor(bowl, w) {
    return this.pixelOf({ w, b: valleyFloor(bowl, w) });
  }

  /** A cross, or the whole floor of a trough. @param {Bowl} bowl */
  #lowest(bowl) {
    if (!bowl.spread) return path("valley", this.path([this.x.low, this.x.high].map((w) => this.#onFloor(bowl, w))));
    const [[x, y], arm] = [this.#onFloor(bowl, bowl.bestW), 0.36 * this.em];
    const strokes = [-arm, arm].map((lean) => this.path([-1, 1].map((end) => [x + end * arm, y + end * lean])));
    return path("lowest", strokes.join(""));
  }

  /** Each at the first clear spot from its contour's left end. @param {Bowl} bowl @param {{height: number, label: string}[]} levels */
  #labels(bowl, levels) {
    const { em, width, height } = this;
    // The lowest point has words on its right.
    const [lowestX, lowestY] = this.#onFloor(bowl, bowl.bestW);
    const taken = [0, 3 * em].map((aside) => [lowestX + aside, lowestY]);
    return levels.map(({ height: level, label }) => {
      const half = 0.22 * em * (label.length + 1);
      const [upper, lower] = this.#edges(slices(bowl, level, this.x.low, this.x.high, LABEL_PLACES));
      /** @param {Pixel} spot */
      const isClear = ([x, y]) =>
        Math.abs(x - width / 2) < width / 2 - half &&
        Math.abs(y - height / 2) < height / 2 - 0.5 * em &&
        taken.every(([left, top]) => Math.abs(x - left) > 2 * half || Math.abs(y - top) > 0.9 * em);
      const spot = upper.find(isClear) ?? lower.find(isClear);
      if (spot) taken.push(spot);
      return spot && text("level-value", spot[0], spot[1] + 0.273 * em, label);
    });
  }

  /** @param {ReturnType<typeof slices>} cuts */
  #edges(cuts) {
    return [1, -1].map((side) => cuts.map(({ w, floor, half }) => this.pixelOf({ w, b: floor + side * half })));
  }

  /** @param {Bowl} bowl @param {number} level */
  #contour(bowl, level) {
    const margin = (6 * this.x.range.span) / this.width;
    const [upper, lower] = this.#edges(slices(bowl, level, this.x.low - margin, this.x.high + margin, CONTOUR_PIECES));
    return this.path(upper.concat(lower.reverse(), upper.slice(0, 1)));
  }
}
