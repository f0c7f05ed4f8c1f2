/** Formations by category, as radio buttons named "formation". */

/** @import {Formation} from "./types.js" */
import { html } from "./dom.js";
import { thumbnail } from "./shapes.js";

/** @param {Formation} formation @param {boolean} checked */
function tile(formation, checked) {
  const radio = html("input", { type: "radio", name: "formation", value: formation.id });
  radio.toggleAttribute("checked", checked);
  const label = html("span", {}, formation.name);
  const verdict = html("span", { class: "verdict" });
  return html("label", { class: "choice tile", title: formation.name }, radio, thumbnail(formation), label, verdict);
}

/** @param {string} text */
const searchable = (text) => text.toLowerCase().replaceAll("_", " ").trim();

/** One character is in most names, so it finds only the formation so named. @param {Formation} formation @param {string} query */
function matches({ name, category }, query) {
  return query.length === 1 ? searchable(name) === query : searchable(`${category} ${name}`).includes(query);
}

/**
 * @param {HTMLElement} root
 * @param {Formation[]} formations
 * @param {string} chosenId
 * @returns {(query: string) => boolean} Filters the gallery and tells whether anything is left.
 */
export function mountGallery(root, formations, chosenId) {
  const groups = [...new Set(formations.map(({ category }) => category))].map((category) => {
    const entries = formations
      .filter((formation) => formation.category === category)
      .map((formation) => ({ formation, element: tile(formation, formation.id === chosenId) }));
    const tiles = html("div", { class: "tiles" }, ...entries.map(({ element }) => element));
    return { entries, section: html("fieldset", {}, html("legend", { class: "label" }, category || "Other"), tiles) };
  });
  root.replaceChildren(...groups.map(({ section }) => section));

  return (query) => {
    for (const { entries, section } of groups) {
      for (const { formation, element } of entries) element.hidden = !matches(formation, searchable(query));
      section.hidden = entries.every(({ element }) => element.hidden);
    }
    return groups.some(({ section }) => !section.hidden);
  };
}
