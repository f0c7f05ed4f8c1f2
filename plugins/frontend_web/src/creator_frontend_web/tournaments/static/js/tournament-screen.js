/** One tournament: joining, its boards, its standings, and the organiser's controls. */

/** @import {Profile, TournamentPairing, TournamentReply} from "api" */
import { byId, copyFrom, enable, html, input, onClick, say } from "./dom.js";
import { askForOneScreen } from "./one-screen.js";
import { choose } from "./question.js";
import { load, report, request, SITE } from "./request.js";
import { share } from "./sharing.js";
import { nameAndReturn } from "./terms.js";
import {
  ADDRESS,
  boardRow,
  drawStandings,
  followTournament,
  labelOf,
  legend,
  PATH,
  systemOf,
  tieBreak,
} from "./tournament-tables.js";
import { tr, trc } from "./words.js";

/** @type {TournamentReply} */
let shown;
/** @type {Profile | undefined} */
let profile;
/** The names of the visitor's own bots. @type {string[]} */
let bots = [];
/** The earlier round whose boards are looked at; 0 follows the latest. */
let lookedAt = 0;
let isPosting = false;

const matchAddress = (/** @type {TournamentPairing} */ { match }) => `${SITE}/match/${match}`;
const link = (/** @type {string} */ id, /** @type {string} */ href) => byId(id).setAttribute("href", href);

/** @param {string} action @param {object} body */
async function send(action, body = {}) {
  const reply = await request(`${PATH}/${action}`, body);
  say("problem", null);
  if (action === "delete") location.assign(`${SITE}/tournaments`);
  else show(/** @type {TournamentReply} */ (reply));
}

/** The keyboard goes on from the top once its button has gone. */
function keepFocus() {
  if (!(/** @type {HTMLElement} */ (document.activeElement).offsetParent)) byId("state").focus();
}

/** @param {string} action @param {object} [body] */
async function post(action, body) {
  if (isPosting) return;
  isPosting = true;
  await send(action, body).then(keepFocus, report);
  isPosting = false;
}

/** @param {string} title @param {string} text @param {string} yes @param {string} action @param {object} [body] */
const postIfSure = (title, text, yes, action, body) =>
  choose(title, text, [[yes, () => send(action, body)]], { kind: "danger" }).then(keepFocus);

const titleOf = (/** @type {TournamentPairing} */ { blue, red }) =>
  tr("{first} against {second}", { first: labelOf(shown, blue), second: labelOf(shown, red) });

/** @param {TournamentPairing} pairing */
async function askResult(pairing) {
  const { id, blue, red, playing, entered, result } = pairing;
  const give = (/** @type {string | null} */ result) => () => send("result", { pairing: id, result });
  /** @type {[string, () => unknown][]} */
  const answers = [
    [tr("{name} won", { name: labelOf(shown, blue) }), give("BLUE")],
    [tr("A draw"), give("draw")],
    [tr("{name} won", { name: labelOf(shown, red) }), give("RED")],
  ];
  if (entered) answers.push([tr("Take my result back"), give(null)]);
  else if (!playing && !result) answers.push([tr("Give them a new match"), give(null)]);
  const note = tr("A result that you enter is marked in the table, and changes no rating.");
  await choose(titleOf(pairing), playing ? `${note} ${tr("It ends their match here.")}` : note, answers);
  // The button that was pressed may have been drawn anew.
  document.getElementById(`result-${id}`)?.focus();
}

/** @param {TournamentPairing} pairing */
function row(pairing) {
  const { id, red, match, playing } = pairing;
  const controls = [];
  const about = (/** @type {string} */ text) => ({ class: "button", "aria-label": `${text}: ${titleOf(pairing)}` });
  const look = playing ? tr("Watch") : trc("at a finished match", "Look");
  if (match) controls.push(html("a", { id: `look-${id}`, href: matchAddress(pairing), ...about(look) }, look));
  if (shown.organising && red !== null) {
    const button = html("button", { id: `result-${id}`, ...about(tr("Result")) }, tr("Result"));
    button.addEventListener("click", () => askResult(pairing));
    controls.push(button);
  }
  return boardRow(shown, pairing, html("span", { class: "controls" }, ...controls));
}

/** Fills a menu, unless that would only disturb its user. @param {string} id @param {Element[]} entries */
function fill(id, entries) {
  const [menu, drawn] = [input(id), entries.map(({ outerHTML }) => outerHTML).join("")];
  if (menu.innerHTML === drawn) return;
  const { value } = menu;
  menu.replaceChildren(...entries);
  if ([...menu.querySelectorAll("option")].some((each) => each.value === value)) menu.value = value;
}

/** One menu for all whom the visitor may enter or withdraw: their bots, and an organiser's players. */
function drawEntrants() {
  const { organising, can_join, round, rounds, standings, enterable } = shown;
  const ownBots = bots.map((name) => ({ name, label: tr("[bot] {name}", { name }) }));
  const inside = standings.filter((it) => !(it.withdrawn || it.computer) && (organising || bots.includes(it.name)));
  const outside = [...enterable, ...(can_join ? ownBots.filter(({ name }) => !isEntered(name)) : [])];

  /** @param {string} label @param {{name: string, label: string}[]} players */
  function group(label, players) {
    const sorted = [...new Map(players.map((it) => [it.name, it.label]))].sort(([a], [b]) => a.localeCompare(b));
    const options = sorted.map(([value, text]) => html("option", { value }, text));
    return options.length ? [html("optgroup", { label }, ...options)] : [];
  }

  const groups = [...group(tr("To enter"), outside), ...group(tr("To withdraw"), round === rounds ? [] : inside)];
  fill("entrant", [
    html("option", { value: "" }, organising ? tr("Enter or withdraw a player…") : tr("Enter or withdraw your bot…")),
    ...groups,
  ]);
  byId("moving").hidden = !groups.length;
  const chosen = input("entrant").value;
  say("move", chosen && (isEntered(chosen) ? tr("Withdraw them") : tr("Enter them")));
}

async function moveEntrant() {
  const name = input("entrant").value;
  const isOwnBot = bots.includes(name);
  if (isEntered(name)) {
    const text = tr("Their results stay, and so does a match that they have now. You can enter them again.");
    await postIfSure(tr("Withdraw {name}?", { name }), text, tr("Withdraw them"), "withdraw", { name });
  } else await post("join", isOwnBot ? { bot: name } : { players: [name] });
  input("entrant").value = "";
  input("entrant").focus();
  drawEntrants();
}

function drawBoards() {
  const round = lookedAt || shown.round;
  byId("round").hidden = !round;
  fill(
    "which",
    Array.from({ length: shown.round }, (_, at) =>
      html("option", { value: at + 1 }, tr("Round {round}", { round: at + 1 })),
    ),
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
  if (match) return tr("You play {name} on board {board}.", { name: opponentIn(match), board: match.board });
  if (shown.excluded && !shown.finished) return tr("The organiser has withdrawn you. Ask them to enter you again.");
  if (!line) return "";
  if (shown.finished)
    return tr("Your place is {place} of {total}.", { place: line.place, total: shown.standings.length });
  if (line.withdrawn) return tr("You have withdrawn.");
  if (line.games.some(({ round, opponent }) => round === shown.round && opponent === null))
    return tr("You have a bye in this round.");
  return shown.can_join
    ? tr("You are in. Stay here, and you are taken to your match when it is paired.")
    : tr("You have played your last match.");
}

function draw() {
  const { organising, can_join, finished, round, next_refusal, tie_breaks, system, excluded, enterable } = shown;
  const [line, match] = [ownLine(), ownMatch()];
  const isIn = Boolean(line && !line.withdrawn);
  const hasMore = round !== shown.rounds;
  const visible = {
    play: match,
    together: match && !hasBot(match),
    join: can_join && !isIn && profile?.name && (organising || !excluded),
    "name-first": can_join && profile && !profile.name && !organising,
    withdraw: isIn && hasMore,
    next: organising && hasMore,
    roster: profile?.owner && can_join && enterable.some(({ on_roster }) => on_roster),
    invite: can_join,
    organising,
    finish: round && hasMore,
  };
  for (const [id, isVisible] of Object.entries(visible)) byId(id).hidden = !isVisible;
  if (match) link("play", matchAddress(match));
  byId("next").textContent = tr("Pair round {round}", { round: round + 1 });
  enable("next", !next_refusal);
  say("waiting", organising && hasMore && !finished ? next_refusal : "");
  say("own", ownState());
  const terms = [
    systemOf(shown),
    shown.title,
    shown.rules && tr("{rules} rules", { rules: shown.rules }),
    shown.clock,
    shown.rated && tr("Rated"),
  ];
  say(
    "terms",
    [...terms, shown.organiser && tr("Organised by {name}", { name: shown.organiser })].filter(Boolean).join(" · "),
  );
  const scoring =
    system === "swiss" ? tr("A win or a bye is 1 point, and a draw ½.") : tr("A win is 1 point, and a draw ½.");
  const breaks = tie_breaks.map(({ name, counts }, at) => `${tieBreak(at)}: ${name}. ${counts}`);
  say(
    "method",
    [legend(shown), scoring, tr("Ties are broken in order."), ...breaks, tr("Equals share a place.")].join(" "),
  );
  drawEntrants();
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
    return profile.name || profile.owner ? (await request("profile/bots")).bots : [];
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
byId("entrant").addEventListener("change", drawEntrants);
onClick("move", () => isPosting || moveEntrant());
onClick("roster", () => post("join", { roster: true }));
onClick("next", () => shown.next_refusal || post("next", { round: shown.round + 1 }));
onClick("withdraw", () =>
  postIfSure(
    tr("Withdraw from this tournament?"),
    tr("Your results stay, and so does a match that you have now."),
    trc("from a tournament", "Withdraw"),
    "withdraw",
  ),
);
onClick("together", () => {
  const own = ownMatch();
  if (own?.match) askForOneScreen(shown.id, own.match, opponentIn(own), () => location.assign(matchAddress(own)));
});
onClick("finish", () =>
  postIfSure(
    tr("Make round {round} the last?", { round: shown.round }),
    tr("No more rounds can then be paired."),
    tr("Make it the last"),
    "finish",
  ),
);
onClick("delete", () => {
  const text = tr("Its table goes for good, and matches under way are ended. Players keep their matches and ratings.");
  postIfSure(tr("Delete {name}?", { name: shown.name }), text, tr("Delete it"), "delete");
});
