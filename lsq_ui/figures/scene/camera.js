/** A camera that circles a scene, by pointer or arrow keys, and sees it as plotly does. */
import { followPointer } from "../../runtime/dom.js";
import { clamp } from "../plot/svg.js";

/**
 * @typedef {{x: number, y: number, z: number}} Place
 * @typedef {{x: number, y: number, depth: number}} Seen
 */

const FIELD_OF_VIEW = Math.PI / 4;
const RADIANS_PER_PIXEL = 0.008;
const KEY_TURN = 0.2;
const [LOWEST, HIGHEST] = [-0.3, 1.5];
const WIDE_ENOUGH = 1.2;
const CLICK_PIXELS = 4;

/** @type {Map<string, {yaw: number, pitch: number}>} The reader's turns outlive a change of page or language. */
const turns = new Map();

export class Camera {
  /** Whether the pointer has turned it since it was last pressed. */ dragged = false;
  /** Whether the pointer is turning it now. */ turning = false;

  /**
   * @param {HTMLElement} element @param {import("../../runtime/board.js").Board} board
   * @param {string} name @param {{eye?: Place, center?: Place}} [home]
   */
  constructor(element, board, name, { eye = { x: 1.25, y: 1.25, z: 1.25 }, center = { x: 0, y: 0, z: 0 } } = {}) {
    this.center = { ...{ x: 0, y: 0, z: 0 }, ...center };
    const [x, y, z] = [eye.x - this.center.x, eye.y - this.center.y, eye.z - this.center.z];
    this.home = { yaw: Math.atan2(y, x), pitch: Math.atan2(z, Math.hypot(x, y)), distance: Math.hypot(x, y, z) };
    this.turn = turns.get(name) ?? { yaw: 0, pitch: 0 };
    turns.set(name, this.turn);
    this.size = board.sizeOf(element);
    /** @type {(yaw: number, pitch: number) => void} */
    const turnBy = (yaw, pitch) => {
      this.turn.yaw += yaw;
      this.turn.pitch = clamp(this.#angles.pitch + pitch, LOWEST, HIGHEST) - this.home.pitch;
      board.redraw(element);
    };
    element.addEventListener("pointerdown", (press) => {
      let last = press;
      /** @param {PointerEvent} event */
      const move = (event) => {
        const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
        this.dragged ||= Math.hypot(across, down) > CLICK_PIXELS;
        if (!this.dragged) return;
        [last, this.turning] = [event, true];
        turnBy(-across * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL);
      };
      this.dragged = false;
      if (!press.isPrimary) return;
      followPointer(element, press, move, () => {
        this.turning = false;
        board.redraw(element);
      });
    });
    element.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
      event.preventDefault();
      turnBy(event.key === "ArrowLeft" ? KEY_TURN : -KEY_TURN, 0);
    });
  }

  get #angles() {
    // plotly fits a scene to the height alone, and would crop it in a narrow box.
    const distance = this.home.distance * Math.max(1, (WIDE_ENOUGH * this.size.height) / this.size.width);
    return { yaw: this.home.yaw + this.turn.yaw, pitch: this.home.pitch + this.turn.pitch, distance };
  }

  /** As plotly's `layout.scene.camera`. */
  get layout() {
    const [{ yaw, pitch, distance }, { x, y, z }] = [this.#angles, this.center];
    const level = distance * Math.cos(pitch);
    const eye = { x: x + level * Math.cos(yaw), y: y + level * Math.sin(yaw), z: z + distance * Math.sin(pitch) };
    return { eye, center: this.center, up: { x: 0, y: 0, z: 1 } };
  }

  /** @returns {(x: number, y: number, z: number) => Seen} From the scene's box, which its aspect ratio measures, to pixels. */
  get projection() {
    const [{ yaw, pitch, distance }, { width, height }, { center }] = [this.#angles, this.size, this];
    const [cosYaw, sinYaw, cosPitch, sinPitch] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
    const focalLength = height / 2 / Math.tan(FIELD_OF_VIEW / 2);
    return (x, y, z) => {
      const toward = (x - center.x) * cosYaw + (y - center.y) * sinYaw;
      const right = (y - center.y) * cosYaw - (x - center.x) * sinYaw;
      const up = (z - center.z) * cosPitch - toward * sinPitch;
      const depth = distance - toward * cosPitch - (z - center.z) * sinPitch;
      return { x: width / 2 + (focalLength * right) / depth, y: height / 2 - (focalLength * up) / depth, depth };
    };
  }
}
