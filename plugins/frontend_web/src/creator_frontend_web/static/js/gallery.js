/** Formations by category, as radio buttons, with a search and a random pick. */

/** @import {Formation, Tiles} from "./lobby-types.js" */
import { searchFormations } from "./api.js";
import { counted, fillMenu, menu } from "./choices.js";
import { byId, html, input, onClick, say } from "./dom.js";
import { report } from "./request.js";
import { thumbnail } from "./shapes.js";

// With thousands installed, drawing them all would freeze the page.
const PAGE_SIZE = 150;
// These hold the shortest matches.
const FIRST_CATEGORIES = ["Shapes", "Symbols"];

/** @param {Formation} formation */
const categoryOf = ({ category }) => category || "Other";

export class Gallery {
  /** @type {Map<Formation, {radio: HTMLInputElement, length: HTMLElement, beaten: HTMLElement}>} */
  #drawn = new Map();
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();
  /** @type {Formation[]} Those that the search or the category leaves, in the order shown. */
  #found = [];
  #isSearch = false;
  #searching = Promise.resolve();
  #all;
  #tiles;
  #changed;

  /** @param {Formation[]} formations @param {Tiles} tiles @param {string} chosenId @param {() => void} changed */
  constructor(formations, tiles, chosenId, changed) {
    const present = new Set(formations.map(categoryOf));
    const categories = [...new Set([...FIRST_CATEGORIES.filter((name) => present.has(name)), ...present])];
    const place = (/** @type {Formation} */ formation) => categories.indexOf(categoryOf(formation));
    this.#all = [...formations].sort((a, b) => place(a) - place(b));
    this.#tiles = tiles;
    this.#changed = changed;
    this.chosen = formations.find(({ id }) => id === chosenId) ?? formations[0];

    // The search and the category undo each other, so that neither can hide what the other finds.
    fillMenu("category", [{ id: "", name: "All" }, ...categories.map((name) => ({ id: name, name }))], "");
    menu("category").addEventListener("change", () => {
      const category = menu("category").value;
      input("search").value = "";
      this.#list(this.#all.filter((each) => !category || categoryOf(each) === category));
    });
    input("search").addEventListener("input", () => {
      menu("category").value = "";
      this.#searching = this.#search(input("search").value).catch(report);
    });
    input("search").addEventListener("keydown", async (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      // Enter picks the first result; left alone, it would start a match on the earlier choice.
      event.preventDefault();
      await this.#searching;
      if (this.#isSearch) this.#choose(this.#found[0]);
    });
    onClick("random", async () => {
      await this.#searching;
      const others = (this.#found.length ? this.#found : formations).filter((each) => each !== this.chosen);
      this.#choose(others[Math.floor(Math.random() * others.length)]);
    });
    onClick("more", () => {
      const next = this.#found[this.#drawn.size];
      this.#drawMore();
      this.#drawn.get(next)?.radio.focus();
    });
    this.#list(this.#all);
  }

  /** The rules that a formation would be played under. @param {Formation} formation */
  rulesOf({ id }) {
    return this.#tiles.rules[this.#tiles.formations[id]];
  }

  /** Rewrites what the tiles say. They stay where they are. @param {Tiles} tiles */
  label(tiles) {
    this.#tiles = tiles;
    const beatenOn = new Map(Object.entries(tiles.beaten));
    for (const [formation, { length, beaten }] of this.#drawn) {
      const [rules, opponent] = [this.rulesOf(formation), beatenOn.get(formation.id)];
      length.dataset.verdict = rules.outlook.verdict;
      length.textContent = rules.length;
      beaten.hidden = !opponent;
      beaten.textContent = opponent ? `${opponent.name} beaten` : "";
    }
  }

  /** @param {string} query */
  async #search(query) {
    if (!query.trim()) return this.#list(this.#all);
    const { formations: ids } = await searchFormations(query);
    if (query !== input("search").value) return;
    const known = new Map(this.#all.map((each) => [each.id, each]));
    const found = ids.flatMap((id) => known.get(id) ?? []);
    this.#list(found, true);
  }

  /** @param {Formation | undefined} formation */
  #choose(formation) {
    if (!formation || formation === this.chosen) return;
    this.chosen = formation;
    for (const [each, { radio }] of this.#drawn) radio.checked = each === formation;
    this.#changed();
  }

  /** @param {Formation[]} found */
  #list(found, isSearch = false) {
    // A slow search may be answered after the keyboard has moved on to the tiles.
    const focused = [...this.#drawn].find(([, { radio }]) => radio === document.activeElement);
    this.#found = found;
    this.#isSearch = isSearch;
    this.#drawn.clear();
    this.#groups.clear();
    byId("gallery").replaceChildren();
    this.#drawMore();
    if (focused) ((this.#drawn.get(focused[0]) ?? this.#drawn.get(found[0]))?.radio ?? input("search")).focus();
  }

  #drawMore() {
    for (const formation of this.#found.slice(this.#drawn.size, this.#drawn.size + PAGE_SIZE)) this.#draw(formation);
    this.label(this.#tiles);
    const [shown, total] = [this.#drawn.size, this.#found.length];
    byId("more").hidden = shown === total;
    const count = `${shown < total ? `${shown} of ` : ""}${counted(total, "formation")}`;
    say("found", total ? count : "No formation has that name.");
  }

  /** @param {Formation} formation */
  #draw(formation) {
    const { id, title } = formation;
    const radio = /** @type {HTMLInputElement} */ (html("input", { type: "radio", name: "formation", value: id }));
    radio.checked = formation === this.chosen;
    radio.addEventListener("change", () => this.#choose(formation));
    // Enter submits the form, and Tab reaches a tile without choosing it.
    radio.addEventListener("keydown", ({ key }) => key === "Enter" && this.#choose(formation));
    const [length, beaten] = [html("span", { class: "length" }), html("span", { class: "beaten" })];
    const parts = [radio, thumbnail(formation), html("span", { class: "title" }, title), length, beaten];
    const group = this.#group(this.#isSearch ? "Found" : categoryOf(formation));
    group.append(html("label", { class: "choice tile", title }, ...parts));
    this.#drawn.set(formation, { radio, length, beaten });
  }

  /** @param {string} heading */
  #group(heading) {
    let tiles = this.#groups.get(heading);
    if (!tiles) {
      tiles = html("div", { class: "tiles" });
      byId("gallery").append(html("fieldset", {}, html("legend", { class: "label" }, heading), tiles));
      this.#groups.set(heading, tiles);
    }
    return tiles;
  }
}
