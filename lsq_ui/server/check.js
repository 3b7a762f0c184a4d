// All that is added to Streamlit's HTML. Every browser must be able to parse it, so it is ES5.
/** @param {Record<string, string[]>} texts Each in every language. @param {string[]} scripts @param {string} css What a board needs. */
function check(texts, scripts, css) {
  var root = document.documentElement;
  var notice = document.createElement("div");
  var link = document.createElement("a");
  function offline() {
    return "lab/offline.html?page=" + (location.pathname.split("/").pop() || "fit") + location.search.replace("?", "&");
  }
  /** @param {string[]} sentences */
  function say(sentences) {
    notice.setAttribute("role", "alert");
    notice.style.cssText =
      "position:fixed;z-index:2000000;left:0;right:0;bottom:0;padding:1em;background:#fff;color:#111;font:1rem/1.5 sans-serif;white-space:pre-line";
    document.body.appendChild(notice).textContent = sentences.join("\n") + "\n";
  }
  // Streamlit needs iterator helpers. The self-contained lab needs nested CSS and :has().
  if (!(window.CSS && CSS.supports(css))) return say(texts.too_old);
  if (!("map" in [].values())) return location.replace(offline());
  // Started now, they get ready while Streamlit loads and connects.
  scripts.forEach(function (script) {
    document.head.appendChild(Object.assign(document.createElement("script"), { type: "module", src: script }));
  });
  addEventListener("load", function () {
    setTimeout(function () {
      if (root.dataset.page) return;
      say(texts.no_socket);
      link.href = offline();
      notice.appendChild(link).textContent = texts.offline.join(" · ");
      new MutationObserver(notice.remove.bind(notice)).observe(root, { attributeFilter: ["data-page"] });
    }, 8000);
  });
}
