/** One tournament: joining, its boards, its standings, and the organiser's controls. */

/** @import {Profile, TournamentPairing, TournamentReply} from "api" */
import { byId, copyFrom, dialog, enable, html, input, onClick, say } from "./dom.js";
import { load, report, request, SITE } from "./request.js";
import { share } from "./sharing.js";
import { nameAndReturn } from "./terms.js";
import { ADDRESS, boardRow, drawStandings, followTournament, labelOf, markNote, PATH } from "./tournament-tables.js";

/** @type {TournamentReply} */
let shown;
/** @type {Profile | undefined} */
let profile;
/** The names of the bots that the visitor may enter. @type {string[]} */
let bots = [];
/** The earlier round whose boards are looked at; 0 follows the latest. */
let lookedAt = 0;
let isPosting = false;

const matchAddress = (/** @type {TournamentPairing} */ { match }) => `${SITE}/match/${match}`;
const link = (/** @type {string} */ id, /** @type {string} */ href) => byId(id).setAttribute("href", href);

/** @param {string} action @param {object} body @param {string} [then]  An address to go to. */
async function post(action, body = {}, then = undefined) {
  if (isPosting) return;
  isPosting = true;
  try {
    const reply = await request(`${PATH}/${action}`, body);
    say("problem", null);
    if (then) return location.assign(then);
    show(/** @type {TournamentReply} */ (reply));
    if (!(/** @type {HTMLElement} */ (document.activeElement).offsetParent)) byId("state").focus();
  } catch (error) {
    report(error);
  } finally {
    isPosting = false;
  }
}

/** @param {string} title @param {string} note @param {[string, () => unknown][]} answers */
function ask(title, note, answers, { needsCode = false } = {}) {
  say("question-title", title);
  say("question-note", note);
  byId("their-field").hidden = !needsCode;
  input("their-code").value = "";
  const buttons = answers.map(([text, action]) => {
    const button = html("button", { class: "button" }, text);
    // The second half of a double click on what opened the question is no answer.
    button.addEventListener("click", (event) => (event.detail > 1 ? event.preventDefault() : action()));
    return button;
  });
  const cancel = html("button", { class: "button", ...(needsCode ? {} : { autofocus: "" }) }, "Cancel");
  byId("answers").replaceChildren(...buttons, cancel);
  dialog("question").showModal();
}

/** @param {TournamentPairing} pairing */
function askResult(pairing) {
  const { id, blue, red, playing, entered, result } = pairing;
  const give = (/** @type {string | null} */ result) => () => post("result", { pairing: id, result });
  /** @type {[string, () => unknown][]} */
  const answers = [
    [`${blue} won`, give("BLUE")],
    ["A draw", give("draw")],
    [`${red} won`, give("RED")],
  ];
  if (entered) answers.push(["Take my result back", give(null)]);
  else if (!playing && !result) answers.push(["Give them a new match", give(null)]);
  if (playing && !hasBot(pairing))
    answers.push(["They play at this screen", () => post("screen", { pairing: id }, matchAddress(pairing))]);
  const note = "A result that you enter is marked in the table, and changes no rating.";
  ask(`${blue} against ${red}`, playing ? `${note} It ends their match here.` : note, answers);
}

/** @param {TournamentPairing} pairing */
function row(pairing) {
  const { id, blue, red, match, playing } = pairing;
  const controls = [];
  const about = (/** @type {string} */ text) => ({ class: "button", "aria-label": `${text}: ${blue} against ${red}` });
  const look = playing ? "Watch" : "Look";
  if (match) controls.push(html("a", { id: `look-${id}`, href: matchAddress(pairing), ...about(look) }, look));
  if (shown.organising && red !== null) {
    const button = html("button", { id: `result-${id}`, ...about("Result") }, "Result");
    button.addEventListener("click", () => askResult(pairing));
    controls.push(button);
  }
  return boardRow(shown, pairing, html("span", { class: "controls" }, ...controls));
}

/** Fills a menu, unless that would only disturb its user. @param {string} id @param {[string, string][]} entries */
function fill(id, entries) {
  const menu = input(id);
  if (menu.dataset.entries === JSON.stringify(entries)) return;
  const { value } = menu;
  menu.dataset.entries = JSON.stringify(entries);
  menu.replaceChildren(...entries.map(([value, text]) => html("option", { value }, text)));
  if (entries.some(([each]) => each === value)) menu.value = value;
}

function drawBoards() {
  const round = lookedAt || shown.round;
  byId("round").hidden = !round;
  fill(
    "which",
    Array.from({ length: shown.round }, (_, at) => [String(at + 1), `Round ${at + 1}`]),
  );
  input("which").value = String(round);
  const pairings = shown.pairings.filter((each) => each.round === round);
  const boards = byId("boards");
  const drawn = JSON.stringify([pairings, shown.organising]);
  if (boards.dataset.drawn === drawn) return;
  const focused = document.activeElement?.id ?? "";
  boards.dataset.drawn = drawn;
  boards.replaceChildren(...pairings.map(row));
  document.getElementById(focused)?.focus({ preventScroll: true });
}

const hasBot = (/** @type {TournamentPairing} */ { blue, red }) =>
  shown.standings.some(({ name, bot }) => bot && [blue, red].includes(name));
const isEntered = (/** @type {string} */ name) => shown.standings.some((it) => it.name === name && !it.withdrawn);
const ownLine = () => (shown.you === null ? undefined : shown.standings[shown.you]);
const isOwn = (/** @type {TournamentPairing} */ { blue, red }) => [blue, red].includes(ownLine()?.name ?? "");
const ownMatch = () => shown.pairings.find((each) => each.playing && isOwn(each));
const opponentIn = (/** @type {TournamentPairing} */ { blue, red }) =>
  labelOf(shown, blue === ownLine()?.name ? red : blue);

function ownState() {
  const [line, match] = [ownLine(), ownMatch()];
  if (match) return `You play ${opponentIn(match)} on board ${match.board}.`;
  if (!line) return "";
  if (shown.finished) return `Your place is ${line.place} of ${shown.standings.length}.`;
  if (line.withdrawn) return "You have withdrawn.";
  if (line.games.some(({ round, opponent }) => round === shown.round && opponent === null))
    return "You have a bye in this round.";
  return shown.can_join
    ? "You are in. Stay here, and you are taken to your match when it is paired."
    : "You have played your last match.";
}

function draw() {
  const { organising, can_join, finished, round, next_refusal, tie_breaks, system, standings } = shown;
  const [line, match] = [ownLine(), ownMatch()];
  const isIn = Boolean(line && !line.withdrawn);
  const hasMore = round !== shown.rounds;
  const visible = {
    play: match,
    together: match && !hasBot(match),
    "own-bots": can_join && bots.length,
    join: can_join && !isIn && profile?.name,
    "name-first": can_join && profile && !profile.name && !organising,
    withdraw: isIn && hasMore,
    next: organising && hasMore,
    roster: profile?.owner && can_join && !round,
    invite: can_join,
    organising,
    dropping: hasMore && standings.some(({ withdrawn }) => !withdrawn),
    finish: round && hasMore,
  };
  for (const [id, isVisible] of Object.entries(visible)) byId(id).hidden = !isVisible;
  if (match) link("play", matchAddress(match));
  byId("next").textContent = `Pair round ${round + 1}`;
  enable("next", !next_refusal);
  say("waiting", organising && hasMore && !finished ? next_refusal : "");
  say("own", ownState());
  const terms = [system === "swiss" ? "Swiss" : "Round robin", shown.title, shown.clock, shown.rated && "Rated"];
  say("terms", [...terms, shown.organiser && `Organised by ${shown.organiser}`].filter(Boolean).join(" · "));
  const scoring = system === "swiss" ? "A win or a bye is 1 point, and a draw ½." : "A win is 1 point, and a draw ½.";
  const breaks = tie_breaks.map(({ name, counts }, at) => `T${at + 1} is ${name}: ${counts}.`);
  say("method", [markNote(shown), scoring, "Ties are broken in order.", ...breaks, "Equals share a place."].join(" "));
  fill(
    "entrant",
    standings
      .filter((it) => !(it.withdrawn || it.computer))
      .map(({ name }) => name)
      .sort()
      .map((name) => [name, name]),
  );
  fill(
    "bot",
    bots.map((name) => [name, `${name} (bot)`]),
  );
  say("move-bot", isEntered(input("bot").value) ? "Withdraw it" : "Enter it");
  drawBoards();
  drawStandings(shown);
}

const show = followTournament((tournament) => {
  shown = tournament;
  draw();
});
load(
  async () => {
    profile = await request("profile");
    if (profile.owner) return (await request("club")).players.filter(({ maker }) => maker);
    return profile.name ? (await request("profile/bots")).bots : [];
  },
  (found) => {
    bots = found.map(({ name }) => name);
    if (shown) draw();
  },
);
share(ADDRESS, "link", byId("code")).then(
  (isReachable) => byId("local-link").toggleAttribute("hidden", isReachable),
  report,
);
link("projector", `${SITE}/projector${location.search}`);
link("csv", `${SITE}/api/v1/${PATH}/standings.csv`);
link("name-first", nameAndReturn());

byId("which").addEventListener("change", () => {
  lookedAt = Number(input("which").value) % shown.round;
  drawBoards();
});
onClick("copy", () => copyFrom("link"));
onClick("join", () => post("join"));
byId("bot").addEventListener("change", draw);
onClick("move-bot", () => {
  const bot = input("bot").value;
  if (!isEntered(bot)) return post("join", { bot });
  ask(`Withdraw ${bot}?`, "Its results stay, and so does a match that it has now.", [
    ["Withdraw it", () => post("withdraw", { bot })],
  ]);
});
onClick("roster", () => post("join", { roster: true }));
onClick("next", () => shown.next_refusal || post("next", { round: shown.round + 1 }));
onClick("withdraw", () =>
  ask("Withdraw from this tournament?", "Your results stay, and so does a match that you have now.", [
    ["Withdraw", () => post("withdraw")],
  ]),
);
onClick("drop", () => {
  const name = input("entrant").value;
  ask(`Withdraw ${name}?`, "Their results stay, and so does a match that they have now.", [
    ["Withdraw them", () => post("withdraw", { name })],
  ]);
});
onClick("together", () => {
  const match = ownMatch();
  if (!match) return;
  const play = () => post("screen", { pairing: match.id, code: input("their-code").value }, matchAddress(match));
  const note = "They type their code here to agree. It counts in the tournament, but is not rated.";
  ask(`Play ${opponentIn(match)} at this screen?`, note, [["Play here", play]], { needsCode: true });
});
onClick("finish", () =>
  ask(`Make round ${shown.round} the last?`, "No more rounds can then be paired.", [
    ["Make it the last", () => post("finish")],
  ]),
);
onClick("delete", () =>
  ask(
    `Delete ${shown.name}?`,
    "Its table goes for good, and matches under way are ended. Players keep their matches and ratings.",
    [["Delete it", () => post("delete", {}, `${SITE}/tournaments`)]],
  ),
);
