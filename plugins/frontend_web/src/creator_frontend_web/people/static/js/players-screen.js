/** The leaderboard; or, with ?name=, one player's results and graph. */

/** @import {Leaderboard, PlayerPage, Result} from "api" */
import { byId, counted, html, say, svg } from "./dom.js";
import { watch } from "./live.js";
import { playerLink, ratingOf, signed } from "./people.js";
import { load, request, SITE } from "./request.js";

const QUERY = new URLSearchParams(location.search);

/** @param {...(Node | string)} cells */
const row = (...cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));

/** What the table shows. Drawing it again would take the focus from a link. */
let listed = "";

/** @param {Leaderboard} reply */
function showLeaders({ players, more }) {
  const before = listed;
  listed = JSON.stringify([players, more]);
  if (listed === before) return;
  const rows = players.map((each) => row(`${each.place}`, playerLink(each.name), ratingOf(each), `${each.games}`));
  byId("leaders").replaceChildren(...rows);
  byId("ranking").hidden = !rows.length;
  byId("nobody").hidden = rows.length > 0;
  byId("more").hidden = !more;
  byId("more").setAttribute("href", `?page=${Number(QUERY.get("page") ?? 1) + 1}`);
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

/** @param {Result} result */
function resultRow({ ended, opponent, score, rating, change, match }) {
  const word = { 0: "Lost", 0.5: "Drew", 1: "Won" }[score] ?? "";
  const date = new Date(1000 * ended).toLocaleDateString(undefined, { dateStyle: "short" });
  const outcome = match ? html("a", { href: `${SITE}/match/${match}` }, word) : word;
  return row(date, opponent ? playerLink(opponent) : "A former player", outcome, `${rating} (${signed(change)})`);
}

/** @param {PlayerPage} player */
function showPlayer(player) {
  const { name, rating, games, provisional, results } = player;
  document.title = `${name} · CREATOR`;
  say("name", name);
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
  byId("results").replaceChildren(...results.map(resultRow));
  if (results.length) drawGraph([...results].reverse());
  byId("player").hidden = false;
}

if (QUERY.has("name")) load(() => request(`players?${QUERY}`), showPlayer);
else {
  const address = /** @type {const} */ (`leaderboard?${new URLSearchParams({ page: QUERY.get("page") ?? "1" })}`);
  load(
    () => request(address),
    (leaders) => {
      showLeaders(leaders);
      watch(address, leaders.revision, showLeaders);
    },
  );
}
