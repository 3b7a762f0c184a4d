/** The contour view: the path, the downhill arrow and a start to drag. Its axes have equal scales, so the arrow looks perpendicular. */
import { rangeAround, share } from "../../draw/axis.js";
import { ContourPlot, ringsFor } from "../../draw/contours.js";
import { windowOf } from "../../draw/data-window.js";
import { conditionNumber, gradient, height } from "../../generated/bowl.js";
import { show } from "../../model/format.js";
import { fromFloat, ZERO } from "../../model/ratio.js";
import { setAttributes, setText, setVisible } from "../../shell/dom.js";
import { iterateAt } from "./run.js";
import { Trail } from "./trail.js";

/** @typedef {import("./run.js").Runs} Runs */

const EMPTY = { x: rangeAround(ZERO, 2, 2), y: rangeAround(ZERO, 2, 2) };
const ARROW_EMS = 3.2;

/** @param {HTMLElement} element @param {import("../../shell/lab.js").Lab} lab */
export function descentMap(element, lab) {
  const plane = new ContourPlot(element, lab, { equalScales: true });
  const trails = [new Trail(plane, "rival"), new Trail(plane, "mine")];
  const [arrow, arrowLabel] = [plane.shape("path", "arrow"), plane.shape("text", "arrow-label")];
  const [startLabel, kappa] = [plane.shape("text", "start-label"), plane.shape("text", "kappa")];
  setText(arrowLabel, lab.text("descent.downhill"));
  setText(startLabel, lab.text("descent.start"));
  const handle = plane.handles.add("start", lab.text("descent.start_handle"), {
    move: ({ x, y }) => lab.set({ w0: x, b0: y }, { live: true }),
    end: () => lab.set({}),
  });
  let view = { window: EMPTY, rings: /** @type {number[]} */ ([]), framedFor: /** @type {unknown[]} */ ([]) };

  /** The axes move only when the start or the minimum would be out of sight, or the problem is another. @param {Runs} runs */
  function keepInView({ main: { bowl, target }, start }) {
    const data = windowOf(lab.samples);
    const problem = [data, lab.settings.scaling];
    /** @param {{w: number, b: number}} at */
    const visible = ({ w, b }) =>
      [share(plane.x.range, fromFloat(w)), share(plane.y.range, fromFloat(b))].every(
        (part) => Math.abs(part - 0.5) <= 0.51,
      );
    if (
      problem.every((part, i) => part === view.framedFor[i]) &&
      (plane.window !== view.window || (visible(start) && visible(target)))
    )
      return;
    const half = Math.max(0.8 * Math.hypot(target.w - start.w, target.b - start.b), 0.1 * data.y.span);
    /** @param {"w" | "b"} name */
    const range = (name) => rangeAround(fromFloat(0.6 * target[name] + 0.4 * start[name]), half, half);
    view = { window: { x: range("w"), y: range("b") }, rings: ringsFor(bowl, 2 * half, half), framedFor: problem };
  }

  /** @param {Runs | null} runs @param {number} position */
  function drawArrow(runs, position) {
    const at = runs && iterateAt(runs.main, position);
    const slope =
      runs && at && runs.main.statusAt(at) !== "converged" ? gradient(runs.main.bowl, 1, at.w, at.b) : { w: 0, b: 0 };
    const size = Math.hypot(slope.w, slope.b);
    const [x, y] = at ? plane.pixelOf(at) : [-1, -1];
    const visible = size > 0 && Number.isFinite(size) && x >= 0 && x <= plane.width && y >= 0 && y <= plane.height;
    setVisible(arrow, visible);
    setVisible(arrowLabel, visible && !position);
    if (!visible) return;
    const [dx, dy] = [(-slope.w / size) * plane.em, (slope.b / size) * plane.em];
    /** @param {number} along @param {number} across */
    const point = (along, across) => `${x + along * dx - across * dy} ${y + along * dy + across * dx}`;
    const barb = ARROW_EMS - 0.55;
    setAttributes(arrow, {
      d: `M${point(0, 0)}L${point(ARROW_EMS, 0)}M${point(barb, 0.32)}L${point(ARROW_EMS, 0)}L${point(barb, -0.32)}`,
    });
    setAttributes(arrowLabel, {
      x: x + (ARROW_EMS - 0.4) * dx,
      y: y + ARROW_EMS * dy + 1.35 * plane.em,
      "text-anchor": dx < 0 ? "end" : "start",
    });
  }

  /** @param {Runs | null} runs @param {number} position @param {boolean} live */
  return (runs, position, live) => {
    if (runs && !live) keepInView(runs);
    if (!plane.prepare(view.window, "w", "b")) return;
    const here = runs && iterateAt(runs.main, position);
    plane.drawBowl(
      runs?.main.bowl ?? null,
      view.rings,
      runs && here && height(runs.main.bowl, 1, here.w, here.b),
      true,
    );
    for (const [i, run] of [runs?.rival, runs?.main].entries())
      trails[i].draw(run ?? null, position, lab.settings.ahead, (at) => plane.pixelOf(at));
    drawArrow(runs, position);
    handle.place({ x: lab.settings.w0, y: lab.settings.b0 });
    const [x, y] = handle.pixel;
    setAttributes(startLabel, {
      x: Math.max(3 * plane.em, x - 0.8 * plane.em),
      y: Math.max(plane.em, y - 0.5 * plane.em),
    });
    const condition = runs && conditionNumber(runs.main.limits.largest, runs.main.limits.smallest);
    setText(
      kappa,
      runs
        ? lab.text("descent.condition", { kappa: condition && Number.isFinite(condition) ? show(condition) : "∞" })
        : "",
    );
    setAttributes(kappa, {
      x: plane.width - 0.4 * plane.em,
      y: y < 3 * plane.em ? plane.height - 0.5 * plane.em : 1.2 * plane.em,
    });
  };
}
