/** What stands beside the board: the two sides, the turn and the count of the dice. */

import { drawDie } from "./die.js";
import { byId, html, say } from "./dom.js";
import { termsText } from "./people.js";
import { SITE } from "./request.js";
import { progressMap } from "./shapes.js";
import { teamTable } from "./team-table.js";
import { isYou, ownTeams, TEAMS } from "./types.js";
/** @import {Clocks} from "./clocks.js" */
/** @import {People} from "./people.js" */
/** @import {CreatorMatch, Team} from "api" */
import { figure, tr, trNodes } from "./words.js";

/** @param {CreatorMatch} match @param {Team} team @param {Clocks} clocks @param {People} people */
function drawSide(match, team, clocks, people) {
  const side = match.sides[team];
  const heading = html(
    "h2",
    {},
    html("span", { class: "emblem" }),
    html("span", { class: "name", dir: "auto", title: side.name }, side.label),
  );
  if (!isYou(match, team) && !match.waiting) heading.append(...people.presence(team));
  const held = html("strong", {}, String(side.score));
  const score = html("p", { class: "score" }, ...trNodes("{held} of {needed}", { held, needed: String(side.needed) }));
  const counters = side.counters && html("p", { class: "hint counters" }, side.counters);
  const card = byId(`side-${team}`);
  card.setAttribute("aria-label", side.label);
  card.classList.toggle("active", team === (match.outcome ? match.outcome.winner : match.to_move));
  card.classList.toggle("near-win", side.near_win);
  const tally = html("div", { class: "tally" }, score, ...people.rating(team), ...clocks.face(team));
  card.replaceChildren(progressMap(side), html("div", {}, heading, tally, counters));
}

/** @param {CreatorMatch} match */
function drawTurn(match) {
  const { outcome } = match;
  byId("turn").className = outcome ? `card over ${outcome.winner ?? ""}` : `card ${match.to_move}`;
  byId("die").hidden = Boolean(outcome);
  drawDie(byId("die"), match.roll);
  say("status", match.finale?.detail ?? match.prompt);
  say("warning", match.warning);
  say("notice", match.notice);
  say("last-turn", match.last?.description ?? null);
}

/** Draws the position on show, which may be an earlier one. @param {CreatorMatch} match @param {Clocks} clocks @param {People} people */
export function drawPosition(match, clocks, people) {
  for (const team of TEAMS) drawSide(match, team, clocks, people);
  drawTurn(match);
}

/** Draws what belongs to the match as a whole. @param {CreatorMatch} match */
export function drawHeadings(match) {
  const { id, variant, mode, next } = match;
  const title = `${match.title} · ${variant.name}`;
  document.title = `${mode === "link" && next ? `${tr("Your turn")} · ` : ""}${title} · CREATOR`;
  say("match-title", title);
  say("variant-name", title);
  say("variant-summary", variant.summary);
  say("match-terms", match.clock || match.rated ? termsText(match) : null);
  const hasAPart = ownTeams(match).length > 0 || match.can_join || Boolean(next) || match.can_offer.length > 0;
  byId("watching").hidden = hasAPart;
  byId("rules").setAttribute("href", `${SITE}/rules#${encodeURIComponent(variant.id)}`);
  byId("download").setAttribute("href", `${SITE}/api/v1/matches/${id}/record`);
  const table = teamTable(match, ["1", "2", "3", "4", "5", "6", tr("Mean")], (team) => {
    const { rolls } = match.sides[team];
    const count = rolls.reduce((sum, times) => sum + times, 0);
    const pips = rolls.reduce((sum, times, face) => sum + times * (face + 1), 0);
    return [...rolls, count ? figure(pips / count, 2) : "–"];
  });
  byId("dice-counts").replaceChildren(table);
}
