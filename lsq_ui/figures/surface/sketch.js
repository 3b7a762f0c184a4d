/** A small 3D surface on a 2D canvas. Unlike plotly's, it keeps up with a drag and needs no WebGL. */

import { animate } from "../../runtime/animate.js";
import { find } from "../../runtime/dom.js";
import { clearedContext } from "../plot/svg.js";

/**
 * @typedef {[number, number, number]} Vertex  Across and along from −1 to 1, and up from 0 to 1.
 * @typedef {object} Surface
 * @property {Vertex[][]} mesh
 * @property {{points: Vertex[], colour: string}[]} [marks]  A line through its points, or a dot if there is one.
 * @property {[string, string, string]} titles
 */

const PITCH = 0.55;
const HEIGHT = 1.1;
const TURN_MS = 6000;

/** @type {(hex: string) => number[]} */
const channels = (hex) => [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));

/**
 * A mesh as it is seen, from the back to the front, in the colours of the loss.
 * @param {CanvasRenderingContext2D} context @param {{x: number, y: number, depth: number, z: number}[][]} grid
 * @param {import("../../runtime/board.js").Board} board @param {number} opacity
 */
export function paintTiles(context, grid, board, opacity) {
  const tiles = grid.slice(1).flatMap((row, i) =>
    row.slice(1).map((corner, j) => {
      const corners = [grid[i][j], grid[i][j + 1], corner, row[j]];
      return { corners, depth: corner.depth + grid[i][j].depth, z: (corner.z + grid[i][j].z) / 2 };
    }),
  );
  const [low, high] = [board.colour("surface-low"), board.colour("surface-high")].map(channels);
  Object.assign(context, { strokeStyle: board.colour("surface-mesh"), lineWidth: 0.7, globalAlpha: opacity });
  for (const { corners, z } of tiles.sort((a, b) => b.depth - a.depth)) {
    context.beginPath();
    for (const { x, y } of corners) context.lineTo(x, y);
    context.fillStyle = `rgb(${low.map((channel, i) => Math.round(channel + (high[i] - channel) * z))})`;
    context.fill();
    context.stroke();
  }
}

export class Sketch {
  yaw = -0.6;
  /** @type {Surface | null} */ #surface = null;
  #size = { width: 0, height: 0, font: "" };
  #turning = new AbortController();

  /** @param {HTMLElement} element It holds a canvas. @param {import("../../runtime/board.js").Board} board */
  constructor(element, board) {
    /** @type {HTMLCanvasElement} */
    this.canvas = find(element, "canvas");
    this.board = board;
    const observer = new ResizeObserver(() => {
      const { fontSize, fontFamily } = getComputedStyle(element);
      this.#size = { width: element.clientWidth, height: element.clientHeight, font: `${fontSize} ${fontFamily}` };
      board.drawNow();
    });
    observer.observe(element);
    board.closed.addEventListener("abort", () => {
      observer.disconnect();
      this.#turning.abort();
    });

    let grabbedAt = 0;
    element.addEventListener("pointerdown", (event) => {
      grabbedAt = event.clientX;
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      this.#turnBy((event.clientX - grabbedAt) / 100);
      grabbedAt = event.clientX;
    });
    element.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
      event.preventDefault();
      this.#turnBy(event.key === "ArrowRight" ? 0.2 : -0.2);
    });
  }

  get visible() {
    return this.#size.width > 0;
  }

  turnOnce() {
    this.#turnBy(0);
    const from = this.yaw;
    animate(TURN_MS, this.#turning.signal, (progress) => {
      this.yaw = from + 2 * Math.PI * progress;
      this.draw(this.#surface);
    });
  }

  /** @param {Surface | null} surface */
  draw(surface) {
    this.#surface = surface;
    const { width, height, font } = this.#size;
    if (!this.visible) return;
    /** @param {string} name */
    const colour = (name) => this.board.colour(name);
    const context = clearedContext(this.canvas, width, height);
    if (!surface) return;
    const [cos, sin, scale] = [Math.cos(this.yaw), Math.sin(this.yaw), Math.min(width / 3, height / 2.55)];
    /** @param {Vertex} vertex */
    const project = ([x, y, z]) => {
      const [depth, up] = [x * sin + y * cos, (z - 0.47) * HEIGHT];
      return {
        x: width / 2 + scale * (x * cos - y * sin),
        y: height / 2 - scale * (up * Math.cos(PITCH) + depth * Math.sin(PITCH)),
        depth: depth * Math.cos(PITCH) - up * Math.sin(PITCH),
        z,
      };
    };
    /** @param {{x: number, y: number}[]} points */
    const trace = (points) => {
      context.beginPath();
      for (const { x, y } of points) context.lineTo(x, y);
    };

    /** @type {Vertex[]} */
    const floor = [
      [-1, 1, 0],
      [-1, -1, 0],
      [1, -1, 0],
      [1, 1, 0],
      [-1, 1, 0],
      [-1, 1, 1],
    ];
    Object.assign(context, {
      strokeStyle: colour("axis"),
      lineWidth: 1,
      lineJoin: "round",
      lineCap: "round",
      globalAlpha: 1,
    });
    trace(floor.map(project));
    context.stroke();

    paintTiles(
      context,
      surface.mesh.map((row) => row.map(project)),
      this.board,
      0.88,
    );

    context.globalAlpha = 1;
    for (const mark of surface.marks ?? []) {
      const points = mark.points.map(project);
      const dot = points.length === 1;
      trace(dot ? [points[0], { x: points[0].x + 0.01, y: points[0].y }] : points);
      for (const [name, extra] of /** @type {const} */ ([
        ["panel", 3],
        [mark.colour, 0],
      ])) {
        Object.assign(context, {
          strokeStyle: colour(name),
          lineWidth: (dot ? 0.75 : 0.16) * Number.parseFloat(font) + extra,
        });
        context.stroke();
      }
    }

    /** @type {Vertex[]} */
    const places = [
      [0, -1.25, 0],
      [1.3, 0, 0],
      [-1, 1, 1.12],
    ];
    Object.assign(context, { font, textAlign: "center", textBaseline: "middle", strokeStyle: colour("panel") });
    context.lineWidth = 4;
    for (const [i, { x, y }] of places.map(project).entries()) {
      const half = context.measureText(surface.titles[i]).width / 2 + 2;
      context.fillStyle = colour(["w", "b", "muted"][i]);
      const [left, top] = [Math.min(width - half, Math.max(half, x)), Math.min(height - 10, Math.max(10, y))];
      // A title can lie over the surface as it turns.
      context.strokeText(surface.titles[i], left, top);
      context.fillText(surface.titles[i], left, top);
    }
  }

  /** @param {number} angle */
  #turnBy(angle) {
    this.#turning.abort();
    this.#turning = new AbortController();
    this.yaw += angle;
    this.draw(this.#surface);
  }
}
