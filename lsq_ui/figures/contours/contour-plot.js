/** The (w, b) plane with the contours of the loss. */
import { setAttributes, setVisible } from "../../runtime/dom.js";
import { Plot } from "../plot/plot.js";
import { pool } from "../plot/svg.js";
import { ringsFor, slices, valleyFloor } from "./bowl.js";

/**
 * @typedef {import("./bowl.js").Bowl} Bowl
 * @typedef {import("../plot/svg.js").Pixel} Pixel
 * @typedef {{w: number, b: number}} Parameters
 */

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
   * @param {number | null} level The E of one more contour, which stands out.
   * @param {boolean} markLowest
   */
  drawBowl(bowl, level, markLowest) {
    const rises = bowl && this.window ? ringsFor(bowl, this.x.range.span / 2, this.y.range.span / 2) : [];
    const state = JSON.stringify([bowl, this.x.low, this.y.low, this.x.high, this.y.high, this.width, this.height]);
    if (state !== this.#drawn) {
      for (const [i, band] of pool(this.#bands, "path", rises.length).entries()) {
        if (bowl) setAttributes(band, { d: this.#contour(bowl, bowl.least + rises[i]) });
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
