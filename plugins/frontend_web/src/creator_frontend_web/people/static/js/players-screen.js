/** The leaderboard; or, with ?name=, one player's results and graph. */

/** @import {Leaderboard, PlayerPage, Result} from "api" */
import { byId, counted, html, say, svg } from "./dom.js";
import { watch } from "./live.js";
import { playerLink, ratingOf, signed } from "./people.js";
import { load, request, SITE } from "./request.js";

const QUERY = new URLSearchParams(location.search);
const PAGE = { page: QUERY.get("page") ?? "1", bots: QUERY.get("bots") ?? "false" };

/** @param {...(Node | string)} cells */
const row = (...cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));

/** What the table shows. Drawing it again would take the focus from a link. */
let listed = "";

/** @param {Leaderboard} reply */
function showLeaders({ players, more }) {
  const before = listed;
  listed = JSON.stringify([players, more]);
  if (listed === before) return;
  const rows = players.map((each) => row(`${each.place}`, playerLink(each), ratingOf(each), `${each.games}`));
  byId("leaders").replaceChildren(...rows);
  byId("ranking").hidden = !rows.length;
  byId("nobody").hidden = rows.length > 0;
  byId("more").hidden = !more;
  byId("more").setAttribute("href", `?${new URLSearchParams({ ...PAGE, page: `${Number(PAGE.page) + 1}` })}`);
  byId("leaderboard").hidden = false;
}

/** @param {Result[]} results  The earliest first. */
function drawGraph(results) {
  const ratings = [results[0].rating - results[0].change, ...results.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const y = (/** @type {number} */ rating) => (high > low ? (100 * (high - rating)) / (high - low) : 50);
  const points = ratings.map((rating, index) => `${(100 * index) / results.length},${y(rating)}`);
  byId("graph").replaceChildren(svg("polyline", { points: points.join(" ") }));
  byId("graph").ariaLabel = `The rating, match by match, from ${ratings[0]} to ${ratings.at(-1)}`;
  say("highest", `${high}`);
  say("lowest", `${low}`);
}

/** @param {Result} result @param {boolean} [bot]  A bot is rated only against bots. */
function resultRow({ ended, opponent, score, rating, change, match }, bot) {
  const word = { 0: "Lost", 0.5: "Drew", 1: "Won" }[score] ?? "";
  const date = new Date(1000 * ended).toLocaleDateString(undefined, { dateStyle: "short" });
  const outcome = match ? html("a", { href: `${SITE}/match/${match}` }, word) : word;
  return row(
    date,
    opponent ? playerLink({ name: opponent, bot }) : "A former player",
    outcome,
    `${rating} (${signed(change)})`,
  );
}

/** @param {PlayerPage} player */
function showPlayer(player) {
  const { name, rating, games, provisional, results, bot, maker } = player;
  document.title = `${name} · CREATOR`;
  say("name", bot ? `[bot] ${name}` : name);
  byId("maker").replaceChildren("A program, run by ", maker ? playerLink({ name: maker }) : "this server's owner", ".");
  byId("maker").hidden = !bot;
  if (bot) byId("own-board").setAttribute("href", "?bots=true");
  byId("challenge-player").hidden = player.yours;
  byId("challenge-player").setAttribute("href", `${SITE}/lobby?${new URLSearchParams({ invite: name })}`);
  const after = `Rated ${rating}${provisional ? ", provisionally," : ""} after ${counted(games, "rated match", "rated matches")}.`;
  const tally = [1, 0.5, 0].map((points) => results.filter(({ score }) => score === points).length);
  const record = `${tally[0]}, drew ${tally[1]}, lost ${tally[2]}`;
  say(
    "standing",
    games
      ? `${after} ${games > results.length ? `Of the last ${results.length}, won` : "Won"} ${record}.`
      : "No rated match yet.",
  );
  byId("history").hidden = !results.length;
  byId("results").replaceChildren(...results.map((result) => resultRow(result, bot)));
  if (results.length) drawGraph([...results].reverse());
  byId("player").hidden = false;
}

if (QUERY.has("name")) load(() => request(`players?${QUERY}`), showPlayer);
else {
  const address = /** @type {const} */ (`leaderboard?${new URLSearchParams(PAGE)}`);
  if (PAGE.bots === "true") {
    say("board-title", "Bots' leaderboard");
    say("nobody", "No bot is rated here yet. Bots are rated by playing each other, as in a rated tournament.");
    say("other-board", "People");
    byId("other-board").setAttribute("href", `${SITE}/players`);
  }
  load(
    () => request(address),
    (leaders) => {
      showLeaders(leaders);
      watch(address, leaders.revision, showLeaders);
    },
  );
}
