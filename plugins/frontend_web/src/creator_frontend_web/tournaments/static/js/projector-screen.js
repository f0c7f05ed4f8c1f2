/** A tournament for the back of a room. What does not fit is shown a screenful at a time. */

/** @import {TournamentReply} from "api" */
import { byId, input, say } from "./dom.js";
import { refusal } from "./request.js";
import { share } from "./sharing.js";
import { ADDRESS, boardRow, drawStandings, followTournament, legend, tieBreak } from "./tournament-tables.js";
import { tr } from "./words.js";

const LINES = 16;
const BOARDS = 8;
const ROUNDS = 5;
const SMALLER = [90, 80, 70, 60];
const TURN_MS = 10_000;

/** @type {TournamentReply | undefined} */
let shown;
let turns = 0;

/** Where this turn's screenful begins. @param {number} count @param {number} size */
const firstOf = (count, size) => (turns % Math.max(1, Math.ceil(count / size))) * size;

function draw() {
  if (!shown) return;
  const tournament = shown;
  const { pairings, round, standings, can_join, finished, tie_breaks } = tournament;
  drawStandings({ ...shown, you: null }, { first: firstOf(standings.length, LINES), lines: LINES, rounds: ROUNDS });
  const boards = pairings.filter((each) => each.round === round);
  const first = firstOf(boards.length, BOARDS);
  byId("boards").replaceChildren(...boards.slice(first, first + BOARDS).map((each) => boardRow(tournament, each)));
  byId("round").hidden = !round;
  byId("invite").hidden = !can_join;
  byId("tournament").classList.toggle("unbegun", !round);
  byId("tournament").classList.toggle("finished", finished);
  const breaks = finished ? tie_breaks.map(({ name }, at) => `${tieBreak(at)}: ${name}. `) : [];
  say("method", breaks.join("") + legend(shown));
  fitNames();
}

/** A name that is too long for its place is set smaller, for as long as it can be read. */
function fitNames() {
  for (const name of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".side span, th bdi, #state"))) {
    name.style.fontSize = "";
    const isCut = () => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 1;
    for (const percent of SMALLER) if (isCut()) name.style.fontSize = `${percent}%`;
  }
}

followTournament((tournament) => {
  shown = tournament;
  draw();
});
addEventListener("resize", draw);
setInterval(() => {
  turns++;
  draw();
}, TURN_MS);
share(ADDRESS, "link", byId("code")).then((isReachable) => {
  const { host, pathname } = new URL(input("link").value);
  say(
    "address",
    isReachable
      ? tr("Join at {address}", { address: `\n${host}\u200b${pathname}` })
      : tr("For others to join, start the game with {command}.", { command: "creator web --lan" }),
  );
}, refusal);
