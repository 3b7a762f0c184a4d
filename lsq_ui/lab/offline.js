/** The lab in the one file that offline.py writes. */
import { Board } from "../runtime/board.js";
import { findAll } from "../runtime/dom.js";
import { darkPreferred, embedded, embeddedJson, unpackedScript } from "../runtime/page.js";
import { Lab } from "./lab.js";

/** @param {import("../runtime/board.js").Kinds} kinds */
export async function start(kinds) {
  const configuration = await embeddedJson("configuration");
  const { pages, titles } = configuration;
  const asked = new URLSearchParams(location.search).get("page") ?? pages[0];
  const spoken = navigator.language.split("-")[0];
  const usualLanguage = configuration.language || (spoken in titles ? spoken : "en");
  const [top, main, caption, dialog] = ["div", "main", "div", "dialog"].map((name) => document.createElement(name));
  const modal = /** @type {HTMLDialogElement} */ (dialog);
  let page = pages.includes(asked) ? asked : pages[0];

  const lab = await Lab.open(configuration, {
    urlOf: (name) =>
      pages.includes(name) ? new URL(name === pages[0] ? "?" : `?page=${name}`, location.href) : undefined,
    open(name) {
      page = name;
      history.pushState({ page }, "");
    },
    extraEntries: () => ({ page: page === pages[0] ? null : page }),
    press: () => false,
  });
  if (page !== asked) lab.problems.push({ key: "shell.needs_app" });
  const host = { kinds, plotly: () => embedded("plotly").then(unpackedScript), ...lab.host };
  const theme = () => lab.store.get("theme") ?? (darkPreferred.matches ? "dark" : "light");
  const language = () => lab.store.get("lang") ?? usualLanguage;

  /**
   * Returns a function that keeps the wanted block of the file on show.
   * @param {() => string} wanted @param {(drawings: import("../runtime/board.js").Drawing[]) => Board[]} draw
   */
  function showing(wanted, draw) {
    /** @type {{id: string, boards: Board[]}} */
    let shown = { id: "", boards: [] };
    return async () => {
      const id = wanted();
      for (const board of shown.boards) if (board.root.dataset.theme !== theme()) board.setTheme(theme());
      const drawings = id && id !== shown.id ? await embeddedJson(id) : [];
      if (id === shown.id || id !== wanted()) return;
      const focused = document.activeElement?.getAttribute("data-action");
      for (const board of shown.boards) board.close();
      shown = { id, boards: [] };
      shown.boards = draw(drawings);
      findAll(top, `[data-action="${focused}"]`)[0]?.focus();
    };
  }

  const showPage = showing(
    () => {
      const place = lab.lessons.current;
      return place?.step.board && place.step.page === page
        ? `step.${place.name}.${place.step.name}.${language()}`
        : `page.${page}.${language()}`;
    },
    (drawings) => {
      const before = document.documentElement.dataset.page;
      for (const drawing of drawings) lab.declare(drawing.settings);
      lab.arrive(page, language(), theme());
      document.documentElement.dataset.page = page;
      document.title = `${titles[language()][page]} · ${lab.text("shell.product")}`;
      const boards = drawings.map((drawing, i) => new Board(i ? main : top, drawing, lab.store, host, theme()));
      for (const board of boards) lab.add(board);
      showPlace();
      if (before && before !== page) {
        main.focus({ preventScroll: true });
        scrollTo(0, 0);
      }
      return boards;
    },
  );
  const showCaption = showing(
    () => (lab.lessons.current ? `captions.${lab.lessons.current.name}.${language()}` : ""),
    (drawings) => drawings.map((drawing) => new Board(caption, drawing, lab.store, host, theme())),
  );
  const showDialog = showing(
    () => lab.dialog && `dialog.${lab.dialog}.${language()}`,
    (drawings) => {
      const boards = drawings.map((drawing) => new Board(dialog, drawing, lab.store, host, theme()));
      if (!boards.length) modal.close();
      else if (!modal.open) modal.showModal();
      return boards;
    },
  );

  function showPlace() {
    const place = lab.lessons.current;
    const text = place ? `${place.lesson.steps.indexOf(place.step) + 1} / ${place.lesson.steps.length}` : "";
    for (const counter of findAll(top, ".lesson-place")) counter.textContent = text;
  }

  function update() {
    if (lab.theme) document.documentElement.dataset.theme = theme();
    showPage();
    showCaption();
    showPlace();
    showDialog();
  }

  main.tabIndex = -1;
  main.append(caption);
  dialog.setAttribute("aria-labelledby", "dialog-title");
  dialog.addEventListener("cancel", () => lab.act("close-dialog"));
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && lab.act("close-dialog"));
  document.documentElement.dataset.file = "";
  document.body.append(top, main, dialog);
  history.replaceState({ page }, "");
  addEventListener("popstate", ({ state }) => {
    page = state?.page ?? page;
    lab.store.commit();
  });
  lab.store.subscribe((live) => live || update());
  lab.arrive(page, language(), theme());
  darkPreferred.addEventListener("change", update);
  update();
}
