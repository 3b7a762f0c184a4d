/**
 * The Streamlit component. Its code runs from a blob: address, so it finds the lab by an absolute one.
 * @param {import("./streamlit.js").Component} component
 */
export default async function (component) {
  const [opened] = performance.getEntriesByType("navigation");
  const started = document.querySelector("link#lab-styles")?.getAttribute("data-folder");
  const folder = started ?? new URL(`lab/${component.data.version}/`, opened.name).href;
  const { hear } = await import(`${folder}hosts/served.js`);
  hear(component);
}
