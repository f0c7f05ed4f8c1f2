/** A tournament, followed and drawn alike on its page and on the projector. */

/** @import {TournamentGame, TournamentPairing, TournamentReply, TournamentStanding, TournamentSummary} from "api" */
import { byId, html, say, showInstead } from "./dom.js";
import { watch } from "./live.js";
import { load, refusal, request, SITE } from "./request.js";
import { listed, tr, trc, trn } from "./words.js";

export const ID = new URLSearchParams(location.search).get("id") ?? "";
export const PATH = /** @type {const} */ (`tournaments/${encodeURIComponent(ID)}`);
export const ADDRESS = `${location.origin}${SITE}/tournaments?id=${encodeURIComponent(ID)}`;

/** A larger round robin is too wide for a column an opponent. */
const LARGEST_GRID = 16;
const RESULTS = { BLUE: "1–0", RED: "0–1", draw: "½–½" };

/** @param {number} points */
export function figure(points) {
  const part = { 0: "", 0.25: "¼", 0.5: "½", 0.75: "¾" }[points % 1];
  return `${points < 1 && part ? "" : Math.floor(points)}${part}`;
}

/** @param {TournamentSummary} tournament */
export function stage({ finished, round, rounds }) {
  if (finished) return tr("Finished");
  if (!round) return tr("Open to join");
  return rounds ? tr("Round {round} of {rounds}", { round, rounds }) : tr("Round {round}", { round });
}

/** @param {TournamentSummary} tournament */
export const systemOf = ({ system }) => (system === "swiss" ? trc("tournament", "Swiss") : tr("Round robin"));

/** The heading of a tie-break's column. @param {number} at */
export const tieBreak = (at) => trc("short for tie-break", "T{number}", { number: at + 1 });

/** @param {TournamentReply} tournament @param {string | null} name */
export const labelOf = ({ standings }, name) => standings.find((line) => line.name === name)?.label ?? "";

/** @param {TournamentReply} tournament */
export function state(tournament) {
  const { finished, round, pairings, standings } = tournament;
  const first = standings.filter(({ place }) => place === 1).map(({ label }) => label);
  if (finished && first.length > 3)
    return trn("{count} player has first place", "{count} players share first place", first.length);
  if (finished && first.length === 1) return tr("{name} wins", { name: first[0] });
  if (finished) return tr("{names} share first place", { names: listed(first) });
  if (!round)
    return trn("Open to join: {count} player so far", "Open to join: {count} players so far", standings.length);
  const open = pairings.filter(({ red, result }) => red !== null && !result).length;
  const left = open ? trn("{count} match to finish", "{count} matches to finish", open) : tr("every result is in");
  return `${stage(tournament)}: ${left}`;
}

/** @param {TournamentReply} tournament @param {TournamentPairing} pairing @param {...Node} controls */
export function boardRow(tournament, { board, blue, red, result, entered, playing }, ...controls) {
  const name = { dir: "auto" };
  const score = red === null ? trc("tournament", "bye") : result ? RESULTS[result] + (entered ? "*" : "") : "…";
  const spoken = { role: "img", "aria-label": playing ? tr("Being played") : tr("No result") };
  return html(
    "li",
    { class: red !== null && !result ? "open" : "" },
    html("span", { class: "number" }, red === null ? "" : String(board)),
    html(
      "span",
      { class: "BLUE side" },
      ...(red === null ? [] : [html("i", { class: "emblem" })]),
      html("span", name, labelOf(tournament, blue)),
    ),
    html("span", { class: "score", ...(score === "…" ? spoken : {}) }, score),
    html(
      "span",
      { class: "RED side" },
      ...(red === null ? [] : [html("i", { class: "emblem" }), html("span", name, labelOf(tournament, red))]),
    ),
    ...controls,
  );
}

/** @param {number} number */
const versus = (number) => trc("short for versus", "v{number}", { number });

/** Whether its crosstable has a column an opponent, and not one a round. @param {TournamentReply} tournament */
const hasGrid = ({ system, round, standings }) =>
  system === "round-robin" && round > 0 && standings.length <= LARGEST_GRID;

/**
 * The standings, with the crosstable between points and tie-breaks.
 * @param {TournamentReply} tournament
 * @param {{first?: number, lines?: number, rounds?: number}} part  Some lines, and only the latest rounds.
 */
export function drawStandings(tournament, { first = 0, lines = Infinity, rounds = Infinity } = {}) {
  const { standings, round, you, tie_breaks } = tournament;
  const isGrid = hasGrid(tournament);
  const numbers = (/** @type {number} */ count) => Array.from({ length: count }, (_, at) => at + 1);
  const columns = isGrid ? numbers(standings.length) : numbers(round).slice(-rounds);
  const heading = (/** @type {string} */ text, title = text) => html("th", { scope: "col", title }, text);

  /** @param {TournamentGame | undefined} game */
  function cell(game) {
    if (!game) return html("td");
    const { opponent, points, entered } = game;
    const title = opponent === null ? tr("A bye") : tr("Against {name}", { name: standings[opponent].label });
    const against = isGrid
      ? []
      : [html("small", {}, opponent === null ? trc("tournament", "bye") : versus(opponent + 1))];
    return html(
      "td",
      { title, class: "game" },
      points === null ? "…" : figure(points) + (entered ? "*" : ""),
      ...against,
    );
  }

  /** @param {TournamentStanding} line @param {number} at */
  function row({ label, place, points, games, withdrawn, tie_breaks }, at) {
    const game = (/** @type {number} */ n) => games.find((it) => (isGrid ? it.opponent === n - 1 : it.round === n));
    const number = round ? [html("small", {}, `${at + 1} `)] : [];
    return html(
      "tr",
      { class: at === you ? "you" : "" },
      html("td", { class: "place" }, round ? String(place) : ""),
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, label),
        ...(withdrawn ? [html("small", {}, ` (${trc("has withdrawn", "left")})`)] : []),
      ),
      html("td", { class: "points" }, figure(points)),
      html("td", { class: "line" }, ...number),
      ...columns.map((n) => (isGrid && n === at + 1 ? html("td", { class: "self" }) : cell(game(n)))),
      ...(round ? tie_breaks : []).map((value) => html("td", { class: "break" }, figure(value))),
    );
  }

  const head = [
    ...[
      heading(trc("ranking", "Place")),
      heading(tr("Player")),
      heading(tr("Points")),
      heading(round ? trc("short for number", "No.") : "", trc("of a table", "Line")),
    ],
    ...columns.map((n) =>
      isGrid
        ? heading(String(n), standings[n - 1].label)
        : heading(trc("short for round", "R{round}", { round: n }), tr("Round {round}", { round: n })),
    ),
    ...(round ? tie_breaks : []).map(({ name }, at) =>
      html("th", { scope: "col", title: name, class: "break" }, tieBreak(at)),
    ),
  ];
  const body = standings.map(row).slice(first, first + lines);
  byId("standings").replaceChildren(html("thead", {}, html("tr", {}, ...head)), html("tbody", {}, ...body));
}

/** What the crosstable's signs mean. @param {TournamentReply} tournament */
export function legend(tournament) {
  const { round, pairings } = tournament;
  const cell = hasGrid(tournament)
    ? tr("Column 2 has the points won against the player whose No. is 2.")
    : tr("“{example}” is 1 point won against the player whose No. is 2.", { example: `1 ${versus(2)}` });
  const notes = [
    round && cell,
    pairings.some(({ red, result }) => red !== null && !result) && tr("“…” is still to finish."),
    pairings.some(({ entered }) => entered) && tr("“*” was entered by the organiser."),
  ];
  return notes.filter(Boolean).join(" ");
}

/** Shows it now, and at each change. Gives what takes a newer reply. @param {(tournament: TournamentReply) => void} draw */
export function followTournament(draw) {
  let revision = -1;

  /** @param {TournamentReply} tournament */
  function show(tournament) {
    if (tournament.revision < revision) return;
    revision = tournament.revision;
    document.title = `${tournament.name} · CREATOR`;
    say("name", tournament.name);
    say("state", state(tournament));
    showInstead("tournament", null);
    draw(tournament);
  }

  const onGone = (/** @type {string} */ message) => showInstead("tournament", message);
  load(
    () => request(PATH),
    (tournament) => {
      show(tournament);
      watch(PATH, revision, show, { onGone, onAside: () => request(PATH).then(show, refusal) });
    },
    (error) => onGone(ID ? refusal(error).message : tr("There is no such tournament.")),
  );
  return show;
}
