/** The lab in the one file that lsq_ui/offline.py writes. Importing this module starts it. */
import { start } from "../shell/start.js";

/** @type {(id: string) => string} */
const embedded = (id) => document.getElementById(id)?.textContent ?? "";

/** plotly.js is last in the file, and is unpacked only when a 3D view wants it. */
async function plotlyAddress() {
  if (document.readyState === "loading")
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  const packed = await fetch(`data:application/gzip;base64,${embedded("plotly")}`);
  const script = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).blob();
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

start({
  configuration: JSON.parse(embedded("configuration")),
  content: async (name, language) => JSON.parse(embedded(`content.${name}.${language}`)),
  pageModule: (name) => import(`lab/pages/${name}.js`),
  plotlyAddress,
});
