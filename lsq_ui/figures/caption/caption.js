/** Tells the page how tall the caption is, so that the board under it still ends with the screen. */

function report() {
  const height = document.querySelector(".lsq .caption:not([hidden])")?.clientHeight;
  document.documentElement.style.setProperty("--beyond-heading", height ? `calc(${height}px - 1.8rem)` : "");
}

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board) {
  // Plots change size with it, which must wait until the observers have had their turn.
  const size = new ResizeObserver(() => requestAnimationFrame(report));
  size.observe(element);
  board.closed.addEventListener("abort", () => {
    size.disconnect();
    requestAnimationFrame(report);
  });
  return {};
}
