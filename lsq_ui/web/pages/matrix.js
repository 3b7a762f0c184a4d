/** The matrix page. Python works out every number; this module asks, places the answers and keeps them in view. */
import { find, findAll, setText, setVisible, slotFiller } from "../shell/dom.js";
import { Answer } from "./matrix/answer.js";
import { descentPart } from "./matrix/descent.js";
import { editor } from "./matrix/editor.js";
import { picturePart } from "./matrix/picture.js";
import { lightFirstEntry, listenToPointing } from "./matrix/pointing.js";
import { sheetFitter } from "./matrix/sheets.js";
import { Table } from "./matrix/table.js";

/** A clicker takes this many descent steps before it moves on. */
const STEPS_BY_HAND = 2;

/** @type {import("../shell/types.js").Mount} */
export function mount(root, lab, closed) {
  const table = new Table(lab);
  const work = find(root, ".work");
  const cells = editor(find(root, ".editor"), lab, table);
  const solved = new Answer(root, lab, "solve");
  const descent = descentPart(root, lab, table);
  const picture = picturePart(find(root, '[data-part="picture"]'), lab, table);
  const fitSheet = sheetFitter(work, closed);
  const fill = slotFiller(find(root, '[data-part="test"]'));
  const fifthStages = lab.setting("fifth").choices;
  listenToPointing(work);
  solved.remember(table.opening, "offered", lab.values.opening);

  /** The setting that the clicker moves within the current part, and the values it takes. */
  function reveals() {
    const { part, iterate } = lab.settings;
    if (part === "stack") return { name: "ones", values: [false, true] };
    if (part === "test" && table.fifth) return { name: "fifth", values: fifthStages };
    if (part === "descend" && iterate <= STEPS_BY_HAND)
      return { name: "iterate", values: [...Array(STEPS_BY_HAND + 1).keys()] };
    return null;
  }

  /** @param {{name: string, values: unknown[]} | null} scale @param {number} direction */
  function move(scale, direction) {
    const next = scale?.values[scale.values.indexOf(lab.settings[scale.name]) + direction];
    if (scale && next !== undefined) lab.set({ [scale.name]: next });
    return next !== undefined;
  }

  return {
    update(live) {
      const { data } = table;
      const { part, ones, slope_at: slopeAt, fifth } = lab.settings;
      const empty = !data.y.length;
      const descending = part === "descend" && !empty;
      descent.update(descending, live);
      if (live) return;
      cells.update();
      if (!empty) solved.want(data, table.fifth);
      const answer = descending ? descent.answer : solved;
      const waiting = answer.value ? "" : lab.text("matrix.waiting");
      const obstacle = empty ? lab.text("matrix.empty") : answer.refusal || waiting;
      setText(find(root, ".obstacle"), obstacle);
      work.toggleAttribute("data-blocked", Boolean(obstacle));
      setVisible(find(root, ".answer"), !empty && solved.value);
      root.ariaBusy = String(solved.pending || answer.pending);
      setVisible(find(root, '[data-action="fifth"]'), table.fifth);
      fill({ fifthAction: lab.text(`matrix.test.after_${fifth}`) });
      picture.update(solved.value?.figures ?? {});
      const sheet = root.querySelector(".part:not([hidden]) .sheet");
      if (sheet instanceof HTMLElement) lightFirstEntry(sheet);
      fitSheet([part, ones, slopeAt, fifth, obstacle, answer.value]);
    },

    draw: descent.draw,

    step: (direction) =>
      move(reveals(), direction) || move({ name: "part", values: lab.setting("part").choices }, direction),

    actions: {
      ...cells.actions,
      ...descent.actions,
      ...picture.actions,
      fifth: () => move({ name: "fifth", values: [...fifthStages, fifthStages[0]] }, 1),
    },

    summary: () =>
      findAll(root, ".answer :is(h2, dt, dd), .verdict, .findings > :is(h3, div), .moral p")
        .filter((element) => !element.closest("[hidden]"))
        .map((element) => element.textContent)
        .join(" "),
  };
}
