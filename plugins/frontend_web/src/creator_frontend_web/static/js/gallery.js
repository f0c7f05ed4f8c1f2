/** Formations by category, as radio buttons, with a search and a random pick. */

/** @import {Formation} from "./lobby-types.js" */
import { counted, fillMenu, menu } from "./choices.js";
import { byId, html, say } from "./dom.js";
import { RARELY_ENDS } from "./outlook.js";
import { thumbnail } from "./shapes.js";

// With thousands installed, drawing them all would freeze the page.
const PAGE_SIZE = 150;

/** @param {Formation} formation */
const categoryOf = ({ category }) => category || "Other";

/** @param {string} text */
const searchable = (text) => text.toLowerCase().replaceAll("_", " ").trim();

/** One character is in most names, so it finds only the formation so named. @param {Formation} formation @param {string} query */
function matches({ name, category }, query) {
  return query.length === 1 ? searchable(name) === query : searchable(`${category} ${name}`).includes(query);
}

export class Gallery {
  /** @type {Map<Formation, {radio: HTMLInputElement, verdict: HTMLElement}>} */
  #tiles = new Map();
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();
  /** @type {(formation: Formation) => string} */
  #verdictOf = () => "";
  /** @type {Formation[]} */
  #matching = [];
  /** @type {Formation[]} Those that match, in the order shown. */
  #found = [];

  /** @param {Formation[]} formations @param {string} chosenId @param {() => void} changed */
  constructor(formations, chosenId, changed) {
    this.chosen = formations.find(({ id }) => id === chosenId) ?? formations[0];
    this.changed = changed;
    const search = /** @type {HTMLInputElement} */ (byId("search"));
    const categories = [...new Set(formations.map(categoryOf))].map((name) => ({ id: name, name }));
    fillMenu("category", [{ id: "", name: "All" }, ...categories], "");

    const filter = () => {
      const [query, category] = [searchable(search.value), menu("category").value];
      this.#matching = formations.filter(
        (each) => matches(each, query) && (!category || categoryOf(each) === category),
      );
      this.#list(this.#ordered());
    };
    search.addEventListener("input", filter);
    menu("category").addEventListener("change", filter);
    search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      // Enter picks the first result; left alone, it would start a match on the earlier choice.
      event.preventDefault();
      this.#choose(this.#found[0]);
    });
    byId("random").addEventListener("click", () => {
      const others = (this.#found.length ? this.#found : formations).filter((each) => each !== this.chosen);
      this.#choose(others[Math.floor(Math.random() * others.length)]);
    });
    byId("more").addEventListener("click", () => {
      const next = this.#found[this.#tiles.size];
      this.#drawMore();
      this.#tiles.get(next)?.radio.focus();
    });
    filter();
  }

  /** @param {(formation: Formation) => string} verdictOf */
  label(verdictOf) {
    this.#verdictOf = verdictOf;
    const ordered = this.#ordered();
    if (ordered.every((each, place) => each === this.#found[place])) {
      this.#writeVerdicts();
      return;
    }
    const focused = [...this.#tiles].find(([, { radio }]) => radio === document.activeElement);
    this.#list(ordered, Math.max(this.#tiles.size, PAGE_SIZE));
    if (focused) this.#tiles.get(focused[0])?.radio.focus();
  }

  /** Those that end come first, and bring their categories with them. */
  #ordered() {
    const rank = (/** @type {Formation} */ formation) => Number(this.#verdictOf(formation) === RARELY_ENDS);
    return [...this.#matching].sort((a, b) => rank(a) - rank(b));
  }

  #writeVerdicts() {
    for (const [formation, { verdict }] of this.#tiles) {
      verdict.dataset.verdict = this.#verdictOf(formation);
      verdict.textContent = verdict.dataset.verdict;
    }
  }

  /** @param {Formation | undefined} formation */
  #choose(formation) {
    if (!formation) return;
    this.chosen = formation;
    for (const [each, { radio }] of this.#tiles) radio.checked = each === formation;
    this.changed();
  }

  /** @param {Formation[]} found */
  #list(found, count = PAGE_SIZE) {
    this.#found = found;
    this.#tiles.clear();
    this.#groups.clear();
    byId("gallery").replaceChildren();
    this.#drawMore(count);
  }

  #drawMore(more = PAGE_SIZE) {
    for (const formation of this.#found.slice(this.#tiles.size, this.#tiles.size + more)) this.#draw(formation);
    this.#writeVerdicts();
    const [shown, total] = [this.#tiles.size, this.#found.length];
    byId("more").hidden = shown === total;
    const count = `${shown < total ? `${shown} of ` : ""}${counted(total, "formation")}`;
    say("found", total ? count : "No formation has that name.");
  }

  /** @param {Formation} formation */
  #draw(formation) {
    const { id, name } = formation;
    const radio = /** @type {HTMLInputElement} */ (html("input", { type: "radio", name: "formation", value: id }));
    radio.checked = formation === this.chosen;
    radio.addEventListener("change", () => this.#choose(formation));
    const verdict = html("span", { class: "verdict" });
    const parts = [radio, thumbnail(formation), html("span", {}, name), verdict];
    this.#group(categoryOf(formation)).append(html("label", { class: "choice tile", title: name }, ...parts));
    this.#tiles.set(formation, { radio, verdict });
  }

  /** @param {string} category */
  #group(category) {
    let tiles = this.#groups.get(category);
    if (!tiles) {
      tiles = html("div", { class: "tiles" });
      byId("gallery").append(html("fieldset", {}, html("legend", { class: "label" }, category), tiles));
      this.#groups.set(category, tiles);
    }
    return tiles;
  }
}
