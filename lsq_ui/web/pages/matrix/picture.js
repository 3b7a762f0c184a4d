/** Shows whichever of Python's two plotly figures the data allow, in the theme's colours. */
import { PlotlyScene } from "../../draw/plotly.js";
import { colour } from "../../draw/svg.js";
import { find, findAll, setVisible } from "../../shell/dom.js";

/** @typedef {import("../../draw/plotly.js").Figure} Figure */

/** @type {(figure: Figure) => Figure} */
const themed = (figure) =>
  JSON.parse(JSON.stringify(figure), (key, value) => {
    if (key === "color") return colour(value);
    if (key === "colorscale") return value.map((/** @type {[number, string]} */ [at, name]) => [at, colour(name)]);
    return value;
  });

/** @param {HTMLElement} root @param {import("../../shell/lab.js").Lab} lab @param {import("./table.js").Table} table */
export function picturePart(root, lab, table) {
  const scenes = findAll(root, ".scene").map((element) => {
    const name = element.dataset.scene ?? "";
    return { name, element, scene: new PlotlyScene(element, lab, `matrix ${name}`) };
  });

  return {
    /** @param {Record<string, Figure>} figures */
    update(figures) {
      const drawable = Object.keys(figures);
      const chosen = lab.settings.picture in figures ? lab.settings.picture : drawable[0];
      for (const { name, element, scene } of scenes) {
        setVisible(element, name === chosen);
        scene.show(name === chosen ? () => themed(figures[name]) : null);
      }
      for (const caption of findAll(root, "[data-caption]")) setVisible(caption, caption.dataset.caption === chosen);
      setVisible(find(root, ".segmented"), drawable.length > 1);
      setVisible(find(root, ".offers"), !chosen);
    },

    actions: {
      /** @param {HTMLElement} button */
      "draw-example": ({ dataset }) => table.open(dataset.source ?? ""),
    },
  };
}
