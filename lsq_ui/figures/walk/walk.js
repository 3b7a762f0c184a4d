/** The two pictures of __init__.py. */
import { walkOnContours } from "./on-contours.js";
import { walkOnSurface } from "./on-surface.js";

/** @type {import("../../runtime/board.js").Mount} */
export const mount = (element, board, options) =>
  (options.type === "surface" ? walkOnSurface : walkOnContours)(element, board, options);
