/** Steps, scrubs and plays a run. */
import { reducedMotion } from "../../runtime/animate.js";
import { find, setAttributes } from "../../runtime/dom.js";
import { settingText } from "../../runtime/link.js";
import { asFloat } from "../../runtime/program.js";
import { valuesOf } from "../controls/controls.js";

/** Play starts slowly enough to follow and gathers speed, so that any run takes about this long. */
const PLAY_SECONDS = 12;
const FIRST_STEPS_PER_SECOND = 2;

/** @type {import("../../runtime/board.js").Mount} */
export function player(element, board, { track, steps, finished, holds, beat, clicker }) {
  const { store } = board;
  /** @type {HTMLInputElement} */
  const scrub = find(element, ".scrub");
  /** @type {{position: number, time: number, frame: number, beat: unknown} | null} */
  let playing = null;
  /** @param {number} wanted */
  const reached = (wanted) => track.rows()?.reached(Math.max(0, wanted)) ?? 0;
  const step = () => reached(asFloat(track.step()));

  function stop() {
    if (playing) cancelAnimationFrame(playing.frame);
    playing = null;
    store.tween(0);
  }

  /** @param {number} to @returns {boolean} Whether that changed anything. */
  function goTo(to, live = false) {
    const changes = Boolean(playing) || reached(to) !== step();
    stop();
    store.set({ [track.step.setting]: reached(to) }, { live });
    return changes;
  }

  /** @param {number} time */
  function advance(time) {
    if (!playing) return;
    const growth = Math.log(asFloat(steps()) + 1) / PLAY_SECONDS;
    const seconds = Math.min(0.1, Math.max(0, time - playing.time) / 1000);
    const position = playing.position + seconds * (FIRST_STEPS_PER_SECOND + growth * playing.position);
    playing = { ...playing, position, time, frame: requestAnimationFrame(advance) };
    store.tween(reducedMotion() ? 0 : position % 1);
    if (Math.floor(position) !== step()) store.set({ [track.step.setting]: Math.floor(position) }, { live: true });
    if (finished() || !track.rows() || element.closest("[hidden]")) goTo(step());
    else board.drawNow();
  }

  function play() {
    stop();
    store.set({ [track.step.setting]: finished() ? 0 : step(), ...valuesOf(holds) }, { live: true });
    playing = { position: step(), time: performance.now(), frame: requestAnimationFrame(advance), beat: beat() };
  }

  // Undo, a link or the lecture has taken over.
  store.subscribe(() => {
    if (!playing) return;
    const held = holds.every((/** @type {any[]} */ [now, wanted]) => settingText(now()) === settingText(wanted()));
    if (held && beat() === playing.beat && asFloat(track.step()) === Math.floor(playing.position)) return;
    stop();
    board.drawNow();
  }, board.closed);
  board.closed.addEventListener("abort", () => playing && goTo(step()));
  // Python hears of the step only at rest, and what opens may speak of it.
  addEventListener(
    "click",
    ({ target }) => playing && target instanceof Element && target.closest("[aria-haspopup]") && goTo(step()),
    { capture: true, signal: board.closed },
  );
  scrub.addEventListener("input", () => goTo(scrub.valueAsNumber, true));
  scrub.addEventListener("change", () => goTo(scrub.valueAsNumber));

  return {
    draw() {
      setAttributes(element, { "data-playing": playing ? "" : null });
      setAttributes(scrub, { max: asFloat(steps()) });
      if (scrub.valueAsNumber !== step()) scrub.value = String(step());
    },
    step: clicker ? (direction) => goTo(step() + direction) : undefined,
    actions: {
      run: { run: play },
      play: { run: () => (playing ? goTo(step()) : play()) },
      restart: { run: () => goTo(0) },
      back: { run: () => goTo(step() - 1) },
      forward: { run: () => goTo(step() + 1) },
    },
  };
}
