/** The form that generates samples around a known line. Its values go into the link with the samples. */
import { find, findAll, setText } from "../../shell/dom.js";
import { settingText } from "../../shell/link.js";
import { datasetOf, fromJson, Requests, reasonFor } from "./request.js";

export class Generator {
  /** @param {HTMLFormElement} form @param {import("../../shell/lab.js").Lab} lab @param {() => void} onSubmitted */
  constructor(form, lab, onSubmitted) {
    this.form = form;
    this.lab = lab;
    this.onSubmitted = onSubmitted;
    this.requests = new Requests(find(form, ".progress"), lab, "data/generate", "data.working");
    /** @type {HTMLInputElement[]} */
    this.inputs = findAll(form, "input");
    for (const input of this.inputs) {
      const name = input.dataset.for ?? "";
      input.value = settingText(lab.setting(name), lab.settings[name]);
    }
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#draw();
    });
  }

  drawAgain() {
    /** @type {HTMLInputElement} */
    const seed = find(this.form, "[name=seed]");
    seed.value = String(/^\d{1,8}$/.test(seed.value) ? Number(seed.value) + 1 : 1);
    return this.#draw();
  }

  async #draw() {
    const { lab, inputs } = this;
    const problem = find(this.form, ".problem");
    try {
      const given = Object.fromEntries(inputs.map(({ name, value }) => [name, value]));
      const { values, parameters } = fromJson(await this.requests.send(given));
      const texts = Object.fromEntries(inputs.map(({ name, dataset }) => [dataset.for, parameters[name]]));
      setText(problem, "");
      lab.samples.load(datasetOf(values, ["", ""]));
      lab.set({ ...lab.parseSettings(texts), truth: true });
      this.onSubmitted();
    } catch (error) {
      setText(problem, reasonFor(error));
    }
  }
}
