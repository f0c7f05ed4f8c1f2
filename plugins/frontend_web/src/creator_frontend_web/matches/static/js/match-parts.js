/** Keeps up those parts of match-parts.html that a page has. */

/** @import {Match, Profile} from "api" */
/** @import {Clocks} from "./clocks.js" */
/** @import {People} from "./people.js" */
import { byId, copyFrom, dialog, html, onClick, say } from "./dom.js";
import { drawOccasion, mountAbort } from "./occasion.js";
import { mountOffers } from "./offers.js";
import { termsText } from "./people.js";
import { refusal, request, SITE } from "./request.js";
import { share } from "./sharing.js";
import { nameAndReturn } from "./terms.js";
import { listed, tr } from "./words.js";

/**
 * @typedef {(action: string, details?: object) => Promise<unknown>} Act
 * @typedef {{act: Act, goTo: (id: string) => void, home: string, clocks: Clocks, people: People}} Table
 */

/** @param {string} id */
const has = (id) => Boolean(document.getElementById(id));

/** What players read for a seat's name, by the game's `seat_labels`. @param {string} seat */
export const seatLabel = (seat) =>
  document.querySelector(`#seat-labels [value="${CSS.escape(seat)}"]`)?.textContent ?? seat;

/** @param {Table} table */
export function mountParts(table) {
  const offers = has("offer") ? mountOffers(table.act, table.goTo) : null;
  const askRematch = offers?.askRematch ?? (() => table.act("offer", { kind: "rematch" }));
  const drawers = [
    has("match-status") && drawStatus,
    has("match-seats") && ((/** @type {Match} */ match) => drawSeats(match, table)),
    has("invitation") && mountInvitation(table.act),
    has("match-controls") && mountControls(table, askRematch),
    has("remark") && drawOccasion,
    has("remark") &&
      ((/** @type {Match} */ match) => byId("tournament").classList.toggle("primary", Boolean(match.outcome))),
    offers?.draw,
  ];
  if (has("your-name")) request("profile").then(offerName, refusal);
  return {
    askRematch,
    /** A rated match refuses a player who has no name. */
    suggestName() {
      if (!has("choose-name")) return;
      byId("choose-name").setAttribute("href", nameAndReturn());
      byId("choose-name").hidden = false;
    },
    /** @param {Match} match */
    draw(match) {
      const focused = document.activeElement;
      for (const draw of drawers) if (draw) draw(match);
      document.body.classList.toggle("match-over", Boolean(match.outcome));
      // The keyboard goes on from the top once its button has gone.
      if (focused?.closest("[hidden]")) document.getElementById("match-status")?.focus();
    },
  };
}

/** @param {Profile} profile */
function offerName({ name }) {
  byId("your-name").setAttribute("href", nameAndReturn());
  say("your-name", name ? null : tr("Take a name, so that others know you"));
}

/** @param {Match} match */
function drawStatus(match) {
  say("match-status", statusOf(match));
}

/** @param {Match} match */
function statusOf(match) {
  const { outcome, failure, seats, labels } = match;
  // A game may say more of its outcome than a sentence.
  if (outcome) return typeof outcome === "string" ? outcome : tr("The match is over");
  if (failure) return failure;
  if (match.can_join) return `${tr("You are invited to play.")} ${termsText(match)}`;
  if (match.waiting && !match.invitee) return tr("Send the invitation to a friend");
  const owing = seats.filter(({ owes }) => owes);
  const own = owing.find(({ yours }) => yours);
  if (own)
    return seats.filter(({ yours }) => yours).length > 1
      ? tr("Your turn, {name}", { name: seatLabel(own.name) })
      : tr("Your turn");
  const awaited = listed(owing.map(({ name }) => labels[name] ?? seatLabel(name)));
  return awaited ? tr("Waiting for {names}", { names: awaited }) : tr("In play");
}

/** @param {Match} match @param {Table} table */
function drawSeats({ seats, labels }, { clocks, people }) {
  const rows = seats.map(({ name, agent, yours, open, owes, playing }) => {
    const role = agent ? tr("computer") : yours ? tr("you") : open ? tr("open seat") : (labels[name] ?? "");
    return html(
      "li",
      { class: owes ? "owes" : "" },
      html("b", {}, seatLabel(name)),
      html("bdi", {}, playing ? role : tr("{player} (out)", { player: role })),
      ...people.rating(name),
      ...(agent || yours || open ? [] : people.presence(name)),
      ...clocks.face(name),
    );
  });
  byId("match-seats").replaceChildren(...rows);
}

/** @param {Act} act */
function mountInvitation(act) {
  let isShared = false;
  onClick("accept", () => act("join"));
  onClick("decline", () => act("decline"));
  onClick("copy", () => {
    if (copyFrom("link")) say("copy", tr("Copied"));
    else say("problem", tr("The browser does not allow copying here. The link is selected, so copy it yourself."));
  });
  if (has("inviting")) onClick("publish", () => act("publish"));

  return (/** @type {Match} */ { waiting, can_join, invitee, seats, public: isPublic }) => {
    const isInviting = waiting && !can_join && !invitee;
    byId("decline").hidden = !(can_join && invitee);
    byId("accept").hidden = !can_join;
    byId("choose-name").hidden ||= !can_join;
    byId("invitation").hidden = !isInviting;
    if (isInviting && !isShared) {
      isShared = true;
      share(location.origin + location.pathname, "link", document.getElementById("code") ?? html("div")).then(
        (isReachable) => document.getElementById("local-link")?.toggleAttribute("hidden", isReachable),
        refusal,
      );
    }
    if (!has("inviting")) return;
    byId("inviting").hidden = !isInviting;
    byId("publish").hidden = isPublic || seats.some(({ agent, yours, open }) => !(agent || yours || open));
    byId("listed").hidden = !isPublic;
  };
}

/** @param {Table} table @param {() => unknown} askRematch */
function mountControls({ act, goTo, home }, askRematch) {
  /** @type {string | null} */
  let sequel = null;
  let offered = "";
  byId("again").setAttribute("href", home);
  onClick("advance", () => act("computer"));
  onClick("rematch", () => (sequel ? goTo(sequel) : askRematch()));
  mountAbort(() => act("abort"));
  onClick("resign", () => dialog("confirm-resign").showModal());
  onClick("resign-now", () => act("resign"));

  /** @param {string} kind */
  function offering(kind) {
    const label = kind === "draw" ? tr("Offer a draw") : tr("Offer: {kind}", { kind });
    const button = html("button", { class: "button" }, label);
    button.addEventListener("click", () => act("offer", { kind }));
    return button;
  }

  return (/** @type {Match} */ match) => {
    const { id, rematch, can_offer, can_abort, can_resign, can_advance, failure, offer } = match;
    sequel = rematch;
    byId("again").hidden = Boolean(match.tournament);
    byId("download").setAttribute("href", `${SITE}/api/v1/matches/${encodeURIComponent(id)}/record`);
    say("advance", can_advance ? (failure ? tr("Try again") : tr("Let the computer play")) : null);
    say("rematch", rematch ? tr("Go to the rematch") : can_offer.includes("rematch") && !offer ? tr("Rematch") : null);
    byId("abort").hidden = !can_abort;
    byId("resign").hidden = !can_resign || can_abort;
    const kinds = can_offer.filter((kind) => kind !== "rematch");
    if (offered !== `${kinds}`) byId("offerings").replaceChildren(...kinds.map(offering));
    offered = `${kinds}`;
  };
}
