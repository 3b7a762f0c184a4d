/** A plotly 3D figure that loads late, never interrupts a gesture, and keeps its camera. */
import { find, setAttributes } from "../../runtime/dom.js";
import { Camera } from "./camera.js";

/** @typedef {{data: any[], layout: any}} Figure */

const CALM_MS = 150;
const CONFIG = { displayModeBar: false, scrollZoom: false, showTips: false };

/** @type {Promise<any> | undefined} */
let loading;

/** @param {import("../../runtime/board.js").Host} host @returns {Promise<any>} Null without WebGL. */
async function loadPlotly(host) {
  const context = document.createElement("canvas").getContext("webgl");
  if (!context) return null;
  context.getExtension("WEBGL_lose_context")?.loseContext();
  const src = await host.plotly();
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
  );
  return /** @type {any} */ (window).Plotly;
}

/** The element's `data-state` is "ready" while plotly shows the current figure, else "waiting" or "unavailable". */
export class PlotlyScene {
  /** @type {any} Undefined until it has loaded. */ #plotly;
  #drawn = { key: "", camera: "" };
  #timer = 0;
  #inView = false;
  #drawing = false;

  /**
   * @param {HTMLElement} element See `scene_parts`. @param {import("../../runtime/board.js").Board} board
   * @param {string} name Under which the camera is kept. @param {any} home The figure's own camera.
   */
  constructor(element, board, name, home) {
    this.element = element;
    this.board = board;
    this.holder = find(element, ".plotly");
    this.camera = new Camera(element, board, name, home);
    const nearby = new IntersectionObserver((entries) => {
      this.#inView = entries[entries.length - 1].isIntersecting;
      board.redraw(element);
    });
    nearby.observe(element);
    board.closed.addEventListener("abort", () => {
      nearby.disconnect();
      this.#plotly?.purge(this.holder);
    });
  }

  /**
   * Call it on every draw. A new figure is drawn once things have been still for a moment.
   * @param {string} key Changes when the figure does. @param {() => Figure} figure @param {boolean} live
   * @param {boolean} [standAside] For something else that shows the figure meanwhile.
   * @returns {boolean} Whether plotly is showing it.
   */
  show(key, figure, live, standAside = false) {
    const { width, height } = this.camera.size;
    const wanted = String([key, width, height, this.board.root.dataset.theme]);
    const ready = !standAside && wanted === this.#drawn.key;
    setAttributes(this.element, { "data-state": ready ? "ready" : this.#plotly === null ? "unavailable" : "waiting" });
    clearTimeout(this.#timer);
    if (ready) this.#follow();
    else if (!live && !standAside && width && this.#inView && this.#plotly !== null) {
      this.#timer = setTimeout(() => this.#draw(wanted, figure), CALM_MS);
    }
    return ready;
  }

  #follow() {
    const camera = JSON.stringify(this.camera.layout);
    if (camera !== this.#drawn.camera) this.#plotly.relayout(this.holder, { "scene.camera": JSON.parse(camera) });
    this.#drawn.camera = camera;
  }

  /** @param {string} key @param {() => Figure} figure */
  async #draw(key, figure) {
    const { board } = this;
    if (this.#drawing || board.closed.aborted) return;
    this.#drawing = true;
    if (!this.#plotly) {
      loading ??= loadPlotly(board.host);
      this.#plotly = await loading.catch(() => null);
      if (!this.#plotly) loading = undefined;
    } else if (!("dragging" in board.root.dataset)) {
      const { data, layout } = this.#themed(figure());
      this.#drawn = { key: "", camera: JSON.stringify(layout.scene.camera) };
      await this.#plotly.react(this.holder, data, layout, CONFIG);
      this.#drawn.key = key;
      if (board.closed.aborted) this.#plotly.purge(this.holder);
    }
    this.#drawing = false;
    board.redraw(this.element);
  }

  /** @param {Figure} figure @returns {Figure} A copy, in the board's colours and type. */
  #themed({ data, layout }) {
    const { width, height, em } = this.camera.size;
    const font = { color: "var(--muted)", family: getComputedStyle(this.element).fontFamily, size: 0.8 * em };
    const axis = { gridcolor: "var(--rule)", zerolinecolor: "var(--axis)", showbackground: false, showspikes: false };
    const scene = { ...layout.scene, camera: this.camera.layout, dragmode: false };
    for (const name of ["xaxis", "yaxis", "zaxis"]) scene[name] = { ...axis, ...scene[name] };
    const frame = { font, paper_bgcolor: "var(--panel)", showlegend: false, margin: { l: 0, r: 0, t: 0, b: 0 } };
    const text = JSON.stringify({ data, layout: { ...frame, ...layout, width, height, scene } });
    return JSON.parse(text.replace(/"var\(--([\w-]+)\)"/g, (_, name) => JSON.stringify(this.board.colour(name))));
  }
}
