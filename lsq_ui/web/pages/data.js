/** The data page: four ways to get data, their fit, and downloads. Each part is a module in data/. */
import { download, find, findAll, setAttributes } from "../shell/dom.js";
import { packed } from "../shell/link.js";
import { Editor } from "./data/editor.js";
import { Generator } from "./data/generator.js";
import { Importer, isTable } from "./data/importer.js";
import { Requests } from "./data/request.js";
import { Result } from "./data/result.js";

/** @typedef {import("../model/samples.js").Dataset} Dataset */

/** @type {Record<string, string>} */
const FILE_NAMES = { data: "data.csv", fit: "fit.csv", script: "least_squares.py" };

/** A file dropped, or a table pasted, anywhere on the page. @param {HTMLElement} root @param {Importer} importer @param {AbortSignal} signal */
function acceptAnywhere(root, importer, signal) {
  /** @param {DragEvent} event */
  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setAttributes(root, { "data-dropping": event.type === "dragover" ? "" : null });
    if (event.type === "drop") importer.open(event.dataTransfer.files[0]);
  }
  /** @param {ClipboardEvent} event */
  function paste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    const file = event.clipboardData?.files[0];
    if (event.target instanceof HTMLTextAreaElement || !(text ? isTable(text) : file)) return;
    event.preventDefault();
    if (text) importer.paste(text);
    else importer.open(file);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, drag, { signal });
  }
  document.addEventListener("paste", paste, { signal });
}

/** @type {import("../shell/types.js").Mount} */
export function mount(root, lab, closed) {
  const { samples } = lab;
  /** @type {Record<string, Dataset>} */
  const examples = lab.values.examples;
  const panel = find(root, ".result");
  /** On a phone the result is below the controls. */
  const reveal = () => find(panel, ".plots .plot").scrollIntoView({ block: "nearest" });
  const result = new Result(panel, lab);
  const editor = new Editor(find(root, ".editor"), lab);
  const importer = new Importer(find(root, ".importer"), lab);
  const generator = new Generator(find(root, ".generator"), lab, reveal);
  const downloads = new Requests(find(root, ".downloads .progress"), lab, "data/download", "data.working");
  acceptAnywhere(root, importer, closed);

  /** Known by its values, so that it is recognised in a link too. */
  function loadedExample() {
    const { loaded } = samples;
    /** @param {Dataset} data */
    const same = (data) =>
      data.y.length === loaded.y.length && String([data.x, data.y]) === String([loaded.x, loaded.y]);
    return Object.keys(examples).find((name) => same(examples[name]));
  }

  return {
    update(live) {
      result.update();
      if (live) return;
      const example = loadedExample();
      result.describe(lab.settings.entry === "examples" || example !== "default" ? example : undefined);
      editor.update();
      importer.update();
      for (const button of findAll(root, "[data-action=example]")) {
        button.ariaPressed = String(button.getAttribute("value") === example);
      }
      for (const button of findAll(root, "[data-action=download]")) button.ariaDisabled = String(!samples.m);
    },

    draw: (live) => result.draw(live),
    summary: () => result.summary(),

    actions: {
      clear: () => editor.clear(),
      "choose-file": () => importer.picker.click(),
      "read-pasted": () => importer.paste(importer.box.value),
      "start-again": () => importer.startAgain(),
      use: () => importer.use() && reveal(),
      "draw-again": () => generator.drawAgain(),
      example(button) {
        samples.load({ ...examples[button.getAttribute("value") ?? ""] });
        reveal();
      },
      async download(button) {
        const kind = button.getAttribute("value") ?? "";
        const body = JSON.stringify(packed(samples.data));
        download(
          FILE_NAMES[kind],
          await downloads.send({ kind }, body),
          kind === "script" ? "text/x-python" : "text/csv",
        );
      },
    },
  };
}
