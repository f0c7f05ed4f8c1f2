/** The sign-in cards that have been made since this page opened. The server cannot show one again. */

import { byId, html, onClick } from "./dom.js";
/** @import {Card, Cards} from "api" */
import { ask } from "./question.js";
import { request } from "./request.js";

/** By kind and name, so that a new code takes the place of the one that it ends. @type {Map<string, Element>} */
const made = new Map();
let isUnprinted = false;

/** @param {Card} card @param {string} address @param {boolean} isShort */
function drawn({ name, code, qr }, address, isShort) {
  const how = isShort ? "It works once, within 15 minutes." : "Keep it secret.";
  const where = html("p", { class: "address" }, address.replace(/^http:\/\//, ""));
  const [picture = ""] = new DOMParser().parseFromString(qr, "text/html").body.children;
  if (picture) picture.setAttribute("aria-hidden", "true");
  const steps = html("p", {}, `Scan the square, or go to this address and type the code. ${how}`);
  const words = html("div", {}, html("h3", { dir: "auto" }, name), steps);
  return html("li", {}, words, picture, where, html("p", { class: "code" }, code));
}

function draw() {
  byId("cards").replaceChildren(...made.values());
  byId("sheet").hidden = !made.size;
}

/** @param {Cards} cards */
export function showCards({ players, address, reachable }, isShort = false) {
  if (!players.length) return;
  for (const card of players) made.set(`${isShort} ${card.name}`, drawn(card, address, isShort));
  isUnprinted ||= !isShort;
  byId("unreachable").hidden = reachable;
  draw();
  byId("sheet").focus();
  byId("sheet").scrollIntoView();
}

/** @param {string[]} players  By id. @param {{short?: boolean, sign_out?: boolean}} how */
export async function giveCodes(players, how) {
  showCards(await request("club/codes", { players, ...how }), how.short);
}

function putAway() {
  made.clear();
  isUnprinted = false;
  draw();
}

onClick("print", () => print());
onClick("put-away", async () => {
  const text = "They have not been printed. Their codes go on working, but cannot be shown again.";
  if (isUnprinted && !(await ask("Put the cards away?", text, "Put them away"))) return;
  putAway();
  byId("players-title").focus();
});
addEventListener("afterprint", () => {
  isUnprinted = false;
});
addEventListener("beforeunload", (event) => isUnprinted && event.preventDefault());
addEventListener("pagehide", putAway);
