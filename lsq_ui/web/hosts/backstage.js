/** Keeps Streamlit's own front end, which shares the document, from showing through. */

/** @param {URL} icon */
export function keepStreamlitBackstage(icon) {
  // Its elements are out of sight, so they must be out of the keyboard's reach too.
  document.getElementById("root")?.toggleAttribute("inert", true);
  document.querySelector("link[rel~=icon]")?.setAttribute("href", icon.href);
  // The lab owns the address. Streamlit would rewrite it when a run ends after the reader has moved on.
  history.pushState = history.replaceState = () => {};

  function undoItsChanges() {
    // Its global styles would move the page a second after it first appears.
    for (const sheet of document.querySelectorAll("style[data-emotion$=global]:not([media])")) {
      sheet.setAttribute("media", "not all");
    }
    const title = document.querySelector(".lab")?.getAttribute("data-title");
    if (title && document.title !== title) document.title = title;
  }
  new MutationObserver(undoItsChanges).observe(document.head, { subtree: true, childList: true });
  undoItsChanges();
}
