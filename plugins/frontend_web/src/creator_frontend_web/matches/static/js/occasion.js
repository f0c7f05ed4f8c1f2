/** What surrounds a match of any game: the host's remark, its tournament, and the question before an abort. */

/** @import {Match} from "api" */
import { byId, html, onClick, say } from "./dom.js";
import { SITE } from "./request.js";
import { tr } from "./words.js";

/** @param {string} id */
export const tournamentAddress = (id) => `${SITE}/tournaments?${new URLSearchParams({ id })}`;

/** Fills #remark, #together and #tournament. @param {Match} match */
export function drawOccasion(match) {
  const { remark, can_join, tournament } = match;
  say("remark-text", remark);
  byId("remark").hidden = !remark || can_join;
  byId("tournament").hidden = !tournament;
  if (tournament) byId("tournament").setAttribute("href", tournamentAddress(tournament));
  drawTogether(match);
}

/** Until both have moved. The tournament's page offers it later too. @param {Match} match */
function drawTogether({ id, tournament, outcome, turn_count, seats, names, labels }) {
  const others = seats.filter(({ yours }) => !yours);
  const seat = others.length === 1 ? others[0].name : "";
  // A computer has no name, and a bot's label is more than its name.
  const isPerson = seat in names && names[seat] === labels[seat];
  byId("together").hidden = !(tournament && isPerson && !outcome && turn_count < 2);
  byId("together").onclick = async () =>
    (await import("./one-screen.js")).askForOneScreen(tournament ?? "", id, names[seat]);
}

/** Has #abort ask first. @param {() => unknown} abort */
export function mountAbort(abort) {
  const buttons = [
    html("button", { class: "button" }, tr("Keep it")),
    html("button", { id: "abort-now", class: "button danger" }, tr("Abort it")),
  ];
  const question = html(
    "dialog",
    { class: "card", "aria-labelledby": "abort-title" },
    html("h2", { id: "abort-title" }, tr("Abort this match, with no result?")),
    html("form", { method: "dialog", class: "actions" }, ...buttons),
  );
  document.body.append(question);
  onClick("abort", () => /** @type {HTMLDialogElement} */ (question).showModal());
  onClick("abort-now", abort);
}
