/** Formations by category, as radio buttons named "formation". */

/** @import {Formation} from "./types.js" */
import { html } from "./dom.js";
import { thumbnail } from "./shapes.js";

// With thousands installed, drawing them all would freeze the page.
const PAGE_SIZE = 150;

/** @param {string} category */
const group = (category) =>
  html("fieldset", {}, html("legend", { class: "label" }, category || "Other"), html("div", { class: "tiles" }));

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
  /** @type {Map<Formation, HTMLElement>} */
  const drawn = new Map();
  /** @type {Map<string, HTMLElement>} */
  const sections = new Map();
  const more = html("button", { class: "button", type: "button" });
  let found = formations;
  let limit = PAGE_SIZE;

  /** @param {Formation} formation */
  function draw(formation) {
    const { category } = formation;
    const section = sections.get(category) ?? group(category);
    if (!sections.has(category)) more.before(section);
    sections.set(category, section);
    const element = tile(formation, formation.id === chosenId);
    section.lastElementChild?.append(element);
    drawn.set(formation, element);
  }

  // Tiles are hidden and never removed, since the chosen one is part of the form.
  function show() {
    const visible = new Set(found.slice(0, limit));
    for (const formation of visible) if (!drawn.has(formation)) draw(formation);
    for (const [formation, element] of drawn) element.hidden = !visible.has(formation);
    for (const section of sections.values()) section.hidden = !section.querySelector(".tile:not([hidden])");
    more.hidden = found.length <= limit;
    more.textContent = `Show more (${found.length - visible.size} left)`;
    root.dispatchEvent(new Event("tilesdrawn", { bubbles: true }));
  }

  root.replaceChildren(more);
  more.addEventListener("click", () => {
    limit += PAGE_SIZE;
    show();
  });
  show();
  const chosen = formations.find(({ id }) => id === chosenId);
  if (chosen && !drawn.has(chosen)) draw(chosen);

  return (query) => {
    found = formations.filter((formation) => matches(formation, searchable(query)));
    limit = PAGE_SIZE;
    show();
    return found.length > 0;
  };
}
