/** The loss over the (w, b) plane, as contours with a dot to drag and as a bowl to turn. */
import { animate } from "../../draw/animate.js";
import { rangeAround, share, valueAt } from "../../draw/axis.js";
import { bowlMesh, boxOf, intoSketch } from "../../draw/bowl-mesh.js";
import { ContourPlot, ringsFor } from "../../draw/contours.js";
import { windowOf } from "../../draw/data-window.js";
import { myLine } from "../../draw/my-line.js";
import { Sketch } from "../../draw/sketch.js";
import { height, valleyFloor } from "../../generated/bowl.js";
import { lossAt } from "../../generated/fit.js";
import { bowlOf } from "../../model/descent.js";
import { show } from "../../model/format.js";
import { add, fromFloat, mul, sub, toFloat, ZERO } from "../../model/ratio.js";
import { find, setAttributes, setText } from "../../shell/dom.js";

/**
 * @typedef {import("../../draw/data-plot.js").Line} Line
 * @typedef {import("../../generated/bowl.js").Bowl} Bowl
 * @typedef {import("../../draw/plot.js").Window} Window
 */

const GLIDE_MS = 350;

/** @type {(window: Window, line: Line) => boolean} */
const holds = (window, { w, b }) =>
  [share(window.x, w), share(window.y, b)].every((part) => part >= -0.01 && part <= 1.01);

/** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab @param {AbortSignal} closed */
export function parameterViews(root, lab, closed) {
  const { samples } = lab;
  const plane = new ContourPlot(find(root, '[data-plot="plane"]'), lab);
  const sketch = new Sketch(find(root, ".sketch"), lab);
  const label = plane.shape("text", "mine");
  const dot = plane.handles.add("mine", lab.text("fit.dot"), {
    begin: () => lab.set({ mine: true }),
    move: ({ x, y }) => lab.set({ my_w: x, my_b: y }, { live: true }),
    end: () => lab.set({}),
  });

  /** @type {{window: Window, rings: number[], dataWindow: Window} | null} */
  let view = null;
  let gliding = new AbortController();

  /** Room for the lines that cross the data plot, around the best and reaching to mine. @param {Bowl} bowl @param {Line} lowest @param {Line[]} others */
  function frame(bowl, lowest, others) {
    const dataWindow = windowOf(samples);
    /** @param {"w" | "b"} name */
    const reach = (name) =>
      1.25 * Math.max(0, ...others.map((line) => Math.abs(toFloat(sub(line[name], lowest[name])))));
    const halfW = Math.max((1.1 * dataWindow.y.span) / dataWindow.x.span, reach("w"));
    const halfB = Math.max(0.45 * dataWindow.y.span, 1.1 * Math.abs(bowl.meanX) * halfW, reach("b"));
    const window = { x: rangeAround(lowest.w, halfW, halfW), y: rangeAround(lowest.b, halfB, halfB) };
    return { window, rings: ringsFor(bowl, halfW, halfB), dataWindow };
  }

  /** After a drag has carried the lowest point out of sight, the axes follow without a jump. @param {Window} from @param {NonNullable<typeof view>} to */
  function glide(from, to) {
    gliding.abort();
    gliding = new AbortController();
    const moving = { ...to, window: from };
    /** @param {"x" | "y"} axis @param {number} progress */
    const between = (axis, progress) => ({
      low: add(from[axis].low, mul(fromFloat(progress), sub(to.window[axis].low, from[axis].low))),
      span: from[axis].span + progress * (to.window[axis].span - from[axis].span),
    });
    view = moving;
    requestAnimationFrame(() =>
      animate(GLIDE_MS, AbortSignal.any([closed, gliding.signal]), (progress) => {
        if (progress === 1) gliding.abort();
        moving.window = progress < 1 ? { x: between("x", progress), y: between("y", progress) } : to.window;
        lab.drawNow();
      }),
    );
  }
  gliding.abort();

  /** @param {Bowl} bowl @param {Line | null} best @param {Line | null} mine */
  function keepInView(bowl, best, mine) {
    const lowest = { w: fromFloat(bowl.bestW), b: fromFloat(valleyFloor(bowl, bowl.bestW)) };
    const wanted = [best, mine].filter((line) => line !== null);
    if (view?.dataWindow !== windowOf(samples)) {
      gliding.abort();
      view = frame(bowl, lowest, wanted);
    } else if (gliding.signal.aborted && !wanted.every((line) => view && holds(view.window, line))) {
      glide(view.window, frame(bowl, lowest, wanted));
    }
  }

  /** @param {Bowl} bowl @param {NonNullable<typeof view>} shown @param {[Line | null, string][]} marked */
  function drawSketch(bowl, { window, rings }, marked) {
    const points = marked.flatMap(([line, colour]) => {
      if (!line) return [];
      const [w, b] = [toFloat(line.w), toFloat(line.b)];
      return [{ vertex: /** @type {[number, number, number]} */ ([w, b, height(bowl, 1, w, b)]), colour }];
    });
    const rim = Math.max(
      bowl.least + bowl.m * rings[2],
      ...points.map(({ vertex }) => bowl.least + 1.3 * (vertex[2] - bowl.least)),
    );
    const [from, to] = [-0.5, 1.5].map((part) => toFloat(valueAt(window.x, part)));
    const mesh = bowlMesh(bowl, rim, from, to, 14);
    const place = intoSketch(boxOf(mesh));
    const marks = points.map(({ vertex, colour }) => ({ points: [place(vertex)], colour }));
    sketch.draw({ mesh: mesh.map((row) => row.map(place)), marks, titles: ["w", "b", "E"] });
  }

  return {
    turn: () => sketch.turnOnce(),

    /** @param {Line | null} best @param {Line | null} mine @param {boolean} live */
    draw(best, mine, live) {
      const bowl = samples.m ? bowlOf(samples.sums) : null;
      if (bowl && !(live && view)) keepInView(bowl, best, mine);
      if (sketch.visible) {
        if (bowl && view)
          drawSketch(bowl, view, [
            [best, "ink"],
            [mine, "mine"],
          ]);
        else sketch.draw(null);
      }
      const window = view?.window ?? { x: rangeAround(ZERO, 2, 2), y: rangeAround(ZERO, 5, 5) };
      if (!plane.prepare(window, "w", "b")) return;
      const level = mine && lossAt(samples.sums, mine.w, mine.b);
      plane.drawBowl(bowl, view?.rings ?? [], level && toFloat(level), lab.settings.best);
      const { w, b } = mine ?? best ?? myLine(lab);
      dot.place({ x: w, y: b });
      const [x, y] = dot.pixel;
      const leftward = x > 0.7 * plane.width;
      setText(label, level === null ? lab.text("fit.dot_hint") : `E = ${show(level)}`);
      setAttributes(label, {
        x: x + (leftward ? -1 : 1) * plane.em,
        y: Math.min(plane.height - 4, Math.max(plane.em, y + 0.3 * plane.em)),
        "text-anchor": leftward ? "end" : "start",
      });
    },
  };
}
