/** A loss as a surface to turn, with lines as dots on it and a cut across it. */
import { animate } from "../../runtime/animate.js";
import { circle, path } from "../plot/svg.js";
import { Camera } from "../scene/camera.js";
import { Box } from "./box.js";

const TURN_MS = 6000;
const CUT_PIECES = 40;

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, options) {
  const { dots, cut, look, name } = options;
  const camera = new Camera(element, board, name, look.camera);
  const box = new Box(element, board, camera, options);
  let turning = new AbortController();
  for (const type of ["pointerdown", "keydown"]) element.addEventListener(type, () => turning.abort());
  board.closed.addEventListener("abort", () => turning.abort());

  function turnOnce() {
    turning.abort();
    turning = new AbortController();
    animate(TURN_MS, turning.signal, (progress) => {
      camera.turn.yaw = -2 * Math.PI * progress;
      board.redraw(element);
    });
  }

  return {
    draw() {
      if (!camera.size.width) return;
      box.follow();
      const shares = Array.from({ length: cut ? CUT_PIECES + 1 : 0 }, (_, i) => (2 * i) / CUT_PIECES - 1);
      const points = shares.map((share) => box.pixelOfLive([() => cut.w({ share }), cut.b], 1.01));
      const marks = dots.map((/** @type {any} */ { w, b, when, kind }) => {
        const pixel = when() && box.pixelOfLive([w, b]);
        return pixel && circle(`dot ${kind}`, pixel, "0.34em");
      });
      box.show(true, marks, [path("cut-face", box.path(points.filter((point) => point !== null)))]);
    },
    actions: { turn: { run: turnOnce } },
  };
}
