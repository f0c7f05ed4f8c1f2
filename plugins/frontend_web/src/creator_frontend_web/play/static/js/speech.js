/** What a screen reader hears: each move with the score, each roll, and the result. */

/** @import {CreatorMatch} from "api" */
import { byId, html } from "./dom.js";
import { TEAMS } from "./types.js";

const LINES_KEPT = 8;

/** @type {CreatorMatch | null} */
let spoken = null;

/** @param {CreatorMatch} match */
const score = ({ sides }) =>
  `Score: ${TEAMS.map((team) => `${team} ${sides[team].score}`).join(", ")}, of ${sides.BLUE.needed}.`;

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
    match.finale && !spoken?.finale ? `${match.finale.headline}.` : "",
    (lasting || spoken?.waiting) && (moved || match.prompt !== spoken?.prompt) ? match.prompt : "",
  ]);
  spoken = match;
}

/** Reads out the whole position. @param {CreatorMatch} match */
export function recite(match) {
  const sides = TEAMS.flatMap((team) => {
    const { pawns, target, held } = match.sides[team];
    const open = target.filter((square) => !held.includes(square));
    return [`${team} lacks ${open.join(", ") || "nothing"}.`, `${team} has pawns on ${pawns.join(", ")}.`];
  });
  speak([match.prompt, score(match), match.notice, ...sides]);
}
