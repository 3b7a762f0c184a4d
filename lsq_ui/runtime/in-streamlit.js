/** A board as the component of boards/component.py. */
import { Board } from "./board.js";
import { listenToKeys } from "./keys.js";
import { packed, unpacked } from "./link.js";
import { streamlitTheme, unpackedScript, unzippedText } from "./page.js";
import { Store } from "./store.js";

/**
 * @typedef {object} Component  What Streamlit passes, again whenever the data or the theme has changed.
 * @property {Uint8Array} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 *
 * @typedef {object} Sent  See `mount` there.
 * @property {string} [name]  Of the drawing.
 * @property {any} [view]  If the board keeps its own, which starts again with each new `origin`.
 * @property {string} [origin]
 * @property {string} [plotly]
 * @property {any} [run]  In place of all those, from the lab's messenger.
 *
 * @typedef {{component: Component, sent: Sent, store: Store, board: Board}} Shown
 */

const LINE_BREAK = 10;

/** @type {WeakMap<HTMLElement, Shown>} */
const shown = new WeakMap();
/** @type {WeakMap<HTMLElement, Component>} A drawing takes a moment to unpack, and may be overtaken meanwhile. */
const latest = new WeakMap();
let hasShownOne = false;

/** @type {(component: Component) => Sent} */
export const sentTo = ({ data }) => JSON.parse(new TextDecoder().decode(data.subarray(0, data.indexOf(LINE_BREAK))));

/** @type {(component: Component) => Promise<import("./board.js").Drawing>} */
const drawingOf = async ({ data }) => JSON.parse(await unzippedText(data.slice(data.indexOf(LINE_BREAK) + 1)));

/** A view of the board's own, which goes back to Python whenever the hand lets go. @param {HTMLElement} parent @param {any} view */
function ownStore(parent, view) {
  const store = new Store(unpacked(view.data), view.settings);
  if (view.edited) store.edit(unpacked(view.edited));
  let told = JSON.stringify([view.edited, store.settings]);
  store.subscribe((live) => {
    const data = live || store.data === store.loaded ? null : packed(store.data);
    const now = live ? told : JSON.stringify([data, store.settings]);
    const { component, sent } = /** @type {Shown} */ (shown.get(parent));
    const report = { origin: sent.origin, time: Date.now(), data, settings: store.settings };
    if (now !== told) component.setStateValue("view", report);
    told = now;
  });
  return store;
}

/**
 * Draws the board, and keeps what the reader has done for as long as Python sends the same view.
 * @param {Component} component @param {import("./board.js").Host} host @param {import("../lab/lab.js").Lab} [lab]
 * @returns {Promise<() => void>} What Streamlit calls as the board leaves the page, or a later run overtakes this one.
 */
export async function showBoard(component, host, lab) {
  const [parent, sent] = [component.parentElement, sentTo(component)];
  const cleanUp = () => latest.get(parent) === component && shown.get(parent)?.board.close();
  latest.set(parent, component);
  const before = shown.get(parent);
  const sameView = before && before.sent.origin === sent.origin;
  if (sameView && before.sent.name === sent.name && !before.board.closed.aborted) {
    before.component = component;
    const theme = streamlitTheme(parent);
    if (theme !== before.board.root.dataset.theme) before.board.setTheme(theme);
    return cleanUp;
  }
  const drawing = await drawingOf(component);
  if (latest.get(parent) !== component) return cleanUp;
  // A board that Python has redrawn keeps the keyboard's place.
  const focusable = () => [...parent.querySelectorAll("button, input, select, a, [tabindex]")];
  const focused = focusable().indexOf(/** @type {Element} */ (document.activeElement));
  before?.board.close();
  const sharing = sent.view ? undefined : lab;
  sharing?.declare(drawing.settings);
  const store = sharing?.store ?? (sameView ? before.store : ownStore(parent, sent.view));
  // A document's first board takes several frames, with its code and fonts still cold. So its plot goes ahead.
  const isFirst = !hasShownOne;
  const board = new Board(parent, drawing, store, host, streamlitTheme(parent), isFirst);
  shown.set(parent, { component, sent, store, board });
  hasShownOne = true;
  if (isFirst) {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    if (board.closed.aborted) return cleanUp;
    board.showWhole();
  }
  if (focused >= 0) /** @type {HTMLElement | undefined} */ (focusable()[focused])?.focus({ preventScroll: true });
  if (sharing) sharing.add(board);
  else listenToKeys(board.root, store, (direction) => board.step(direction));
  return cleanUp;
}

/** In an app that is not the lab. @param {import("./board.js").Kinds} kinds */
export function start(kinds) {
  /** @type {((packed: string) => void) | null} Set while plotly is on its way. */
  let receive = null;
  /** @type {Promise<string> | undefined} */
  let plotlyAddress;
  return (/** @type {Component} */ component) => {
    const ask = () => component.setTriggerValue("plotly", true);
    const { plotly: packed } = sentTo(component);
    if (packed) {
      receive?.(packed);
      receive = null;
    } else if (receive) ask(); // the run that would have answered was cut short
    function plotly() {
      plotlyAddress ??= new Promise((resolve) => {
        receive = resolve;
        ask();
      }).then(unpackedScript);
      return plotlyAddress;
    }
    return showBoard(component, { kinds, plotly });
  };
}
