/** One player, as the owner sees them and looks after them. */

/** @import {Club, ClubMatch, ClubPlayer} from "api" */
import { giveCodes } from "./club-cards.js";
import { byId, dialog, html, input, onClick, say } from "./dom.js";
import { ask } from "./question.js";
import { refusal, request } from "./request.js";
import { dated, listed, tr, trc, trn } from "./words.js";

/** @type {ClubPlayer} */
let player;
let page = 0;
let isBusy = false;

/** The time, if it was today; else the day. @param {number} seconds */
export function when(seconds) {
  const isToday = new Date(seconds * 1000).toDateString() === new Date().toDateString();
  return dated(seconds, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}

/** @param {ClubMatch} match */
function line({ title, opponent, status, updated, url }) {
  const details = html("p", { class: "hint" }, html("bdi", {}, opponent), ` · ${status} · ${when(updated)}`);
  // In a tab of its own, so that cards which are yet to be printed stay.
  const words = url?.endsWith("/review") ? tr("Review") : trc("button", "Open");
  const link = url ? html("a", { class: "button", href: url, target: "_blank" }, words) : "";
  return html("li", {}, html("div", {}, html("p", { dir: "auto" }, title), details), link);
}

async function showMore() {
  const [asked, next] = [player, page + 1];
  const record = await request(`club/players/${asked.id}?page=${next}`);
  if (asked !== player || next !== page + 1) return;
  page = next;
  say("lessons", record.lessons.join(" · ") || tr("None yet."));
  byId("matches").append(...record.matches.map(line));
  byId("no-matches").hidden = byId("matches").hasChildNodes();
  byId("more").hidden = !record.more;
}

/** @param {unknown} error */
const complain = (error) => say("player-note", refusal(error).message);

/** @param {ClubPlayer} chosen */
export function openPlayer(chosen) {
  [player, page] = [{ ...chosen }, 0];
  say("player-name", player.name);
  for (const id of ["player-note", "lessons"]) say(id, null);
  input("new-name").value = player.name;
  input("locked").checked = player.locked;
  byId("player-ways").hidden = player.owner;
  byId("short-code").hidden = byId("new-card").hidden = Boolean(player.maker);
  byId("matches").replaceChildren();
  byId("more").hidden = byId("no-matches").hidden = true;
  dialog("player").showModal();
  showMore().catch(complain);
}

async function replaceCard() {
  const text = tr("The code on their card stops working.");
  const answer = await ask(
    tr("Make a new card for {name}?", { name: player.name }),
    text,
    tr("Make it"),
    tr("Sign their devices out too"),
  );
  if (answer) await giveCodes([player.id], { sign_out: answer.ticked });
}

/** @param {(club: Club) => void} show */
async function remove(show) {
  const { holdings, lessons, unfinished } = await request(`club/players/${player.id}?page=1`);
  const lost = [
    trn("{count} match", "{count} matches", holdings.matches),
    trn("{count} formation", "{count} formations", holdings.formations),
    trn("{count} solved lesson", "{count} solved lessons", lessons.length),
  ];
  const text = [
    tr("Their name, rating and any bots go for good, and so do these: {holdings}.", { holdings: listed(lost) }),
    unfinished
      ? trn("They give up {count} unfinished match.", "They give up {count} unfinished matches.", unfinished)
      : "",
    tr("Opponents keep the matches that they shared, and the gallery its approved drawings, without the name."),
  ];
  const option = tr("Let nobody take this name again");
  const answer = await ask(
    tr("Remove {name}?", { name: player.name }),
    text.join(" "),
    trc("a player, for good", "Remove"),
    option,
    !player.on_roster,
  );
  if (!answer) return;
  show(await request(`club/players/${player.id}/remove`, { bar_name: answer.ticked }));
  dialog("player").close();
  byId("players-title").focus();
}

/** One at a time, so that a second press does nothing. @param {() => Promise<unknown>} action */
async function attempt(action) {
  if (isBusy) return;
  isBusy = true;
  say("player-note", null);
  await action().catch(complain);
  isBusy = false;
}

/** @param {(club: Club) => void} show */
export function mountPlayer(show) {
  input("new-name").addEventListener("input", () => {
    // Else a name that is taken away could come straight back.
    if (input("new-name").value !== player.name) input("locked").checked = true;
  });
  byId("renaming").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => {
      const change = { name: input("new-name").value, locked: input("locked").checked };
      const club = await request(`club/players/${player.id}`, change);
      dialog("player").close();
      show(club);
    });
  });
  onClick("more", () => attempt(showMore));
  onClick("short-code", () => attempt(() => giveCodes([player.id], { short: true })));
  onClick("new-card", () => attempt(replaceCard));
  onClick("remove", () => attempt(() => remove(show)));
}
