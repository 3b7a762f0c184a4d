/** A board as the component of boards/component.py. */
import { Board } from "./board.js";
import { listenToKeys } from "./keys.js";
import { packed, unpacked } from "./link.js";
import { streamlitTheme, unpackedScript } from "./page.js";
import { Store } from "./store.js";

/**
 * @typedef {object} Component  What Streamlit passes, again whenever the data or the theme has changed.
 * @property {Uint8Array} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 *
 * @typedef {{component: Component, sent: Record<string, string>, store: Store, board: Board}} Shown
 */

/** @type {WeakMap<HTMLElement, Shown>} */
const shown = new WeakMap();

/** @type {(component: Component) => Record<string, string>} Python sends a line for each: name=text. */
export const fieldsOf = ({ data }) =>
  Object.fromEntries(
    new TextDecoder()
      .decode(data)
      .split("\n")
      .map((line) => line.split(/=(.*)/s, 2)),
  );

/** A view of the board's own, which goes back to Python whenever the hand lets go. @param {HTMLElement} parent @param {string} text */
function ownStore(parent, text) {
  const view = JSON.parse(text);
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
 * @param {Component} component @param {import("./board.js").Host} host @param {Store} [shared] The lab's view.
 */
export function showBoard(component, host, shared) {
  const parent = component.parentElement;
  const [sent, before, theme] = [fieldsOf(component), shown.get(parent), streamlitTheme(parent)];
  const sameView = before && before.sent.origin === sent.origin;
  if (sameView && before.sent.drawing === sent.drawing && !before.board.closed.aborted) {
    before.component = component;
    if (theme !== before.board.root.dataset.theme) before.board.setTheme(theme);
    return before.board;
  }
  // A board that Python has redrawn keeps the keyboard's place.
  const focusable = () => [...parent.querySelectorAll("button, input, select, a, [tabindex]")];
  const focused = focusable().indexOf(/** @type {Element} */ (document.activeElement));
  before?.board.close();
  const store = sameView ? before.store : shared && !sent.view ? shared : ownStore(parent, sent.view);
  const board = new Board(parent, JSON.parse(sent.drawing), store, host, theme);
  shown.set(parent, { component, sent, store, board });
  /** @type {HTMLElement | undefined} */ (focusable()[focused])?.focus({ preventScroll: true });
  if (store !== shared) listenToKeys(board.root, store, (direction) => board.step(direction));
  return board;
}

/**
 * What Streamlit calls as the board leaves the page. It also calls that of a run which a later one has overtaken,
 * and the later one may have kept the board.
 * @type {(component: Component) => () => void}
 */
export const cleanUpAfter = (component) => () => {
  const last = shown.get(component.parentElement);
  if (last?.component === component) last.board.close();
};

/** In an app that is not the lab. @param {import("./board.js").Kinds} kinds */
export function start(kinds) {
  /** @type {((packed: string) => void) | null} Set while plotly is on its way. */
  let receive = null;
  /** @type {Promise<string> | undefined} */
  let plotlyAddress;
  return (/** @type {Component} */ component) => {
    const ask = () => component.setTriggerValue("plotly", true);
    const { plotly: packed } = fieldsOf(component);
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
    showBoard(component, { kinds, plotly });
    return cleanUpAfter(component);
  };
}
