/** What the boards in one document share: the style sheet, the notice, and the theme. */
import { newElement } from "./dom.js";
import { MATH_FONT, STYLES } from "./supplied.js";

let styled = false;

export function addStyles() {
  if (styled) return;
  styled = true;
  document.head.append(newElement("style", {}, STYLES));
  // From bytes, the font is ready at once. From a style sheet, formulas would first be laid out in another.
  const letters = atob(MATH_FONT);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  document.fonts.add(new FontFace("Lab Math", bytes));
}

/** Shows a sentence until it is dismissed. @param {string} message An empty one clears it. @param {string} close */
export function notify(message, close, theme = "light") {
  document.querySelector(".lsq.notice")?.remove();
  if (!message) return;
  const button = newElement("button", { class: "icon-button", "aria-label": close }, "×");
  const notice = newElement(
    "div",
    { class: "lsq notice", role: "alert", "data-theme": theme },
    newElement("p", {}, message),
    button,
  );
  button.addEventListener("click", () => notice.remove());
  document.body.append(notice);
}

export const darkPreferred = matchMedia("(prefers-color-scheme: dark)");

/** @type {(element: Element) => "light" | "dark"} The Streamlit theme around a component, by its background. */
export function streamlitTheme(element) {
  const probe = document.createElement("span");
  probe.style.color = "var(--st-background-color, white)";
  const [red, green, blue] = (getComputedStyle(element.appendChild(probe)).color.match(/[\d.]+/g) ?? []).map(Number);
  probe.remove();
  return red + green + blue < 384 ? "dark" : "light";
}

/** Read by hand, since a Response would let every waiting task go first. @param {Uint8Array<ArrayBuffer>} bytes */
export async function unzippedText(bytes) {
  const { readable, writable } = new DecompressionStream("gzip");
  const [writer, reader, decoder] = [writable.getWriter(), readable.getReader(), new TextDecoder()];
  writer.write(bytes);
  writer.close();
  let text = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read())
    text += decoder.decode(piece.value, { stream: true });
  return text;
}

/** @type {(packed: string) => Promise<Response>} What was gzipped, then written in base 64. */
async function unzipped(packed) {
  const { body } = await fetch(`data:application/gzip;base64,${packed}`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @type {(packed: string) => Promise<string>} The address of a script that was packed so. */
export async function unpackedScript(packed) {
  return URL.createObjectURL(new Blob([await (await unzipped(packed)).blob()], { type: "text/javascript" }));
}

/** The text of a script element, which the parser may not have finished yet. @param {string} id */
export async function embedded(id) {
  if (document.readyState === "loading" && !document.getElementById(id)?.nextSibling) {
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  }
  return document.getElementById(id)?.textContent ?? "";
}

/** @type {(id: string) => Promise<any>} What `block` in boards/document.py wrote. */
export async function embeddedJson(id) {
  const text = await embedded(id);
  return document.getElementById(id)?.matches("[type$=gzip]") ? (await unzipped(text)).json() : JSON.parse(text);
}
