/** The floor and the three axes of the box of framing.py, with upright labels at tidy values. */
import { Axis } from "../../runtime/axis.js";
import { asExact, asFloat } from "../../runtime/program.js";
import { LETTERS } from "../plot/plot.js";
import { clamp, group, path, text } from "../plot/svg.js";

const CORNERS = [-1, 1].flatMap((across) => [-1, 1].map((along) => [across, along]));

/**
 * @param {(vertex: number[]) => import("../scene/camera.js").Seen} project
 * @param {any} frame @param {string} heightTitle @param {import("../../runtime/pictures.js").Size} size
 * @returns The shapes, and the tidy heights with their shares of the box.
 */
export function boxAxes(project, frame, heightTitle, { width, height, em }) {
  const lines = { grid: "", zero: "" };
  /** @type {{x: number, y: number, half: number, words: string, style: string}[]} */
  const labels = [];
  /** @type {(from: number[], to: number[], style: "grid" | "zero") => void} */
  function line(from, to, style) {
    lines[style] += `M${[from, to].map(project).map(({ x, y }) => `${x} ${y}`)}`;
  }
  /** Beside a place, on the side away from `inward`. @type {(at: number[], inward: number[], ems: number, words: string, style?: string) => void} */
  function label(at, inward, ems, words, style = "") {
    const [near, far] = [project(at), project(inward)];
    const length = Math.hypot(near.x - far.x, near.y - far.y) || 1;
    const [right, down] = [(near.x - far.x) / length, (near.y - far.y) / length];
    const x = near.x + right * em * (ems + 0.2 * words.length);
    const y = near.y + em * (0.3 + down * (Math.min(ems, 1.7) + 0.3));
    const half = 0.24 * em * words.length;
    labels.push({ x: clamp(x, half, width - half), y: Math.min(height - 3, y), half, words, style });
  }
  // The height stands on the further of the two side corners, clear of the bowl and of the other labels.
  const [nearest, , post] = CORNERS.toSorted((a, b) => project([...a, 0]).depth - project([...b, 0]).depth);
  const lean = frame.lean() ? `${frame.leansBack() ? " − " : " + "}${frame.lean()}𝑤` : "";
  const titles = ["𝑤", `𝑏${lean}`, LETTERS.get(heightTitle) ?? heightTitle];

  const ticksByAxis = [0, 1, 2].map((axis) => {
    const [low, span] = frame.ranges[axis];
    // Data near the limits can give a span that no float holds. The bowl is then drawn without that axis.
    if (!(low() && span() && asFloat(span()) > 1e-300 && asFloat(span()) < 1e300)) return [];
    /** On the axis, or with `side` −1 straight across the floor from it. @type {(share: number, side?: number) => number[]} */
    const at = (share, side = 1) =>
      axis === 2
        ? [side * post[0], side * post[1], share]
        : [side * nearest[0], side * nearest[1], 0].with(axis, 2 * share - 1);
    const [from, to] = [at(0), at(1)].map(project);
    const scale = new Axis({ low: asExact(low()), span: asFloat(span()) }, 1, false);
    const widest = Math.max(...scale.ticks(0.2).ticks.map((tick) => tick.label.length));
    // Neighbouring labels must clear each other either sideways or upward.
    const gap = em * Math.min((0.5 * widest + 0.6) / Math.abs(to.x - from.x), 1.4 / Math.abs(to.y - from.y));
    const { ticks, offset } = scale.ticks(Math.max(0.15, gap));
    line(at(0), at(1), "zero");
    if (axis < 2) line(at(0, -1), at(1, -1), "grid");
    for (const { pixel, label: value } of ticks) {
      line(at(pixel), at(pixel, axis < 2 ? -1 : 0.97), axis < 2 ? "grid" : "zero");
      if (Math.abs(pixel - 0.5) < 0.46) label(at(pixel), at(pixel, -1), 0.4, value);
    }
    const title = [titles[axis] + offset, `title letter ${"wbL"[axis]}`];
    if (axis === 2) label(at(1), at(0), 0.5, title[0], title[1]);
    else label(at(0.5), at(0.5, -1), 1.3 + 0.35 * widest, title[0], title[1]);
    return ticks;
  });
  // In a narrow picture a long title is pushed in among the values, and those make way.
  const long = labels.filter(({ style, half }) => style && half > em);
  const written = labels.map(
    ({ x, y, half, words, style }) =>
      (style || !long.some((title) => Math.abs(title.x - x) < title.half + half && Math.abs(title.y - y) < em)) &&
      text(style, x, y, words),
  );
  const axes = [path("grid", lines.grid), path("zero", lines.zero), group("", written)];
  return { axes, levels: ticksByAxis[2] };
}
