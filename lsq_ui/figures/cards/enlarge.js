/** Gives each card of a board a button, and shows the card that the setting `figure` names on its own. */
import { download, find, findAll, setAttributes, setVisible } from "../../runtime/dom.js";
import { asPng, pictureOf } from "./picture.js";

/** @typedef {import("../../runtime/board.js").Board} Board */

const CARD = ".panel, .card, .sheet-body, .matrices, .formulas, .column > :is(.bar, .working.display)";
const FIGURE = ".plot-layer, canvas, .plotly, table, .formula:not(.inline)";
const CONTROL = "button:not(.enlarge), input, select, a, summary";
const page = document.documentElement;
/** @type {Board | undefined} The one with the enlarged card. Two boards may have cards of one name. */
let holder;
/** @type {string | undefined} What Close goes back to: the figure that a frame was opened on, or none. */
let home;
let tookScreen = false;

/**
 * On the card's edge, where it covers no control, and in a corner if it can.
 * @param {HTMLElement} button @param {DOMRect} size Its own. @param {DOMRect} card @param {DOMRect[]} boxes The board's, then its controls'.
 */
function place(button, { width, height }, { left, right, top, bottom }, [origin, ...taken]) {
  const overhang = 16;
  const edges = [top - overhang, bottom + overhang - height];
  const along = Array.from({ length: (right - left - width) / 8 }, (_, i) => right - width - 8 * i);
  const spots = [[right - width, left], along].flatMap((xs) => edges.flatMap((y) => xs.map((x) => [x, y])));
  /** @param {number[]} spot */
  const isFree = ([x, y]) =>
    !taken.some((c) => c.right > x && c.left < x + width && c.bottom > y && c.top < y + height);
  const [x, y] = spots.find(isFree) ?? spots[0];
  Object.assign(button.style, { left: `${x - origin.left}px`, top: `${y - origin.top}px` });
  button.classList.toggle("low", y > top);
}

/** @param {Board} board @param {string} markup From __init__.py. @returns {(() => void) | undefined} Call it after a change. */
export function offerCards(board, markup) {
  const { root, closed: signal, host } = board;
  const view = host.view ?? board.whole;
  const cards = findAll(root, CARD).filter(
    (card) => card.querySelector(FIGURE) && !card.parentElement?.closest(`${CARD}, .paper, .quiz`),
  );
  if (!cards.length) return;
  home ??= view.settings.embed ? view.get("figure") : "";
  root.insertAdjacentHTML("beforeend", markup);
  const [bar, sample] = [find(root, ".card-bar"), root.removeChild(find(root, ".enlarge"))];
  const names = cards.map((card) => {
    const main = card.matches(".card, .matrices") ? card : findAll(card, ".card, .matrices")[0];
    return card.dataset.name ?? main?.dataset.figure ?? "formulas";
  });
  const buttons = cards.map((card, i) => {
    const button = /** @type {HTMLButtonElement} */ (root.appendChild(sample.cloneNode(true)));
    const earlier = names.slice(0, i).filter((name) => name === names[i]).length;
    const named = [card, ...findAll(card, ":is(.card, .plot, .matrices, .sheet-lines)")].find((each) =>
      each.hasAttribute("aria-label"),
    );
    const label = named?.getAttribute("aria-label")?.split(/\. |。/)[0] ?? board.text("board.formulas");
    const value = earlier && !card.dataset.name ? `${names[i]}-${earlier + 1}` : names[i];
    setAttributes(button, { value, "data-label": label, "aria-label": `${button.title}: ${label}` });
    button.addEventListener("click", () => {
      holder = board;
      view.set({ figure: value });
      tools.fullscreen();
      find(bar, "[data-card-tool=close]").focus();
    });
    return button;
  });

  let shown = -1;
  /** @param {number} index Of a card, or −1 for the whole board. */
  function show(index) {
    if (index === shown) return;
    // The page beneath keeps its height, and so its place.
    if (shown < 0 || index < 0)
      root.parentElement?.style.setProperty("min-height", index < 0 ? "" : `${root.offsetHeight}px`);
    for (const each of findAll(root, "[data-alone]")) delete each.dataset.alone;
    for (const each of [page, root]) each.toggleAttribute("data-enlarged", index >= 0);
    // The player, and the controls that belong to no card, drive every card.
    const controls = findAll(root, ".player, .rate, .segmented, [data-figure=controls]:not(.link)").filter(
      (control) =>
        control.matches(".player") ||
        !control.parentElement?.closest(".player, .rate, .segmented, .panel, .card, .sheet"),
    );
    for (const kept of index < 0 ? [] : [...controls.filter((each) => !cards[index].contains(each)), cards[index]]) {
      kept.dataset.alone = kept === cards[index] ? "card" : "control";
      for (let up = kept.parentElement; up && up !== root; up = up.parentElement) up.dataset.alone = "around";
    }
    if (index < 0 && bar.contains(document.activeElement)) buttons[shown].focus({ preventScroll: true });
    shown = index;
  }

  function update() {
    const wanted = buttons.findIndex(
      (button, i) => button.value === view.get("figure") && !cards[i].closest("[hidden]"),
    );
    if (holder === board ? wanted < 0 : !holder && wanted >= 0) holder = wanted < 0 ? undefined : board;
    show(holder === board ? wanted : -1);
    const isHome = view.get("figure") === home && !document.fullscreenElement;
    const offered = {
      close: !isHome,
      fullscreen: isHome && document.fullscreenEnabled,
      embed: host.pages && !view.settings.embed,
    };
    for (const [name, visible] of Object.entries(offered)) setVisible(find(bar, `[data-card-tool=${name}]`), visible);
    // Observing afresh calls it just before the next paint, when the layout is known anyway.
    resized.unobserve(root);
    resized.observe(root);
  }

  function placeButtons() {
    const boxes = [root, ...findAll(root, CONTROL)].map((each) => each.getBoundingClientRect());
    const outlines = cards.map((card) => card.getBoundingClientRect());
    for (const [i, card] of cards.entries())
      setVisible(buttons[i], !card.closest("[hidden]") && (shown >= 0 || outlines[i].width));
    const sizes = buttons.map((button) => button.getBoundingClientRect());
    for (const [i, button] of buttons.entries())
      if (shown < 0 && !button.hidden) place(button, sizes[i], outlines[i], boxes);
  }

  /** @type {Record<string, () => unknown>} */
  const tools = {
    svg: async () => download(`${view.get("figure")}.svg`, await pictureOf(cards[shown], board), "image/svg+xml"),
    png: async () =>
      download(`${view.get("figure")}.png`, await asPng(await pictureOf(cards[shown], board)), "image/png"),
    embed: () => board.act("share"),
    // An iPhone has no such call and a frame may refuse it. The card then fills the window.
    async fullscreen() {
      if (document.fullscreenElement) return;
      await page.requestFullscreen?.().catch(() => {});
      tookScreen = Boolean(document.fullscreenElement);
    },
    close() {
      if (tookScreen && document.fullscreenElement) document.exitFullscreen();
      tookScreen = false;
      view.set({ figure: home ?? "" });
    },
  };
  for (const tool of findAll(bar, "button")) tool.addEventListener("click", tools[tool.dataset.cardTool ?? ""]);
  const isCovered = () => document.querySelector("dialog[open], [role=dialog]");
  addEventListener("keydown", ({ key }) => key === "Escape" && view.get("figure") && !isCovered() && tools.close(), {
    signal,
    capture: true,
  });
  const leftScreen = () => view.get("figure") && tookScreen && !document.fullscreenElement;
  document.addEventListener("fullscreenchange", () => (leftScreen() ? tools.close() : update()), { signal });
  // A card that sticks to the top of a phone's screen takes its button along.
  if (root.querySelector(".pictures"))
    addEventListener("scroll", placeButtons, { signal, capture: true, passive: true });
  if (view !== board.store) view.subscribe((live) => live || update(), signal);
  const resized = new ResizeObserver(placeButtons);
  for (const each of [root, ...cards]) resized.observe(each);
  signal.addEventListener("abort", () => {
    resized.disconnect();
    show(-1);
    if (holder === board) holder = undefined;
  });
  return update;
}
