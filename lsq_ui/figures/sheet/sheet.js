/** Steps through the lines of a sheet, and keeps the current one in view. Python says which of them show. */
import { filled } from "../../runtime/board.js";
import { download, find, findAll, setAttributes, setText } from "../../runtime/dom.js";
import { asFloat } from "../../runtime/program.js";
import { fileOf } from "./downloads.js";
import { table, terms } from "./samples.js";

/** @typedef {import("../../runtime/board.js").Mount} Mount */

/** Nobody scrolls a projector: the oldest lines make room instead. @param {HTMLElement} box @param {boolean} presenting */
function makeRoom(box, presenting) {
  for (const each of findAll(box, ".crowded-out")) each.classList.remove("crowded-out");
  const earlier = presenting ? findAll(box, "section:not([hidden]) .line:not([hidden], [aria-current])") : [];
  for (const line of earlier) if (box.scrollHeight > box.clientHeight) line.classList.add("crowded-out");
}

/** @type {Mount} */
function lines(element, board, { place, setting, view, formats }) {
  const [box, summary] = [find(element, ".sheet-lines"), find(element, ".sheet-summary")];
  const all = findAll(box, ".line");
  const current = () => all[asFloat(place())];
  const derivation = () => /** @type {HTMLElement} */ (current().closest("[data-derivation]"));
  /** @param {1 | -1} direction */
  const neighbour = (direction) => all[asFloat(place()) + direction];
  /** @param {string | undefined} key */
  const open = (key) => key && board.store.set({ [setting.setting]: key });
  /** @param {1 | -1} direction */
  function step(direction) {
    const name = neighbour(direction)?.dataset.line;
    open(name);
    return Boolean(name);
  }
  /** A reader alone has no clicker, so the buttons lead through the lesson. @param {1 | -1} direction */
  function onward(direction) {
    const { pages } = board.host;
    return {
      run: () => (pages?.readsLesson() ? pages.click(direction) : step(direction)),
      enabled: () => pages?.readsLesson() || neighbour(direction),
    };
  }

  box.addEventListener("click", ({ target }) => {
    const chosen = target instanceof Element && target.closest("[data-to], .line:not([aria-current])");
    const reading = !getSelection()?.isCollapsed || (target instanceof Element && target.closest(".ask, a, details"));
    if (chosen instanceof HTMLElement && !reading) open(chosen.dataset.to ?? chosen.dataset.line);
  });

  // Only the numbers that are in sight keep up with a drag.
  const sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) target.toggleAttribute("data-at-rest", !isIntersecting);
  });
  for (const detail of findAll(box, "[data-at-rest]")) sight.observe(detail);

  let [frame, scrolledFor] = [0, ""];
  function settle() {
    frame = 0;
    const [allAtOnce, presenting, why] = view.map((/** @type {() => boolean} */ flag) => flag());
    makeRoom(box, presenting);
    box.style.setProperty("--picture-height", `${find(element, ".pictures").offsetHeight}px`);
    const state = [asFloat(place()), allAtOnce, presenting, why, "enlarged" in board.root.dataset].join();
    const atTheStart = !scrolledFor && current() === all[0];
    if (state !== scrolledFor && !atTheStart) {
      // Of a line that is taller than the room, the formula is the part to show.
      for (const part of [current(), find(current(), ".statement")]) part.scrollIntoView({ block: "nearest" });
    }
    scrolledFor = state;
  }
  function settleSoon() {
    if (frame) return;
    frame = requestAnimationFrame(() => board.closed.aborted || settle());
  }
  const size = new ResizeObserver(settleSoon);
  size.observe(box);
  box.addEventListener("toggle", settleSoon, true);
  // The formulas change their height when their font arrives.
  document.fonts.addEventListener(
    "loadingdone",
    () => {
      scrolledFor = "";
      settleSoon();
    },
    { signal: board.closed },
  );
  board.closed.addEventListener("abort", () => {
    sight.disconnect();
    size.disconnect();
  });

  return {
    step,
    draw(live) {
      if (live) return;
      element.toggleAttribute("data-two-pictures", findAll(element, ".pictures > :not([hidden])").length > 1);
      for (const line of all) setAttributes(line, { "aria-current": line === current() ? "step" : null });
      // The keyboard would lose its place with the line that closed.
      if (box.contains(document.activeElement) && document.activeElement?.closest("[hidden]")) {
        box.focus({ preventScroll: true });
      }
      const own = findAll(derivation(), ".line");
      const [rule, reason] = [".label", ".said"].map((part) => find(current(), part).textContent ?? "");
      const fields = { index: own.indexOf(current()) + 1, count: own.length, rule, reason };
      setText(summary, filled(summary.dataset.text ?? "", fields));
      settleSoon();
    },
    actions: {
      back: onward(-1),
      next: onward(1),
      download: {
        run({ dataset: { extension = "" } }) {
          board.drawHidden(derivation());
          const name = `least-squares-${derivation().dataset.derivation?.replaceAll("_", "-")}.${extension}`;
          download(name, fileOf(derivation(), extension, formats[extension]));
        },
      },
    },
  };
}

/** @type {Record<string, Mount>} */
const TYPES = { lines, terms, table };

/** @type {Mount} */
export const mount = (element, board, options) => TYPES[options.type](element, board, options);
