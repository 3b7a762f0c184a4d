/** Hands a page's uploader whatever is chosen, dropped or pasted anywhere on that page. See data/upload.py. */
import { MAX_FILE_BYTES } from "../runtime/supplied.js";

/** @type {() => HTMLInputElement | null} An open dialog may have one of its own. */
const uploader = () =>
  (document.querySelector("[role=dialog]:has([type=file])") ?? document).querySelector(
    "[class*=st-key-uploader] [type=file]",
  );

/** More than one cell, and more than the table editor can take. @param {string} text @param {boolean} inEditor */
function needsReading(text, inEditor) {
  if (!inEditor) return /[\t\n]|\)\W*\(/.test(text);
  return text.includes("\t") ? /^\p{L}|\p{L}{2}/u.test(text) : /\p{Nd}[,，;； |]+[-−]?\p{Nd}.*[\n)]/u.test(text);
}

/** @param {(key: string, fields: Record<string, number>) => void} refuse */
export function acceptFiles(refuse) {
  /** @param {Event} event @param {File | undefined} file */
  function send(event, file) {
    const [input, transfer] = [uploader(), new DataTransfer()];
    if (!input || !file) return;
    event.preventDefault();
    event.stopPropagation();
    transfer.items.add(file);
    input.files = transfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
  /** @type {<Type extends keyof WindowEventMap>(type: Type, hear: (event: WindowEventMap[Type], target: Element) => unknown) => void} */
  const on = (type, hear) =>
    addEventListener(type, (event) => uploader() && event.target instanceof Element && hear(event, event.target), true);

  on("click", (_, target) => target.closest("[class*=st-key-choose-file] button") && uploader()?.click());
  on("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  on("drop", (event) => send(event, event.dataTransfer?.files[0]));
  on("paste", (event, target) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (target.closest("[class*=st-key-editor-text], [role=dialog]")) return;
    if (!text) send(event, event.clipboardData?.files[0]);
    // With a byte order mark, there is no encoding to work out.
    else if (needsReading(text.trim(), Boolean(target.closest("[class*=st-key-editor-grid]"))))
      send(event, new File(["\ufeff", text], "clipboard.pasted"));
  });
  on("change", (event, target) => {
    if (target !== uploader()) return;
    if ((uploader()?.files?.[0]?.size ?? 0) <= MAX_FILE_BYTES) return target.setAttribute("data-sending", "");
    event.stopPropagation();
    refuse("shell.file_too_large", { limit: MAX_FILE_BYTES / 2 ** 20 });
  });
}
