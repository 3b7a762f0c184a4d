/** One board, in the file that boards/document.py writes. */
import { Board } from "./board.js";
import { listenToKeys } from "./keys.js";
import { unpacked } from "./link.js";
import { darkPreferred, embedded, embeddedJson, unpackedScript } from "./page.js";
import { Store } from "./store.js";

/** @param {import("./board.js").Kinds} kinds */
export async function start(kinds) {
  const [view, drawing] = await Promise.all(["view", "drawing"].map(embeddedJson));
  const store = new Store(unpacked(view.data), view.settings);
  const page = document.documentElement;
  const theme = () => view.settings.theme ?? (darkPreferred.matches ? "dark" : "light");
  Object.assign(page.dataset, { file: "", theme: theme() });
  // A notebook's frame takes the board's height. Any other window gives it one.
  const frame = /** @type {HTMLElement | null} */ (window.frameElement);
  if (!frame) page.style.setProperty("--screen-height", "clamp(27rem, 100dvh - 1rem, 48rem)");
  const host = { kinds, plotly: () => embedded("plotly").then(unpackedScript) };
  const board = new Board(document.body, drawing, store, host, theme());
  darkPreferred.addEventListener("change", () => {
    page.dataset.theme = theme();
    board.setTheme(theme());
  });
  new ResizeObserver(() => frame?.style.setProperty("height", `${page.offsetHeight}px`)).observe(page);
  listenToKeys(page, store, (direction) => board.step(direction));
}
