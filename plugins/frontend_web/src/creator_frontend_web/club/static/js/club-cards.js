/** The sign-in cards that have been made since this page opened. The server cannot show one again. */

import { byId, dialog, html, onClick } from "./dom.js";
/** @import {Card, Cards} from "api" */
import { ask } from "./question.js";
import { request } from "./request.js";
import { tr } from "./words.js";

/** The two sheets, by what their ids begin with. By name, a new code takes the place of the one that it ends. */
const made = { "": new Map(), "short-": new Map() };
const KINDS = /** @type {const} */ (["", "short-"]);
let isUnprinted = false;

/** @param {Card} card @param {string} address @param {boolean} isShort */
function drawn({ name, code, qr }, address, isShort) {
  const how = isShort ? tr("It works once, within 15 minutes.") : tr("Keep it secret.");
  const where = html("p", { class: "address" }, address.replace(/^http:\/\//, ""));
  const [picture = ""] = new DOMParser().parseFromString(qr, "text/html").body.children;
  if (picture) picture.setAttribute("aria-hidden", "true");
  const steps = html("p", {}, tr("Scan the square, or go to this address and type the code."), " ", how);
  const words = html("div", {}, html("h3", { dir: "auto" }, name), steps);
  return html("li", {}, words, picture, where, html("p", { class: "code" }, code));
}

/** @param {keyof made} kind */
function draw(kind) {
  byId(`${kind}cards`).replaceChildren(...made[kind].values());
  byId(`${kind}sheet`).hidden = !made[kind].size;
}

/** Shows them first on their sheet, so that they are in view. @param {Cards} cards */
export function showCards({ players, address, reachable }, isShort = false) {
  if (!players.length) return;
  const kind = isShort ? "short-" : "";
  const fresh = new Map(players.map((card) => [card.name, drawn(card, address, isShort)]));
  made[kind] = new Map([...fresh, ...[...made[kind]].filter(([name]) => !fresh.has(name))]);
  isUnprinted ||= !isShort;
  byId(`${kind}unreachable`).hidden = reachable;
  draw(kind);
  byId(`${kind}sheet`).focus();
  byId(`${kind}sheet`).scrollIntoView();
}

/** @param {string[]} players  By id. @param {{short?: boolean, sign_out?: boolean}} how */
export async function giveCodes(players, how) {
  const cards = await request("club/codes", { players, ...how });
  dialog("player").close();
  showCards(cards, how.short);
}

/** @param {keyof made} kind */
function putAway(kind) {
  made[kind].clear();
  isUnprinted &&= kind !== "";
  draw(kind);
}

for (const kind of KINDS) {
  onClick(`${kind}print`, () => {
    for (const each of KINDS) byId(`${each}sheet`).classList.toggle("unwanted", each !== kind);
    print();
  });
  onClick(`${kind}put-away`, async () => {
    const text = tr("They have not been printed. Their codes go on working, but cannot be shown again.");
    if (!kind && isUnprinted && !(await ask(tr("Put the cards away?"), text, tr("Put them away")))) return;
    putAway(kind);
    byId("players-title").focus();
  });
  addEventListener("pagehide", () => putAway(kind));
}
addEventListener("afterprint", () => {
  isUnprinted &&= byId("sheet").classList.contains("unwanted");
  for (const kind of KINDS) byId(`${kind}sheet`).classList.remove("unwanted");
});
addEventListener("beforeunload", (event) => isUnprinted && event.preventDefault());
