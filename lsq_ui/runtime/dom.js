/** Small helpers for finding and changing the markup that Python supplies. */

/** @type {<T extends Element = HTMLElement>(root: ParentNode, selector: string) => T} It must be there. */
export function find(root, selector) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The markup has no ${selector}`);
  return /** @type {any} */ (element);
}

/** @type {<T extends Element = HTMLElement>(root: ParentNode, selector: string) => T[]} */
export const findAll = (root, selector) => /** @type {any} */ ([...root.querySelectorAll(selector)]);

/** @type {(element: Element, text: string) => void} Writing the same text again would cost a layout. */
export function setText(element, text) {
  const node = element.firstChild;
  if (!(node instanceof Text) || node.nextSibling) element.textContent = text;
  else if (node.data !== text) node.data = text;
}

/** @type {(element: Element, attributes: Record<string, string | number | boolean | null>) => void} Null removes one. */
export function setAttributes(element, attributes) {
  for (const name in attributes) {
    const value = attributes[name];
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** @type {(tag: string, attributes: Parameters<typeof setAttributes>[1], ...children: (Node | string)[]) => HTMLElement} */
export function newElement(tag, attributes, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** Gives a table's body these rows, and keeps the cells that it has. @param {HTMLTableSectionElement} body @param {string[][]} rows */
export function setRows(body, rows) {
  while (body.rows.length > rows.length) body.deleteRow(-1);
  for (const [i, texts] of rows.entries()) {
    const row = body.rows[i] ?? body.insertRow();
    if (row.cells.length !== texts.length) row.replaceChildren();
    for (const [j, text] of texts.entries()) setText(row.cells[j] ?? row.insertCell(), text);
  }
}

/** @type {(element: Element, visible: unknown) => void} Works on SVG and MathML too. */
export function setVisible(element, visible) {
  element.toggleAttribute("hidden", !visible);
}

/** Follows a pressed pointer until it lets go. @param {Element} element @param {PointerEvent} press @param {(event: PointerEvent) => void} onMove @param {() => void} onEnd */
export function followPointer(element, { pointerId }, onMove, onEnd) {
  const ended = new AbortController();
  /** @param {PointerEvent} event */
  function hear(event) {
    if (event.pointerId !== pointerId) return;
    if (event.type !== "pointermove") return ended.abort();
    // Otherwise Streamlit's own listeners work through every move first.
    event.stopPropagation();
    onMove(event);
  }
  element.setPointerCapture(pointerId);
  ended.signal.addEventListener("abort", onEnd);
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel", "lostpointercapture"])) {
    document.addEventListener(type, hear, { capture: true, signal: ended.signal });
  }
}

/** @type {(name: string, contents: BlobPart, type?: string) => void} Offers a file to save. */
export function download(name, contents, type = "text/plain") {
  const address = URL.createObjectURL(new Blob([contents], { type }));
  newElement("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
