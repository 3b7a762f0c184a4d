/** The lab in the one file that lsq_ui/offline.py writes. Importing this module starts it. */
import { start } from "../shell/start.js";

/** The text of a script element, which the parser may not have finished yet. @param {string} id */
async function embedded(id) {
  if (document.readyState === "loading" && !document.getElementById(id)?.nextSibling) {
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  }
  return document.getElementById(id)?.textContent ?? "";
}

/** plotly.js is last in the file, and is unpacked only when a 3D view wants it. */
async function plotlyAddress() {
  const packed = await fetch(`data:application/gzip;base64,${await embedded("plotly")}`);
  const script = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).blob();
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

embedded("configuration").then((configuration) =>
  start({
    configuration: JSON.parse(configuration),
    content: async (name, language) => JSON.parse(await embedded(`content.${name}.${language}`)),
    pageModule: (name) => import(`lab/pages/${name}.js`),
    plotlyAddress,
  }),
);
