/** What surrounds a page: mounting it, the header's state, notices, and what a screen reader is told. */
import { find, findAll, setAttributes, setText, setVisible } from "./dom.js";

const ANNOUNCE_AFTER_MS = 500;
const RETRY_AFTER_MS = 2000;

export class Frame {
  #shown = { page: "", language: "" };
  #closing = new AbortController();
  #announcing = 0;
  #lastSummary = "";
  #connected = true;
  #dark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {(() => void)[]} Run whenever the state has settled. */ reflectors = [];

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.#dark.addEventListener("change", () => lab.refresh());
    lab.host.python?.onConnection((connected) => {
      this.#connected = connected;
      if (this.isCurrent) this.reflect();
    });
  }

  get isCurrent() {
    return this.#shown.page === this.lab.page && this.#shown.language === this.lab.language;
  }

  /** Aborts when the page now shown is left. */
  get closed() {
    return this.#closing.signal;
  }

  /** @returns {"light" | "dark"} */
  get theme() {
    return this.lab.settings.theme || (this.#dark.matches ? "dark" : "light");
  }

  /** Mounts the lab's page in the lab's language. The old one stays until the new one is ready. */
  async open() {
    const { lab } = this;
    const { page, language, host } = lab;
    const available = host.configuration.pages.some((entry) => entry.name === page && entry.available);
    const loaded = await Promise.all([
      host.content("shell", language),
      host.content(page, language),
      available ? host.pageModule(page, language) : null,
    ]).catch(() => null);
    if (this.isCurrent || page !== lab.page || language !== lab.language) return;
    if (!loaded) {
      if (this.#shown.page) this.notify(lab.text("shell.unreachable"));
      setTimeout(() => lab.refresh(), RETRY_AFTER_MS);
      return;
    }
    const [shell, content, module] = loaded;
    const previous = this.#shown;
    const focusedAction = document.activeElement?.getAttribute("data-action");
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#shown = { page, language };
    lab.texts = { ...shell.texts, ...content.texts };
    lab.values = content.values;
    if (language !== previous.language) lab.root.innerHTML = shell.markup;
    const main = Object.assign(document.createElement("main"), { tabIndex: -1, innerHTML: content.markup });
    main.dataset.page = page;
    find(lab.root, "main").replaceWith(main);
    this.notify(
      page === previous.page || !previous.page
        ? lab.linkProblems.map(({ key, fields }) => lab.text(key, fields)).join(" ")
        : "",
    );
    this.reflect();
    lab.view = module?.mount(main, lab, this.closed) ?? null;
    lab.refresh();
    lab.drawNow();
    this.#lastSummary = lab.view?.summary?.() ?? "";
    if (page === previous.page) findAll(lab.root, `[data-action="${focusedAction}"]`)[0]?.focus();
    else if (previous.page) {
      window.scrollTo(0, 0);
      main.focus({ preventScroll: true });
    }
  }

  reflect() {
    const { lab } = this;
    const { present, embed } = lab.settings;
    setAttributes(document.documentElement, {
      lang: lab.text("shell.language_tag"),
      "data-theme": this.theme,
      "data-present": present ? "" : null,
      "data-embed": embed ? "" : null,
    });
    const name = lab.text(`shell.page.${lab.page}`);
    lab.root.dataset.title = `${name} · ${lab.text("shell.product")}`;
    if (document.title !== lab.root.dataset.title) document.title = lab.root.dataset.title;
    setText(find(lab.root, ".current-page"), name);
    setVisible(find(lab.root, ".disconnected"), !this.#connected);
    for (const reflector of this.reflectors) reflector();
  }

  /** Opens or closes the menu of pages that narrow screens have. @param {boolean} open */
  showMenu(open) {
    setAttributes(find(this.lab.root, ".top .menu"), { "aria-expanded": open });
  }

  /** @param {string} message An empty one clears the notice. */
  notify(message) {
    if (!message) this.lab.linkProblems = [];
    setText(find(this.lab.root, ".notice p"), message);
    setVisible(find(this.lab.root, ".notice"), message);
  }

  /** Tells a screen reader, without interrupting it. @param {string} message */
  announce(message) {
    setText(find(this.lab.root, ".announcer"), message);
  }

  announceSoon() {
    clearTimeout(this.#announcing);
    this.#announcing = setTimeout(() => {
      const summary = (this.isCurrent && this.lab.view?.summary?.()) || "";
      if (summary && summary !== this.#lastSummary) this.announce(summary);
      this.#lastSummary = summary;
    }, ANNOUNCE_AFTER_MS);
  }
}
