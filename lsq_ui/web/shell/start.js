/** Starts the lab on a host. */
import { listenToControls } from "./controls.js";
import { find } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { Lab } from "./lab.js";
import { Lecture } from "./lecture.js";
import { copyLink, downloadOffline, openShare } from "./share.js";

/** @param {import("./types.js").Host} host */
export async function start(host) {
  const root = document.createElement("div");
  root.className = "lab";
  // Keeps a modal dialog of Streamlit's from making the lab inert.
  root.dataset.reactAriaTopLayer = "true";
  document.documentElement.id = "lsq-lab";
  document.body.prepend(root);

  const lab = new Lab(root, host);
  const lecture = new Lecture(lab);
  lab.actions = {
    undo: () => lab.samples.undo(),
    redo: () => lab.samples.redo(),
    reset: () => lab.samples.reset(),
    language: (button) => lab.set({ lang: button.dataset.language }),
    theme: () => lab.set({ theme: lab.frame.theme === "dark" ? "light" : "dark" }),
    present: () => lecture.toggle(),
    "next-beat": () => lecture.advance(1),
    "previous-beat": () => lecture.advance(-1),
    fullscreen: () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    share: () => openShare(lab),
    "copy-link": () => copyLink(lab),
    "download-offline": () => downloadOffline(lab),
    keys: () => /** @type {HTMLDialogElement} */ (find(root, "dialog.keys")).showModal(),
    close: (button) => button.closest("dialog")?.close(),
    dismiss: () => lab.notify(""),
  };
  root.addEventListener("click", ({ target }) => {
    lab.frame.showMenu(target instanceof Element && Boolean(target.closest('.top .menu[aria-expanded="false"]')));
  });
  listenToControls(lab);
  listenToKeys(lab, lecture);
  // Back and Forward change the page alone, so that neither loses what was done since.
  window.addEventListener(
    "popstate",
    (event) => event.isTrusted && lab.go(lab.address.page(), {}, { newEntry: false }),
    true,
  );

  lecture.resume();
  await lab.frame.open();
  return lab;
}
