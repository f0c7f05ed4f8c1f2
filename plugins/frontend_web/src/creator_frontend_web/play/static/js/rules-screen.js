/** The rulebook. Its rules are the engine's own words and those of each installed variant. */

import { fetchCatalogue, fetchPlayer } from "./api.js";
/** @import {Catalogue, Player} from "api" */
/** @import {Picture} from "./rule-pictures.js" */
import { startOnSubmit } from "./choices.js";
import { diagram } from "./diagram.js";
import { byId, html, say } from "./dom.js";
import { introduction, opponentNamed } from "./opponent-menu.js";
import { load } from "./request.js";
import { bothTargets, CAPTURE, MOVE, midGame, START, victory } from "./rule-pictures.js";
import { matchFrom } from "./saved-choices.js";
import { tr } from "./words.js";

/** @typedef {{id: string, title: string, lead?: string, text: (string | Node)[], picture?: Picture | null}} Chapter */

/** The base rules come as one paragraph for each of these. @param {Catalogue} catalogue @returns {Chapter[]} */
function basics({ variants }) {
  const rules = variants.find(({ base_rules }) => base_rules.length)?.base_rules ?? variants[0].rules;
  const example = variants.find((variant) => variant.example)?.example;
  // The prefix leaves the plain anchors to the variants.
  return [
    { id: "book:start", title: tr("The start"), text: rules.slice(0, 1), picture: START },
    {
      id: "book:targets",
      title: tr("The two targets"),
      text: rules.slice(1, 2),
      picture: example && bothTargets(example),
    },
    { id: "book:move", title: tr("A move"), text: rules.slice(2, 3), picture: MOVE },
    { id: "book:capture", title: tr("A capture"), text: rules.slice(3, 4), picture: CAPTURE },
    { id: "book:winning", title: tr("Winning"), text: rules.slice(4), picture: example && victory(example) },
  ];
}

/** @param {Catalogue} catalogue @returns {Chapter[]} */
function variations({ variants }) {
  const amending = variants.filter(({ base_rules }) => base_rules.length);
  return amending.map(({ id, name, summary, rules, example }) => ({
    id,
    title: name,
    lead: summary,
    text: [...rules, html("a", { href: "#book:basics" }, tr("Everything else is as in the basics."))],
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
    element.append(html("figure", {}, diagram(picture.scene, tr("The board: {chapter}", { chapter: title })), caption));
  }
  return element;
}

/** @param {string} id @param {string} title @param {Chapter[]} chapters */
function addPart(id, title, chapters) {
  if (!chapters.length) return;
  byId("book:chapters").append(html("h2", { id, class: "part" }, title), ...chapters.map(section));
  byId("book:contents").append(...chapters.map(({ id, title }) => html("a", { href: `#${id}` }, title)));
}

/** @param {Catalogue} catalogue @param {Player} player */
function offerMatch(catalogue, { choices, lessons }) {
  const formation = catalogue.formations.find(({ id }) => id === choices.formation);
  say("book:match", `${formation?.title}\n${introduction(opponentNamed(catalogue, choices.opponent))}`);
  startOnSubmit(byId("book:play"), async () => matchFrom(choices));
  byId("book:learn").hidden = !lessons.length;
  byId("book:play").hidden = false;
}

/** @param {Catalogue} catalogue */
function mount(catalogue) {
  addPart("book:basics", tr("The basics"), basics(catalogue));
  addPart("book:variants", tr("Variants"), variations(catalogue));
  // Classic has no chapter, since the basics are its rules.
  const plain = catalogue.variants.filter(({ base_rules }) => !base_rules.length);
  byId("book:basics").prepend(...plain.map(({ id }) => html("span", { id })));
  // Apart, so that the rules can be read while the database cannot.
  load(fetchPlayer, (player) => offerMatch(catalogue, player));
  // The browser looked for the anchor before the chapters were there.
  if (location.hash) location.replace(location.hash);
}

byId("book:print").addEventListener("click", () => print());
load(fetchCatalogue, mount);
