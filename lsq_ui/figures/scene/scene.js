/** A plotly figure that Python has built whole. */
import { PlotlyScene } from "./plotly-scene.js";

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board, { figure, name }) {
  const scene = new PlotlyScene(element, board, name, figure.layout.scene?.camera);
  return { draw: (live) => scene.show("", () => figure, live) };
}
