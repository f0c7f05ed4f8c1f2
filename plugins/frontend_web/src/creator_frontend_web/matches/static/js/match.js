/** What a game's screens need: to start a match, to follow it and to act. docs/building/tutorial-game.md describes it. */

/** @import {Match} from "api" */
/** @import {ApiError} from "./request.js" */
import { Clocks } from "./clocks.js";
import { byId, say } from "./dom.js";
import { follow as followLive } from "./live.js";
import { mountParts } from "./match-parts.js";
import { People } from "./people.js";
import { load, act as post, refusal, report, request } from "./request.js";
import { tr } from "./words.js";

export { seatLabel } from "./match-parts.js";

const frame = byId("game");
const { game, home = "", match: matchId = "" } = frame.dataset;
const ID = encodeURIComponent(matchId);
export const isSimultaneous = "simultaneous" in frame.dataset;

/** @type {Match} */
let match;
/** @type {(match: any, before: any) => void} */
let draw;
let redrawSeats = () => {};
let overtaken = () => {};

export const clocks = new Clocks();
export const people = new People(() => {
  parts.draw(match);
  redrawSeats();
});
const parts = mountParts({ act, goTo, home, clocks, people });
export const { askRematch } = parts;

/** Opens another match of this game. @param {string} id */
export function goTo(id) {
  location.assign(`${home}games/${encodeURIComponent(id)}`);
}

/** Starts a match, and opens it. @param {object} settings  With any terms. */
export async function start(settings) {
  if (isBusy()) return;
  setBusy(true);
  try {
    goTo((await request("matches", { ...settings, game, auto: true })).id);
  } catch (error) {
    setBusy(false);
    report(error);
  }
}

/**
 * Opens the page's match, and follows it.
 * @param {(match: any, before: any) => void} onMatch  Gets newer revisions only. It may skip some.
 * @param {() => void} onPeople  Called when `people` knows more.
 */
export function follow(onMatch, onPeople = () => {}) {
  [draw, redrawSeats] = [onMatch, onPeople];
  load(() => request(`matches/${ID}`), open, complain);
}

/**
 * Takes an action, unless one is under way. A refusal is shown in #problem.
 * @param {string} action @param {object} details
 * @returns {Promise<{code: string, message: string} | null>} The refusal, if any.
 */
export async function act(action, details = {}) {
  if (isBusy()) return { code: "sending", message: tr("The last action is still under way.") };
  setBusy(true);
  // Where seats choose at once, another's choice must not make this one stale.
  const moment = isSimultaneous && action !== "computer" ? {} : { revision: match.revision };
  // A reply that hangs holds nothing up, once the news has come another way.
  const news = new Promise((resolve) => {
    overtaken = () => resolve(null);
  });
  const reply = post(ID, action, { ...details, ...moment }).then(
    (next) => show(next) ?? null,
    (error) => refused(action, refusal(error)),
  );
  try {
    return await Promise.race([reply, news]);
  } finally {
    setBusy(false);
  }
}

/** @param {string} action @param {ApiError} error */
function refused(action, error) {
  // The match that comes with a refusal is not this action's doing.
  overtaken = () => {};
  if (error.match) show(error.match);
  // Another tab, or a friend, has set the computers going.
  if (action === "computer" && error.code === "stale") return null;
  report(error);
  if (action === "join" && error.code === "forbidden") parts.suggestName();
  return error;
}

const isBusy = () => frame.getAttribute("aria-busy") === "true";

/** @param {boolean} busy */
function setBusy(busy) {
  frame.setAttribute("aria-busy", String(busy));
  if (busy) say("problem", null);
}

/** It changes once this player's action has arrived, or no longer matters. @param {Match} shown */
const momentOf = ({ turn_count, seats }) => `${turn_count} ${seats.map(({ yours, owes }) => yours && owes)}`;

/** @param {Match} next */
function show(next) {
  clocks.set(next, true);
  // A reply and the news bring the same revision, in either order.
  if (match && next.revision <= match.revision) return;
  const before = match;
  match = next;
  if (before && momentOf(before) !== momentOf(match)) {
    say("problem", null);
    overtaken();
  }
  frame.hidden = false;
  people.set(match, `${match.seats.map(({ open }) => open)} ${match.outcome}`);
  parts.draw(match);
  draw(match, before);
}

/** @param {Match} opened */
function open(opened) {
  say("connection", null);
  show(opened);
  followLive(
    opened,
    show,
    (message) => say("connection", message),
    (present) => people.hear(present),
  );
}

/** @param {unknown} error */
function complain(error) {
  const { code, message } = refusal(error);
  byId("missing").hidden = code !== "no_match";
  say("connection", code === "no_match" ? null : message);
}
