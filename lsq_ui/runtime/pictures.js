/** How large a board's pictures are and which are in sight, known ahead so that no draw has to ask the browser. */

/** @typedef {{width: number, height: number, em: number}} Size  In pixels. All 0 until it has been measured. */

export class Pictures {
  /** @type {Set<Element | null>} The figures whose picture is scrolled away. */ outOfSight = new Set();
  /** @type {Map<Element, Size>} */ #sizes = new Map();
  /** @type {Element[]} */ #unmeasured = [];
  #resizes = new ResizeObserver((entries) => this.measure(entries.map(({ target }) => target)));
  #sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      const figure = target.closest("[data-figure]");
      if (!isIntersecting && boundingClientRect.width) this.outOfSight.add(figure);
      else if (this.outOfSight.delete(figure)) this.redraw(target);
    }
  });

  /** @param {(picture: Element) => void} redraw @param {AbortSignal} until */
  constructor(redraw, until) {
    this.redraw = redraw;
    for (const observer of [this.#resizes, this.#sight]) until.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Element} picture */
  watch(picture) {
    const size = { width: 0, height: 0, em: 0 };
    this.#sizes.set(picture, size);
    this.#unmeasured.push(picture);
    for (const observer of [this.#resizes, this.#sight]) observer.observe(picture);
    return size;
  }

  /** By default the new ones. All are read before any is drawn, so that one layout serves. */
  measure(pictures = this.#unmeasured.splice(0)) {
    const changed = pictures.filter((picture) => {
      const size = /** @type {Size} */ (this.#sizes.get(picture));
      const { clientWidth: width, clientHeight: height } = picture;
      if (width === size.width && height === size.height) return false;
      return Object.assign(size, { width, height, em: Number.parseFloat(getComputedStyle(picture).fontSize) });
    });
    for (const picture of changed) this.redraw(picture);
  }
}
