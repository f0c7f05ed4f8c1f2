/** The end of a match: the winning shape, one way on, and then Share and Review. */

/** @import {Controller} from "./controller.js" */
/** @import {CreatorMatch} from "api" */
import { climb } from "./api.js";
import { byId, enable, onClick, say } from "./dom.js";
import { hero } from "./hero.js";
import { tournamentAddress } from "./occasion.js";
import { refusal, SITE } from "./request.js";
import { show } from "./showing.js";
import { ownTeams } from "./types.js";
import { tr } from "./words.js";

/** @param {Controller} controller @returns {(shown: CreatorMatch) => void} What draws it. */
export function mountFinale(controller) {
  /** Kept, so that a second press starts no second match. @type {Promise<CreatorMatch> | null} */
  let climbing = null;

  onClick("climb", async () => {
    climbing ??= climb(controller.match.id);
    try {
      location.assign(`${SITE}/match/${(await climbing).id}`);
    } catch (error) {
      climbing = null;
      controller.complain(refusal(error).message);
    }
  });

  onClick("share", () => show(controller.match));

  return (shown) => {
    drawResult(shown);
    drawWaysOn(controller.match);
  };
}

/** @param {CreatorMatch} shown */
function drawResult({ finale, outcome, title }) {
  // A loss is grey, or it would look like the other side's "You win".
  const winner = finale?.sound === "win" ? outcome?.winner : null;
  say("headline", finale?.headline ?? null);
  const stage = byId("hero");
  byId("headline").className = stage.className = winner ?? "";
  stage.hidden = !(winner && finale?.lit.length);
  if (winner && finale?.lit.length && !stage.hasChildNodes()) stage.append(...hero(finale.lit, winner, title));
}

/** The id of the one button that leads on. @param {CreatorMatch} match */
function wayOn({ outcome, aborted, tournament, rematch, finale, offer, can_offer }) {
  // An offer has its own Accept.
  if (!outcome || offer?.asks_you) return null;
  if (tournament) return "another";
  if (finale?.onward) return "climb";
  if (rematch) return "sequel-link";
  return offer?.yours || (can_offer.includes("rematch") && !aborted) ? "rematch" : "another";
}

/** Puts a control in a row of buttons, or else in the menu. @param {string} id @param {string | null} row */
function place(id, row) {
  const [control, home] = [byId(id), byId(row ?? "more-actions")];
  control.classList.toggle("button", Boolean(row));
  control.classList.toggle("primary", row === "way-on");
  if (control.parentElement !== home) home.append(control);
}

/** @param {CreatorMatch} match */
function drawWaysOn(match) {
  const { outcome, tournament, rematch, offer } = match;
  const chosen = wayOn(match);
  for (const id of ["rematch", "another", "sequel-link"]) place(id, id === chosen ? "way-on" : null);
  place("review", outcome ? "actions" : null);
  byId("share").hidden = !outcome || !match.plies;
  say("climb", chosen === "climb" ? (match.finale?.onward ?? null) : null);
  // It stays while its offer stands, so that no other button comes under the finger.
  byId("rematch").hidden = chosen !== "rematch" && (Boolean(offer) || !match.can_offer.includes("rematch"));
  enable("rematch", !offer);
  byId("sequel").hidden = !rematch;
  say("sequel-link", rematch && (ownTeams(match).length ? tr("Play the rematch") : tr("Watch the rematch")));
  byId("sequel-link").setAttribute("href", `${SITE}/match/${rematch}`);
  const [words, address] = elsewhere(match);
  // The menu has the others already.
  say("another", chosen === "another" || (outcome && match.public && !tournament) ? words : null);
  byId("another").setAttribute("href", address);
}

/** @param {CreatorMatch} match */
function elsewhere(match) {
  if (match.tournament) return [tr("Go to the tournament"), tournamentAddress(match.tournament)];
  return match.public ? [tr("Lobby"), `${SITE}/lobby`] : [tr("Home"), `${SITE}/`];
}
