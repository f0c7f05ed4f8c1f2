/** What surrounds a match of any game: the host's remark, its tournament, and the question before an abort. */

/** @import {Match} from "api" */
import { byId, html, onClick, say } from "./dom.js";
import { SITE } from "./request.js";

/** @param {string} id */
export const tournamentAddress = (id) => `${SITE}/tournaments?${new URLSearchParams({ id })}`;

/** Fills #remark and #tournament. @param {Match} match */
export function drawOccasion({ remark, can_join, tournament }) {
  say("remark-text", remark);
  byId("remark").hidden = !remark || can_join;
  byId("tournament").hidden = !tournament;
  if (tournament) byId("tournament").setAttribute("href", tournamentAddress(tournament));
}

/** Has #abort ask first. @param {() => unknown} abort */
export function mountAbort(abort) {
  const buttons = [
    html("button", { class: "button" }, "Keep it"),
    html("button", { id: "abort-now", class: "button danger" }, "Abort it"),
  ];
  const question = html(
    "dialog",
    { class: "card", "aria-labelledby": "abort-title" },
    html("h2", { id: "abort-title" }, "Abort this match, with no result?"),
    html("form", { method: "dialog", class: "actions" }, ...buttons),
  );
  document.body.append(question);
  onClick("abort", () => /** @type {HTMLDialogElement} */ (question).showModal());
  onClick("abort-now", abort);
}
