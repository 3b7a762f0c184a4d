/** A plotly 3D figure that loads late, never interrupts a gesture, and keeps its camera. */
import { setAttributes } from "../shell/dom.js";
import { colour } from "./svg.js";

/** @typedef {{data: any[], layout: any}} Figure */

const CALM_MS = 150;
const TURN = 0.2;
const WIDE_ENOUGH = 1.35;

/** @type {Promise<any> | undefined} */
let loading;
/** @type {Map<string, any>} Cameras outlive a change of page or language. */
const cameras = new Map();

/** @param {import("../shell/types.js").Host} host */
function loadPlotly(host) {
  loading ??= host.plotlyAddress().then(
    (src) =>
      new Promise((resolve, reject) => {
        const onload = () => resolve(/** @type {any} */ (window).Plotly);
        document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror: reject }));
      }),
  );
  loading.catch(() => {
    loading = undefined;
  });
  return loading;
}

/** @type {boolean | undefined} */
let webGl;

function hasWebGl() {
  if (webGl === undefined) {
    const context = document.createElement("canvas").getContext("webgl");
    webGl = Boolean(context);
    context?.getExtension("WEBGL_lose_context")?.loseContext();
  }
  return webGl;
}

export class PlotlyScene {
  /** @type {(() => Figure) | null} */ #wanted = null;
  /** @type {any} */ #plotly = null;
  #timer = 0;
  #inView = false;
  #drawing = false;

  /**
   * The element's `data-state` goes from "waiting" to "ready", or to "unavailable" without WebGL.
   * @param {HTMLElement} element Give it a tabindex: the left and right arrows turn the scene.
   * @param {import("../shell/lab.js").Lab} lab @param {string} name Under which the camera is kept.
   */
  constructor(element, lab, name) {
    this.element = element;
    this.lab = lab;
    this.name = name;
    this.closed = lab.frame.closed;
    setAttributes(element, { "data-state": "waiting" });
    const nearby = new IntersectionObserver(
      (entries) => {
        this.#inView = entries[entries.length - 1].isIntersecting;
        this.show(this.#wanted);
      },
      { rootMargin: "100px" },
    );
    const resized = new ResizeObserver(() => this.show(this.#wanted));
    for (const observer of [nearby, resized]) observer.observe(element);
    element.addEventListener("keydown", (event) => this.#turn(event));
    this.closed.addEventListener("abort", () => {
      for (const observer of [nearby, resized]) observer.disconnect();
      if (!this.ready) return;
      this.#keepCamera();
      this.#plotly.purge(element);
    });
  }

  get ready() {
    return this.element.dataset.state === "ready";
  }

  /** plotly's own object for the scene, for the two things that its public API cannot do. */
  get #scene() {
    return /** @type {any} */ (this.element)._fullLayout.scene._scene;
  }

  /** Draws this figure once things have been still for a moment. Null cancels. @param {(() => Figure) | null} figure */
  show(figure) {
    this.#wanted = figure;
    clearTimeout(this.#timer);
    // plotly measures its box in every frame, which in a gesture costs a second layout each time.
    if (this.ready && !this.closed.aborted) this.#scene.glplot.autoResize = Boolean(figure);
    if (figure && this.#inView) this.#timer = setTimeout(() => this.#draw(), CALM_MS);
  }

  async #draw() {
    const { element } = this;
    if (this.closed.aborted || !this.#wanted) return;
    if (this.#drawing || "dragging" in this.lab.root.dataset) return this.show(this.#wanted);
    if (!this.#plotly) {
      this.#plotly = hasWebGl() && (await loadPlotly(this.lab.host).catch(() => null));
      if (this.#plotly) this.show(this.#wanted);
      else setAttributes(element, { "data-state": "unavailable" });
      return;
    }
    this.#keepCamera();
    const { data, layout } = this.#wanted();
    const axis = { gridcolor: colour("rule"), zerolinecolor: colour("axis"), showbackground: false, showspikes: false };
    const scene = { ...layout.scene, camera: cameras.get(this.name) ?? layout.scene.camera };
    const { fontFamily, fontSize } = getComputedStyle(element);
    const em = Number.parseFloat(fontSize);
    for (const key of ["xaxis", "yaxis", "zaxis"]) {
      const title = scene[key]?.title;
      scene[key] = { ...axis, ...scene[key], title: { ...title, font: { ...title?.font, size: em } } };
    }
    // plotly fits a scene to the height alone, and would crop it in a narrow box.
    const shrink = Math.min(1, element.clientWidth / (WIDE_ENOUGH * element.clientHeight));
    if (scene.aspectratio)
      for (const key of "xyz") scene.aspectratio = { ...scene.aspectratio, [key]: shrink * scene.aspectratio[key] };
    const font = { color: colour("muted"), family: fontFamily, size: 0.75 * em };
    const frame = { width: element.clientWidth, height: element.clientHeight, margin: { l: 0, r: 0, t: 0, b: 0 } };
    this.#drawing = true;
    await this.#plotly.react(
      element,
      data,
      { ...frame, font, paper_bgcolor: colour("panel"), showlegend: false, ...layout, scene },
      { displayModeBar: false, scrollZoom: false, showTips: false },
    );
    this.#drawing = false;
    if (this.closed.aborted) this.#plotly.purge(element);
    else setAttributes(element, { "data-state": "ready" });
  }

  /** The layout misses turns made by touch, so the scene itself is asked. */
  #keepCamera() {
    if (this.ready) cameras.set(this.name, this.#scene.getCamera());
  }

  /** @param {KeyboardEvent} event */
  #turn(event) {
    if (!this.ready || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    event.preventDefault();
    this.#keepCamera();
    const camera = cameras.get(this.name);
    const [{ x, y, z }, angle] = [camera.eye, event.key === "ArrowLeft" ? TURN : -TURN];
    const eye = { x: x * Math.cos(angle) - y * Math.sin(angle), y: x * Math.sin(angle) + y * Math.cos(angle), z };
    this.#plotly.relayout(this.element, { "scene.camera": { ...camera, eye } });
  }
}
