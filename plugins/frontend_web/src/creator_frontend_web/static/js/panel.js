/** Everything beside the board: the two sides, the turn and the rules. */

/** @import {Match, Team, Variant} from "./types.js" */
import { drawDie } from "./die.js";
import { byId, html, say } from "./dom.js";
import { progressMap } from "./shapes.js";
import { TEAMS } from "./types.js";

/** @param {Match} match @param {Team} team */
function drawSide(match, team) {
  const side = match.sides[team];
  const isOnlyMine = side.yours && !TEAMS.every((each) => match.sides[each].yours);
  const heading = html("h2", {}, html("span", { class: "emblem" }), html("span", { class: "name" }, side.name));
  if (isOnlyMine) heading.append(html("span", { class: "hint" }, "you"));
  const score = html("p", { class: "score" }, html("strong", {}, String(side.score)), ` of ${side.needed}`);
  const counters = html(
    "p",
    { class: "hint counters" },
    html("span", { title: "How often a pawn of this side was captured" }, `Lost ${side.captures_suffered}`),
    html("span", { title: "Pawns waiting for an empty home square" }, `Reserve ${side.reserve}`),
  );
  const card = byId(`side-${team}`);
  card.classList.toggle("active", team === (match.outcome ? match.outcome.winner : match.to_move));
  card.replaceChildren(progressMap(side), html("div", {}, heading, score, counters));
}

/** @param {Match} match */
function drawTurn(match) {
  const { outcome } = match;
  byId("turn").className = outcome ? `card over ${outcome.winner ?? ""}` : `card ${match.to_move}`;
  byId("die").hidden = Boolean(outcome);
  drawDie(byId("die"), match.roll);
  say("status", match.status);
  say("warning", match.warning);
  say("notice", match.notice);
  say("last-turn", match.last?.description ?? null);
}

/** @param {Variant} variant */
function drawRules({ name, rules, base_rules }) {
  const paragraph = (/** @type {string} */ text) => html("p", {}, text);
  const otherwise = base_rules.length ? [html("h3", { class: "label" }, "In all else")] : [];
  say("rules-title", name);
  byId("rules-text").replaceChildren(...rules.map(paragraph), ...otherwise, ...base_rules.map(paragraph));
}

/** @param {Match} match */
export function drawPanel(match) {
  const { formation, variant } = match;
  const title = `${formation.name} · ${variant.name}`;
  document.title = `${title} · CREATOR`;
  say("match-title", title);
  for (const team of TEAMS) drawSide(match, team);
  drawTurn(match);
  byId("resign").hidden = !match.resigns_as;
  byId("new-match").classList.toggle("primary", Boolean(match.outcome));
  say("resign-title", match.resigns_as && `Resign for ${match.sides[match.resigns_as].name}?`);
  drawRules(variant);
}
