/** Formations by pack or category, as radio buttons, with a search and a random pick. */

/** @import {GalleryEntry, Tiles} from "api" */
import { searchFormations } from "./api.js";
import { fillMenu, menu } from "./choices.js";
import { byId, html, input, onClick, say } from "./dom.js";
import { report } from "./request.js";
import { thumbnail } from "./shapes.js";
import { figure, tr, trc, trn } from "./words.js";

// With thousands installed, drawing them all would freeze the page.
const PAGE_SIZE = 150;
// These hold the shortest matches.
const FIRST_CATEGORIES = ["Shapes", "Symbols"];

/** @param {GalleryEntry} formation */
const groupOf = ({ group }) => group || tr("Other");

/** The visitor's own come first, then the club's, and then packs. @param {GalleryEntry[]} formations */
function groupsOf(formations) {
  const club = formations.filter(({ id }) => id.startsWith("club-"));
  const packs = formations.filter(({ pack }) => pack);
  const first = FIRST_CATEGORIES.flatMap((name) => formations.filter(({ category }) => category === name));
  return [
    ...new Set([...formations.filter(({ own }) => own), ...club, ...packs, ...first, ...formations].map(groupOf)),
  ];
}

export class Gallery {
  /** @type {Map<GalleryEntry, {radio: HTMLInputElement, length: HTMLElement, beaten: HTMLElement}>} */
  #drawn = new Map();
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();
  /** @type {GalleryEntry[]} Those that the search or the category leaves, in the order shown. */
  #found = [];
  #isSearch = false;
  #searching = Promise.resolve();
  /** @type {GalleryEntry[]} */
  #all = [];
  #listed = "";
  #tiles;
  #changed;
  #packTools;

  /**
   * @param {GalleryEntry[]} formations @param {Tiles} tiles @param {string} chosenId @param {() => void} changed
   * @param {(group: string, formations: GalleryEntry[]) => Node | string} packTools
   */
  constructor(formations, tiles, chosenId, changed, packTools) {
    this.#tiles = tiles;
    this.#changed = changed;
    this.#packTools = packTools;
    this.chosen = formations[0];

    // The search and the category undo each other, so that neither can hide what the other finds.
    menu("category").addEventListener("change", () => {
      input("search").value = "";
      this.#listCategory();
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
      const others = (this.#found.length ? this.#found : this.#all).filter((each) => each !== this.chosen);
      this.#choose(others[Math.floor(Math.random() * others.length)]);
    });
    onClick("more", () => {
      const next = this.#found[this.#drawn.size];
      this.#drawMore();
      this.#drawn.get(next)?.radio.focus();
    });
    this.update(formations, tiles, chosenId);
  }

  /** Draws again only if the formations differ. @param {GalleryEntry[]} formations @param {Tiles} tiles @param {string} chosenId */
  update(formations, tiles, chosenId) {
    // One may have been deleted between the two replies.
    const present = formations.filter(({ id }) => Object.hasOwn(tiles.formations, id));
    const listed = JSON.stringify(present);
    if (listed === this.#listed) return this.#label(tiles);
    const groups = groupsOf(present);
    const place = (/** @type {GalleryEntry} */ formation) => groups.indexOf(groupOf(formation));
    this.#all = present.sort((a, b) => place(a) - place(b));
    this.#listed = listed;
    this.#tiles = tiles;
    this.chosen = this.#all.find(({ id }) => id === chosenId) ?? this.#all[0];
    const category = groups.includes(menu("category").value) ? menu("category").value : "";
    fillMenu(
      "category",
      [{ id: "", name: trc("group of formations", "All") }, ...groups.map((name) => ({ id: name, name }))],
      category,
    );
    this.#listCategory();
    if (input("search").value) this.#searching = this.#search(input("search").value).catch(report);
  }

  /** Chooses a formation, and takes away any search or category that would hide it. @param {string} id */
  reveal(id) {
    input("search").value = "";
    menu("category").value = "";
    this.#choose(this.#all.find((each) => each.id === id));
    this.#listCategory();
    this.#drawn.get(this.chosen)?.radio.focus();
  }

  /** Shows a formation as the chosen one, and tells nobody. @param {string} id */
  mark(id) {
    this.chosen = this.#all.find((each) => each.id === id) ?? this.chosen;
    for (const [each, { radio }] of this.#drawn) radio.checked = each === this.chosen;
  }

  #listCategory() {
    const category = menu("category").value;
    this.#list(this.#all.filter((each) => !category || groupOf(each) === category));
  }

  /** The rules that a formation would be played under. @param {GalleryEntry} formation */
  rulesOf({ id }) {
    return this.#tiles.rules[this.#tiles.formations[id]];
  }

  /** Rewrites what the tiles say. They stay where they are. @param {Tiles} tiles */
  #label(tiles) {
    this.#tiles = tiles;
    const beatenOn = new Map(Object.entries(tiles.beaten));
    for (const [formation, { length, beaten }] of this.#drawn) {
      const [rules, opponent] = [this.rulesOf(formation), beatenOn.get(formation.id)];
      length.dataset.verdict = rules.outlook.verdict;
      length.textContent = rules.length;
      beaten.hidden = !opponent;
      beaten.textContent = opponent ? tr("{opponent} beaten", { opponent: opponent.name }) : "";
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

  /** @param {GalleryEntry | undefined} formation */
  #choose(formation) {
    if (!formation || formation === this.chosen) return;
    this.mark(formation.id);
    this.#changed();
  }

  /** @param {GalleryEntry[]} found */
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
    this.#label(this.#tiles);
    const [shown, total] = [this.#drawn.size, this.#found.length];
    byId("more").hidden = shown === total;
    const count =
      shown < total
        ? trn("{shown} of {count} formation", "{shown} of {count} formations", total, { shown: figure(shown) })
        : trn("{count} formation", "{count} formations", total);
    say("found", total ? count : tr("No formation has that name."));
  }

  /** @param {GalleryEntry} formation */
  #draw(formation) {
    const { id, title, maker } = formation;
    const radio = /** @type {HTMLInputElement} */ (html("input", { type: "radio", name: "formation", value: id }));
    radio.checked = formation === this.chosen;
    radio.addEventListener("change", () => this.#choose(formation));
    // Enter submits the form, and Tab reaches a tile without choosing it.
    radio.addEventListener("keydown", ({ key }) => key === "Enter" && this.#choose(formation));
    const [length, beaten] = [html("span", { class: "length" }), html("span", { class: "beaten" })];
    const by = maker && html("span", { class: "maker" }, tr("by {maker}", { maker }));
    const parts = [radio, thumbnail(formation), html("span", { class: "title" }, title), by, length, beaten];
    const group = this.#group(this.#isSearch ? trc("group of formations", "Found") : groupOf(formation));
    group.append(html("label", { class: "choice tile", title }, ...parts));
    this.#drawn.set(formation, { radio, length, beaten });
  }

  /** @param {string} heading */
  #group(heading) {
    let tiles = this.#groups.get(heading);
    if (!tiles) {
      tiles = html("div", { class: "tiles" });
      const tools = this.#isSearch ? "" : this.#packTools(heading, this.#all);
      byId("gallery").append(html("fieldset", {}, html("legend", { class: "label" }, heading), tools, tiles));
      this.#groups.set(heading, tiles);
    }
    return tiles;
  }
}
