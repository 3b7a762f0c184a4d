/** A loss as a surface to turn, with lines as dots on it and a cut across it. */
import { animate } from "../../runtime/animate.js";
import { setAttributes } from "../../runtime/dom.js";
import { asFloat } from "../../runtime/program.js";
import { addShape } from "../plot/svg.js";
import { Camera } from "../scene/camera.js";
import { Box } from "./box.js";

const TURN_MS = 6000;
const CUT_PIECES = 40;

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, options) {
  const { dots, cut, look, name } = options;
  const camera = new Camera(element, board, name, look.camera);
  const box = new Box(element, board, camera, options);
  const face = addShape(box.layer, "path", { class: "cut-face" });
  const circles = dots.map((/** @type {any} */ { kind }) =>
    addShape(box.layer, "circle", { class: `dot ${kind}`, r: "0.34em" }),
  );
  let turning = new AbortController();
  for (const type of ["pointerdown", "keydown"]) element.addEventListener(type, () => turning.abort());
  board.closed.addEventListener("abort", () => turning.abort());

  /** @param {any} w @param {any} b @param {number} [overhang] */
  const pixelOf = (w, b, overhang) =>
    box.shape && w !== null && b !== null ? box.pixelOf({ w: asFloat(w), b: asFloat(b) }, overhang) : null;

  function turnOnce() {
    turning.abort();
    turning = new AbortController();
    animate(TURN_MS, turning.signal, (progress) => {
      camera.turn.yaw = -2 * Math.PI * progress;
      board.drawNow();
    });
  }

  return {
    draw() {
      if (!camera.size.width) return;
      box.draw(true);
      const shares = Array.from({ length: cut ? CUT_PIECES + 1 : 0 }, (_, i) => (2 * i) / CUT_PIECES - 1);
      const points = shares.map((share) => pixelOf(cut.w({ share }), cut.b(), 1.01));
      setAttributes(face, { d: box.path(points.filter((point) => point !== null)) });
      for (const [i, { w, b, when }] of dots.entries()) {
        const [cx, cy] = (when() && pixelOf(w(), b())) || [-99, -99];
        setAttributes(circles[i], { cx, cy });
      }
    },
    actions: { turn: { run: turnOnce } },
  };
}
