/** The (w, b) plane with the contours of the loss. */
import { setAttributes, setText, setVisible } from "../../runtime/dom.js";
import { brief } from "../../runtime/format.js";
import { toFloat } from "../../runtime/ratio.js";
import { Plot } from "../plot/plot.js";
import { pool } from "../plot/svg.js";
import { riseWithin, slices, tidyLevels, valleyFloor } from "./bowl.js";

/**
 * @typedef {import("./bowl.js").Bowl} Bowl
 * @typedef {import("../plot/svg.js").Pixel} Pixel
 * @typedef {import("../../runtime/ratio.js").Ratio} Ratio
 * @typedef {{w: number, b: number}} Parameters
 */

const LABEL_PLACES = 16;

export class ContourPlot extends Plot {
  #bands = this.shape("g", "contours");
  #values = this.shape("g", "level-values");
  #through = this.shape("path", "contour-through");
  #valley = this.shape("path", "valley");
  #lowest = this.shape("path", "lowest");
  #drawn = "";
  /** @type {Ratio[]} */ #levels = [];

  /** @param {Parameters} at @returns {Pixel} */
  pixelOf({ w, b }) {
    return [this.x.pixel(w), this.y.pixel(b)];
  }

  /**
   * @param {Bowl | null} bowl
   * @param {number | null} level The E of one more contour, which stands out.
   * @param {boolean} markLowest @param {boolean} [live]
   */
  drawBowl(bowl, level, markLowest, live = false) {
    const state = JSON.stringify([
      bowl,
      this.x.low,
      this.y.low,
      this.x.high,
      this.y.high,
      this.width,
      this.height,
      live,
    ]);
    if (state !== this.#drawn) {
      // The values stay the same throughout a drag, and their contours move.
      if (bowl && !live)
        this.#levels = tidyLevels(bowl.least, riseWithin(bowl, this.x.range.span / 2, this.y.range.span / 2));
      const levels = bowl ? this.#levels.filter((each) => toFloat(each) > bowl.least) : [];
      for (const [i, band] of pool(this.#bands, "path", levels.length).entries()) {
        if (bowl) setAttributes(band, { d: this.#contour(bowl, toFloat(levels[i])) });
      }
      this.#label(bowl, levels);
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

  /** Each at the first clear spot from its contour's left end. @param {Bowl | null} bowl @param {Ratio[]} levels */
  #label(bowl, levels) {
    const { em, width, height } = this;
    /** @type {Pixel[]} */
    const taken = bowl ? [this.pixelOf({ w: bowl.bestW, b: valleyFloor(bowl, bowl.bestW) })] : [];
    for (const [i, label] of pool(this.#values, "text", levels.length).entries()) {
      if (!bowl) return;
      const [text, level] = [brief(levels[i]), toFloat(levels[i])];
      const half = 0.22 * em * (text.length + 1);
      const cuts = slices(bowl, level, this.x.low, this.x.high, LABEL_PLACES);
      /** @param {number} side */
      const edge = (side) => cuts.map(({ w, floor, half: aside }) => this.pixelOf({ w, b: floor + side * aside }));
      const spot = [...edge(1), ...edge(-1)].find(
        ([x, y]) =>
          Math.abs(x - width / 2) < width / 2 - half &&
          Math.abs(y - height / 2) < height / 2 - 0.5 * em &&
          taken.every(([left, top]) => Math.abs(x - left) > 2 * half || Math.abs(y - top) > 0.9 * em),
      );
      setText(label, spot ? text : "");
      if (!spot) continue;
      taken.push(spot);
      setAttributes(label, { x: spot[0], y: spot[1], dy: "0.35em", class: "level-value" });
    }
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
