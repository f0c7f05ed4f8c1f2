/** A course's exercises in their order, with a tick for each that is solved. */

/** @import {Lesson as Entry} from "api" */
import { byId, html } from "./dom.js";
import { addressOf } from "./exercise-screen.js";
import { tr } from "./words.js";

export class Contents {
  #drawn = "";

  /** @param {Entry[]} entries */
  constructor(entries) {
    this.entries = entries;
  }

  /** The one in the address, or else the first that is not solved. */
  wanted() {
    const { entries } = this;
    const named = entries.find(({ id }) => addressOf(id) === location.hash);
    return (named ?? entries.find(({ solved }) => !solved) ?? entries[0]).id;
  }

  /** The address of the one after this, if there is one. @param {string} key */
  after(key) {
    const next = this.entries[this.entries.findIndex(({ id }) => id === key) + 1];
    return next ? addressOf(next.id) : null;
  }

  /** Draws the list, and gives the exercise's title. @param {string} key @param {boolean} solved */
  draw(key, solved) {
    const { entries } = this;
    const place = entries.findIndex(({ id }) => id === key);
    entries[place].solved ||= solved;
    const state = `${key} ${entries[place].solved}`;
    if (state !== this.#drawn) byId("lessons").replaceChildren(...entries.map((each, at) => item(each, at, place)));
    this.#drawn = state;
    return `${place + 1}/${entries.length} · ${entries[place].name}`;
  }
}

/** @param {Entry} entry @param {number} place @param {number} current */
function item({ id, name, solved }, place, current) {
  const step = solved
    ? html("span", { class: "step solved", role: "img", "aria-label": tr("Solved.") }, "✓")
    : html("span", { class: "step" }, String(place + 1));
  const link = html("a", { href: addressOf(id) }, step, name);
  if (place === current) link.setAttribute("aria-current", "step");
  return html("li", {}, link);
}
