/** What a screen reader hears: each move with the score, each roll, and the result. */

import { byId, html } from "./dom.js";
import { isYou, TEAMS } from "./types.js";
/** @import {CreatorMatch, Team} from "api" */
import { tr } from "./words.js";

const LINES_KEPT = 8;

/** @type {CreatorMatch | null} */
let spoken = null;

/** @param {CreatorMatch} match */
const score = (match) =>
  TEAMS.map((team) => {
    const { label: side, score: held, needed } = match.sides[team];
    if (isYou(match, team)) return tr("You hold {held} of {needed}.", { held, needed });
    return tr("{side} holds {held} of {needed}.", { side, held, needed });
  }).join(" ");

/** The squares that a side still needs, and where its pawns are. @param {CreatorMatch} match @param {Team} team */
function standing(match, team) {
  const { label: side, pawns, target, held } = match.sides[team];
  const open = { side, squares: target.filter((square) => !held.includes(square)).join(", ") };
  const taken = { side, squares: pawns.join(", ") };
  const [lacks, has] = isYou(match, team)
    ? [tr("You lack {squares}.", open), tr("You have pawns on {squares}.", taken)]
    : [tr("{side} lacks {squares}.", open), tr("{side} has pawns on {squares}.", taken)];
  return open.squares ? [lacks, has] : [has];
}

/** @param {string[]} sentences */
function speak(sentences) {
  const text = sentences.filter(Boolean).join(" ");
  if (!text) return;
  const log = byId("speech");
  log.append(html("p", {}, text));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}

/** Says what has changed since the last call. @param {CreatorMatch} match @param {boolean} mustRoll */
export function announce(match, mustRoll) {
  const moved = match.ply !== spoken?.ply;
  // "To roll" and "is thinking" would only delay the move that follows at once.
  const lasting =
    match.next !== "computer" && (match.roll || mustRoll || match.outcome || match.waiting || match.ply < match.plies);
  speak([
    ...(moved ? [match.last?.description ?? "", score(match), match.warning] : []),
    match.finale && !spoken?.finale ? tr("{result}.", { result: match.finale.headline }) : "",
    (lasting || spoken?.waiting) && (moved || match.prompt !== spoken?.prompt) ? match.prompt : "",
  ]);
  spoken = match;
}

/** Reads out the whole position. @param {CreatorMatch} match */
export function recite(match) {
  speak([match.prompt, score(match), match.notice, ...TEAMS.flatMap((team) => standing(match, team))]);
}
