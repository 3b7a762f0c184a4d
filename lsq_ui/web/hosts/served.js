/** The lab behind its Streamlit server. Importing this module starts it. */
import { start } from "../shell/start.js";
import { keepStreamlitBackstage } from "./backstage.js";
import { StreamlitConnection } from "./streamlit.js";

/** @typedef {import("../shell/types.js").Host} Host */

const folder = new URL("..", import.meta.url);
const python = new StreamlitConnection(new URL("../..", folder));
const PREFETCH_AFTER_MS = 3000;

/** @param {import("./streamlit.js").Component} component */
export const hear = (component) => python.hear(component);

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @param {string} name */
function fetchJson(name) {
  const response = fetched.get(name) ?? fetch(new URL(name, folder)).then((reply) => reply.json());
  fetched.set(name, response);
  response.catch(() => fetched.delete(name));
  return response;
}

/** A host that serves its own HTML leaves the style sheet to us. */
async function addStyles() {
  /** @type {HTMLLinkElement} */
  const link = document.querySelector("link#lab-styles") ?? document.createElement("link");
  link.dataset.folder = folder.href;
  if (link.isConnected) return;
  document.head.append(Object.assign(link, { id: "lab-styles", rel: "stylesheet", href: `${folder}styles/all.css` }));
  await new Promise((loaded) => link.addEventListener("load", loaded));
}

async function startServed() {
  const [configuration] = await Promise.all([fetchJson("configuration.json"), addStyles()]);
  /** @type {Host} */
  const host = {
    configuration,
    content: (name, language) => fetchJson(`content/${name}.${language}.json`),
    // A failed import is remembered for good, so the server is first seen to be there.
    pageModule: (name, language) => host.content(name, language).then(() => import(`../pages/${name}.js`)),
    plotlyAddress: async () => `${folder}plotly.js`,
    python,
  };
  const lab = await start(host);
  lab.frame.reflectors.push(() => python.follow(lab.page));
  python.follow(lab.page);

  // With everything in hand, changing page or language is instant and outlives the server.
  setTimeout(async () => {
    for (const name of ["shell", ...host.configuration.pages.map((page) => page.name)]) {
      const contents = host.configuration.languages.map((language) => host.content(name, language));
      await Promise.allSettled(name === "shell" ? contents : [...contents, host.pageModule(name, lab.language)]);
    }
  }, PREFETCH_AFTER_MS);
}

keepStreamlitBackstage(new URL("icon.svg", folder));
startServed();
