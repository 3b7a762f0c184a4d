/** Tells the page how tall the caption is, so that the board under it still ends with the screen. */

/** @type {import("../../runtime/board.js").Mount} */
export function mount(element, board) {
  const { style } = document.documentElement;
  const size = new ResizeObserver(() => {
    if (element.offsetHeight) style.setProperty("--caption-height", `${element.offsetHeight}px`);
  });
  size.observe(element);
  board.closed.addEventListener("abort", () => size.disconnect());
  return {};
}
