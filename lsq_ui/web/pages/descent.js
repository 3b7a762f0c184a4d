/** The descent page: stepping and playing. Each view of the run is in descent/. */
import { reducedMotion } from "../draw/animate.js";
import { DataPlot } from "../draw/data-plot.js";
import { unscaledLine } from "../generated/fit.js";
import { show } from "../model/format.js";
import { fromFloat } from "../model/ratio.js";
import { find, setAttributes, setVisible } from "../shell/dom.js";
import { lossCurve } from "./descent/curve.js";
import { descentMap } from "./descent/map.js";
import { descentNumbers } from "./descent/numbers.js";
import { rateControl } from "./descent/rate-control.js";
import { iterateAt, runsOf } from "./descent/run.js";
import { lossSurface } from "./descent/surface.js";

/** Play starts slowly enough to follow and gathers speed, so that any run takes about this long. */
const PLAY_SECONDS = 12;
const FIRST_STEPS_PER_SECOND = 2;
/** The lecture's runs wait this long, so that the surface, which is drawn only at rest, shows the new path. */
const LEAD_IN_MS = 700;

/** @type {import("../shell/types.js").Mount} */
export function mount(root, lab, closed) {
  const { samples } = lab;
  const showNumbers = descentNumbers(find(root, ".console"), lab);
  const showRate = rateControl(find(root, ".rate"), lab);
  const pictures = [
    descentMap(find(root, '[data-plot="plane"]'), lab),
    lossCurve(find(root, '[data-plot="curve"]'), lab),
    lossSurface(find(root, ".surface"), lab),
  ];
  /** @type {HTMLInputElement} */
  const scrub = find(root, ".scrub");
  // A rate that the lab chose must not change under the hand that is changing the data.
  const plot = new DataPlot(find(root, ".data-plot"), lab, {
    onGrab: () => runs && !lab.settings.rate && lab.set({ rate: fromFloat(runs.main.rate) }),
  });

  /** @type {import("./descent/run.js").Runs | null} */
  let runs = null;
  /** @type {import("./descent/run.js").Runs | null} */
  let drawn = null;
  /** @type {unknown[]} */
  let inputs = [];
  /** @type {{position: number, time: number, frame: number} | null} */
  let playing = null;
  let summary = "";

  const lastStep = () => (runs ? runs.main.path.length - 1 : 0);
  const step = () => Math.min(lab.settings.step, lastStep());
  const arrived = () =>
    [runs?.main, runs?.rival].every((run) => !run || run.statusAt(iterateAt(run, step())) === "converged");

  function stopPlaying() {
    if (playing) cancelAnimationFrame(playing.frame);
    playing = null;
  }

  /** @param {number} to */
  function goTo(to) {
    const [from, wasPlaying] = [step(), playing];
    stopPlaying();
    lab.set({ step: Math.min(lastStep(), Math.max(0, to)) });
    return step() !== from || Boolean(wasPlaying);
  }

  /** @param {number} time */
  function advance(time) {
    if (!playing) return;
    const growth = Math.log(lab.settings.steps + 1) / PLAY_SECONDS;
    const seconds = Math.min(0.1, Math.max(0, time - playing.time) / 1000);
    const position = Math.min(
      lastStep(),
      playing.position + seconds * (FIRST_STEPS_PER_SECOND + growth * playing.position),
    );
    playing = { position, time: Math.max(time, playing.time), frame: requestAnimationFrame(advance) };
    if (time < playing.time) return;
    if (Math.floor(position) !== lab.settings.step) lab.set({ step: Math.floor(position) }, { live: true });
    if (step() === lastStep() || arrived()) goTo(step());
    lab.drawNow();
  }

  function play(delay = 0) {
    stopPlaying();
    const position = step() === lastStep() || arrived() ? 0 : step();
    playing = { position, time: performance.now() + delay, frame: requestAnimationFrame(advance) };
    lab.set({ step: position, ahead: true });
  }

  closed.addEventListener("abort", stopPlaying);
  scrub.addEventListener("input", () => {
    stopPlaying();
    lab.set({ step: Number(scrub.value) }, { live: true });
  });
  scrub.addEventListener("change", () => goTo(Number(scrub.value)));
  const [pausedLabel, playingLabel] = [find(root, ".paused"), find(root, ".playing")];

  return {
    update() {
      const { settings } = lab;
      const now = [
        samples.sums,
        ...["rate", "rate2", "pace", "race", "loss", "scaling", "w0", "b0", "steps"].map((name) => settings[name]),
      ];
      if (now.some((input, i) => input !== inputs[i])) runs = runsOf(lab);
      inputs = now;
      if (!runs?.main.path.length) runs = null;
      // Someone else, such as the lecture, has moved the step.
      if (playing && settings.step !== Math.floor(playing.position)) stopPlaying();
      summary = showNumbers(runs, step());
    },

    draw(live) {
      const position = playing && !reducedMotion() ? playing.position : step();
      if (runs && !((live || playing) && runs === drawn)) showRate(runs, live);
      // Another problem needs other axes, even in the middle of a run.
      const moving = live || (runs === drawn && playing !== null && playing.time <= performance.now());
      drawn = runs;
      setAttributes(scrub, { max: lab.settings.steps });
      if (scrub.valueAsNumber !== step()) scrub.value = String(step());
      setVisible(pausedLabel, !playing);
      setVisible(playingLabel, playing);
      for (const picture of pictures) picture(runs, position, moving);
      if (!runs) return plot.draw();

      const { main, rival, shift, unit } = runs;
      /** @param {{w: number, b: number}} at */
      const onData = ({ w, b }) => unscaledLine(fromFloat(w), fromFloat(b), shift, unit);
      const current = onData(iterateAt(main, position));
      const label = rival ? "" : lab.text(main.bowl.spread ? "descent.closed_form" : "descent.nearest");
      /** @type {import("../draw/data-plot.js").DrawnLine[]} */
      const lines = [{ ...onData(main.target), kind: "ghost", label }];
      if (rival) lines.push({ ...onData(iterateAt(rival, position)), kind: "rival", label: `η = ${show(rival.rate)}` });
      lines.push({ ...current, kind: "mine", label: rival ? `η = ${show(main.rate)}` : "" });
      plot.draw({ lines, residuals: current });
    },

    step: (direction) => goTo(step() + direction),

    actions: {
      run: () => play(LEAD_IN_MS),
      play: () => (playing ? goTo(step()) : play()),
      restart: () => goTo(0),
      back: () => goTo(step() - 1),
      forward: () => goTo(step() + 1),
      "best-rate": () => runs && lab.set({ rate: fromFloat(runs.main.limits.bestRate) }),
      "bound-rate": () => runs && lab.set({ rate: fromFloat(runs.main.limits.maxRate) }),
    },

    summary: () => summary,
  };
}
