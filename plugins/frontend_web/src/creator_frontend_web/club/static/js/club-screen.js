/** The owner's page: the players, who can come in, and the lobby's challenges. */

/** @import {Club, ClubChallenge, ClubPlayer} from "api" */
import { giveCodes } from "./club-cards.js";
import { refreshGallery } from "./club-gallery.js";
import { mountPlayer, openPlayer, when } from "./club-player.js";
import { mountRoster } from "./club-roster.js";
import { byId, html, onClick, pause, say } from "./dom.js";
import { ask } from "./question.js";
import { load, refusal, report, request } from "./request.js";
import { figure, tr, trc, trn } from "./words.js";

const REFRESH_MS = 2000;

/** @type {Club} */
let club = { closed: false, players: [], lessons: 0, challenges: [] };
/** It tells a reading that a change has overtaken. */
let showings = 0;
let shown = "";
let isBusy = false;

const pupils = () => club.players.filter((each) => each.on_roster && !each.owner);
const unseen = () => pupils().filter((each) => each.seen === null);

/** One at a time, so that a second press does nothing. @param {() => Promise<unknown>} action */
async function attempt(action) {
  if (isBusy) return;
  isBusy = true;
  say("problem", null);
  await action().catch(report);
  isBusy = false;
}

/** @param {ClubPlayer} player */
function notesOn({ owner, maker, locked, on_roster }) {
  if (owner) return [tr("you")];
  const name = club.players.find((each) => each.id === maker)?.name;
  const whose = name ? tr("{name}'s bot", { name }) : tr("your bot");
  const lock = locked ? trc("name", "locked") : trc("name", "unlocked");
  // Only what is unusual: the roster's names are locked, and others' are not.
  return [...(maker ? [whose] : []), ...(locked === on_roster ? [] : [lock])];
}

/** @param {ClubPlayer} player */
function playerRow(player) {
  const { id, name, on_roster, seen, maker } = player;
  const opener = html("button", { id: `open-${id}`, dir: "auto" }, name);
  opener.addEventListener("click", () => openPlayer(player));
  const box = html("input", {
    id: `roster-${id}`,
    type: "checkbox",
    "aria-label": tr("{name} is on the roster", { name }),
  });
  box.toggleAttribute("checked", on_roster);
  box.addEventListener("change", () =>
    request(`club/players/${id}`, { on_roster: box.matches(":checked") }).then(show, (error) => {
      report(error);
      draw();
    }),
  );
  const notes = notesOn(player).map((note) => ` (${note})`);
  const figures = [
    `${player.lessons}/${club.lessons}`,
    figure(player.matches),
    seen === null ? tr("Not yet") : when(seen),
  ];
  return html(
    "tr",
    {},
    html("td", {}, opener, ...notes),
    html("td", {}, maker ? "" : html("label", { class: "tick" }, box)),
    ...figures.map((each) => html("td", {}, each)),
  );
}

/** @param {ClubChallenge} challenge */
function challengeLine({ id, name, title }) {
  const button = html("button", { id: `down-${id}`, class: "button" }, tr("Take down"));
  button.addEventListener("click", () =>
    attempt(async () => {
      const text = tr("The match of {title} is aborted before it begins. Nothing else of its maker's goes.", { title });
      if (!(await ask(tr("Take this challenge down?"), text, tr("Take it down")))) return;
      show(await request(`club/challenges/${id}/remove`, {}));
      byId("challenges-title").focus();
    }),
  );
  const maker = html("p", { class: "hint", dir: "auto" }, name ?? tr("Anonymous"));
  return html("li", {}, html("div", {}, html("p", { dir: "auto" }, title), maker), button);
}

function draw() {
  const focused = document.activeElement?.id ?? "";
  const onRoster = club.players.filter((each) => each.on_roster).length;
  const size = trn("The roster has {count} player.", "The roster has {count} players.", onRoster);
  const hint = tr("Press a name to see more, or to change it.");
  say("roster-size", club.players.length ? `${size} ${hint}` : tr("Nobody has a name here yet."));
  byId("players").replaceChildren(...club.players.map(playerRow));
  byId("players-table").hidden = !club.players.length;
  byId("short-codes").hidden = !pupils().length;
  const absent = unseen().length;
  say(
    "reprint",
    absent ? trn("A new card for {count} yet to come", "New cards for {count} yet to come", absent) : null,
  );
  say(
    "access",
    club.closed ? tr("Only you and the roster can, with your bots.") : tr("Anybody who reaches this server can."),
  );
  say("toggle-access", club.closed ? tr("Open it to everybody") : tr("Close it to all but the roster"));
  byId("challenges").replaceChildren(...club.challenges.map(challengeLine));
  byId("no-challenges").hidden = club.challenges.length > 0;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Club} latest */
function show(latest) {
  showings++;
  const text = JSON.stringify(latest);
  if (text === shown) return;
  [club, shown] = [latest, text];
  draw();
}

async function refresh() {
  const before = showings;
  const latest = await request("club");
  if (before === showings) show(latest);
}

async function toggleAccess() {
  const closed = !club.closed;
  const text = tr("Everybody else is shut out at once, also in the middle of a match. Nothing of theirs is deleted.");
  if (closed && !(await ask(tr("Close the server to all but the roster?"), text, tr("Close it")))) return;
  show(await request("club/access", { closed }));
}

async function reprint() {
  await refresh();
  const ids = unseen().map((each) => each.id);
  const text = tr("These players have not signed in yet. The codes on any cards that they have stop working.");
  if (await ask(trn("Make {count} new card?", "Make {count} new cards?", ids.length), text, tr("Make them")))
    await giveCodes(ids, {});
}

async function giveShortCodes() {
  await refresh();
  const ids = pupils().map((each) => each.id);
  await giveCodes(ids, { short: true });
}

async function keepFresh() {
  await pause(REFRESH_MS);
  // Not under a dialog, which returns the focus to the button that opened it.
  const isLookedAt = !document.hidden && !document.querySelector("dialog[open]");
  if (isLookedAt) await Promise.all([refresh(), refreshGallery()]).catch(refusal);
  keepFresh();
}

mountRoster(() => refresh().catch(report));
mountPlayer(show);
onClick("toggle-access", () => attempt(toggleAccess));
onClick("reprint", () => attempt(reprint));
onClick("short-codes", () => attempt(giveShortCodes));
load(() => request("club"), show);
load(refreshGallery, () => {});
keepFresh();
