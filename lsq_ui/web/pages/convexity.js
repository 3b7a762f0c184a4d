/** The convexity page: the curvature of the data's E, and a quadratic free of any data. */
import { bowlMesh, boxOf, intoSketch } from "../draw/bowl-mesh.js";
import { DataPlot, degeneracy } from "../draw/data-plot.js";
import { windowOf } from "../draw/data-window.js";
import { experiment } from "../draw/experiments.js";
import { equallyGoodLines } from "../draw/fan.js";
import { Sketch } from "../draw/sketch.js";
import { quadratic } from "../generated/bowl.js";
import { bestLine, classify, fourMSpread, moments, secondDerivatives } from "../generated/fit.js";
import { show } from "../model/format.js";
import { toFloat, ZERO } from "../model/ratio.js";
import { find, findAll, setAttributes, setVisible, slotFiller } from "../shell/dom.js";

/** @typedef {import("../draw/sketch.js").Vertex} Vertex */

const TILES = 14;
/** A spread of x this share of the plot's width is drawn as a round bowl, of this radius. */
const [ROUND_SPREAD, RADIUS] = [0.2, 0.72];

/** A quadratic over the square from −1 to 1. @param {number} A @param {number} B @param {number} C @returns {Vertex[][]} */
function squareMesh(A, B, C) {
  const ticks = Array.from({ length: TILES + 1 }, (_, i) => (2 * i) / TILES - 1);
  return ticks.map((w) => ticks.map((b) => [w, b, quadratic(A, B, C, w, b)]));
}

/** @param {HTMLElement} section @param {import("../shell/lab.js").Lab} lab */
function freeQuadratic(section, lab) {
  const fill = slotFiller(section);
  const sketch = new Sketch(find(section, ".sketch"), lab);
  let drawn = "";
  return {
    update() {
      const { qa, qb, qc } = lab.settings;
      const { determinant, shape, fromData } = classify(qa, qb, qc);
      const verdict = lab.text(`convexity.verdict.${shape === "trough" && !fromData ? "odd_trough" : shape}`);
      fill({ freeA: qa, freeB: qb, freeC: qc, freeDeterminant: determinant, freeVerdict: verdict });
      for (const button of findAll(section, "[data-shape]"))
        setAttributes(button, { "aria-pressed": button.dataset.shape === shape });
      return verdict;
    },
    /** @param {boolean} live */
    draw(live) {
      const [A, B, C] = [lab.settings.qa, lab.settings.qb, lab.settings.qc].map(toFloat);
      if (live && drawn === String([A, B, C])) return;
      drawn = String([A, B, C]);
      const mesh = squareMesh(A, B, C);
      const [low, high] = boxOf(mesh)[2];
      // A gentle quadratic stays gentle instead of being stretched to fill the box.
      const half = Math.max(1.5, (high - low) / 2);
      const place = intoSketch([
        [-1, 1],
        [-1, 1],
        [(low + high) / 2 - half, (low + high) / 2 + half],
      ]);
      sketch.draw({
        mesh: mesh.map((row) => row.map(place)),
        marks: [{ points: [place([0, 0, 0])], colour: "ink" }],
        titles: ["w", "b", "f"],
      });
    },
  };
}

/** @type {import("../shell/types.js").Mount} */
export function mount(root, lab, closed) {
  const { samples } = lab;
  const stage = find(root, ".from-data");
  const fill = slotFiller(stage);
  const plot = new DataPlot(find(stage, ".data-plot"), lab);
  const sketch = new Sketch(find(stage, ".sketch"), lab);
  const free = freeQuadratic(find(root, ".free"), lab);
  const undefinedW = find(stage, ".undefined");
  let [summary, freeVerdict, seen] = ["", "", lab.settings];

  function drawSurface() {
    const spread = samples.m ? toFloat(moments(samples.sums).spreadXx) / samples.m : 0;
    // Over tilt and height the cross term vanishes: it is the bowl of centred data.
    const tilt = spread / (ROUND_SPREAD * windowOf(samples).x.span * RADIUS) ** 2;
    const bowl = { m: RADIUS ** -2, meanX: 0, meanY: 0, spread: tilt, spreadXy: 0, bestW: 0, least: 0 };
    /** @type {Vertex[]} */
    const lowest = spread
      ? [[0, 0, 0]]
      : [
          [-1, 0, 0],
          [1, 0, 0],
        ];
    sketch.draw({
      mesh: samples.m ? bowlMesh(bowl, 1, -1, 1, TILES) : squareMesh(0, 0, 0),
      marks: samples.m ? [{ points: lowest, colour: "ink" }] : [],
      titles: [lab.text("convexity.tilt"), lab.text("convexity.height"), "E"],
    });
  }

  return {
    update(live) {
      const { sums, m } = samples;
      const { A, B, C, determinant } = secondDerivatives(sums);
      const { spreadXx, spreadXy } = m ? moments(sums) : { spreadXx: ZERO, spreadXy: ZERO };
      const { shape } = classify(A, B, C);
      const reason = lab.text(`convexity.reason.${degeneracy(samples) ?? "bowl"}`);
      fill({
        A,
        B,
        C,
        det: determinant,
        m: sums.m,
        spreadXx,
        spreadXy,
        fourMSpread: fourMSpread(sums),
        sign: lab.text(determinant.n ? "convexity.positive" : "convexity.zero"),
        shape: lab.text(`convexity.shape.${shape}`),
        reason,
      });
      setAttributes(stage, { "data-shape": shape });
      setVisible(undefinedW, shape === "trough");
      const verdict = live && seen === lab.settings ? freeVerdict : free.update();
      summary =
        verdict !== freeVerdict && freeVerdict
          ? verdict
          : lab.text("convexity.summary", { determinant: show(determinant), reason });
      seen = lab.settings;
      if (live) return;
      freeVerdict = verdict;
      setAttributes(root, { "data-free": lab.settings.free ? "" : null });
    },

    draw(live) {
      const { w = null, b = null } = samples.m ? bestLine(samples.sums) : {};
      plot.draw({
        lines: w && b ? [{ w, b, kind: "best" }] : equallyGoodLines(samples),
        centroid: true,
        explain: false,
      });
      drawSurface();
      free.draw(live);
    },

    actions: {
      squeeze: () => experiment(lab, "squeeze", samples.data, closed),
      shape(button) {
        const [qa, qb, qc] = (button.getAttribute("value") ?? "").split(",");
        lab.set(lab.parseSettings({ qa, qb, qc }));
      },
    },

    summary: () => summary,
  };
}
