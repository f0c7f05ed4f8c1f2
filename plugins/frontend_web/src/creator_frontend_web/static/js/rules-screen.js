/** The rulebook. Its rules are the engine's own words and those of each installed variant. */

import { fetchCatalogue } from "./api.js";
/** @import {Catalogue} from "./lobby-types.js" */
/** @import {Picture} from "./rule-pictures.js" */
import { diagram } from "./diagram.js";
import { byId, html } from "./dom.js";
import { load } from "./request.js";
import { bothTargets, CAPTURE, MOVE, midGame, START, victory } from "./rule-pictures.js";

/** @typedef {{id: string, title: string, lead?: string, text: string[], picture?: Picture | null}} Chapter */

/** The base rules come as one paragraph for each of these. @param {Catalogue} catalogue @returns {Chapter[]} */
function basics({ variants }) {
  const rules = variants.find(({ base_rules }) => base_rules.length)?.base_rules ?? variants[0].rules;
  const example = variants.find((variant) => variant.example)?.example;
  // The prefix leaves the plain anchors to the variants.
  return [
    { id: "book:start", title: "The start", text: rules.slice(0, 1), picture: START },
    { id: "book:targets", title: "The two targets", text: rules.slice(1, 2), picture: example && bothTargets(example) },
    { id: "book:move", title: "A move", text: rules.slice(2, 3), picture: MOVE },
    { id: "book:capture", title: "A capture", text: rules.slice(3, 4), picture: CAPTURE },
    { id: "book:winning", title: "Winning", text: rules.slice(4), picture: example && victory(example) },
  ];
}

/** @param {Catalogue} catalogue @returns {Chapter[]} */
function variations({ variants }) {
  return variants.map(({ id, name, summary, rules, base_rules, example }) => ({
    id,
    title: name,
    lead: summary,
    text: base_rules.length ? [...rules, "Everything else is as in the basics."] : ["Play as in the basics."],
    picture: example && midGame(example),
  }));
}

/** @param {Chapter} chapter */
function section({ id, title, lead, text, picture }) {
  const words = html("div", {}, html("h3", {}, title));
  if (lead) words.append(html("p", { class: "lead" }, lead));
  words.append(...text.map((paragraph) => html("p", {}, paragraph)));
  const element = html("section", { id, class: "card chapter" }, words);
  if (picture) {
    const caption = html("figcaption", { class: "hint" }, picture.caption);
    element.append(html("figure", {}, diagram(picture.scene, `The board: ${title}`), caption));
  }
  return element;
}

/** @param {Catalogue} catalogue */
function mount(catalogue) {
  for (const [part, chapters] of Object.entries({ "The basics": basics(catalogue), Variants: variations(catalogue) })) {
    byId("book:chapters").append(html("h2", { class: "part" }, part), ...chapters.map(section));
    byId("book:contents").append(...chapters.map(({ id, title }) => html("a", { href: `#${id}` }, title)));
  }
  // The browser looked for the anchor before the chapters were there.
  if (location.hash) location.replace(location.hash);
}

byId("book:print").addEventListener("click", () => print());
load(fetchCatalogue, mount);
