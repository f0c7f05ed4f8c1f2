/** The leaderboard; or, with ?name=, one player's results and graph. */

/** @import {Leaderboard, PlayerPage, Result} from "api" */
import { byId, html, say, svg } from "./dom.js";
import { watch } from "./live.js";
import { playerLink, ratingOf, signed } from "./people.js";
import { load, request, SITE } from "./request.js";
import { dated, figure, tr, trc, trNodes, trn } from "./words.js";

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
  const rows = players.map((each) => row(figure(each.place), playerLink(each), ratingOf(each), figure(each.games)));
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
  byId("graph").ariaLabel = tr("The rating, match by match, from {first} to {last}", {
    first: ratings[0],
    last: ratings[results.length],
  });
  say("highest", `${high}`);
  say("lowest", `${low}`);
}

/** @param {Result} result @param {boolean} [bot]  A bot is rated only against bots. */
function resultRow({ ended, opponent, score, rating, change, match }, bot) {
  const word = { 0: trc("result", "Lost"), 0.5: trc("result", "Drew"), 1: trc("result", "Won") }[score] ?? "";
  const date = dated(ended, { dateStyle: "short" });
  const outcome = match ? html("a", { href: `${SITE}/match/${match}` }, word) : word;
  return row(
    date,
    opponent ? playerLink({ name: opponent, bot }) : tr("A former player"),
    outcome,
    `${rating} (${signed(change)})`,
  );
}

/** @param {PlayerPage} player */
function standingOf({ rating, games, provisional, results }) {
  if (!games) return tr("No rated match yet.");
  const rated = provisional
    ? trn(
        "Rated {rating}, provisionally, after {count} rated match.",
        "Rated {rating}, provisionally, after {count} rated matches.",
        games,
        { rating },
      )
    : trn("Rated {rating} after {count} rated match.", "Rated {rating} after {count} rated matches.", games, {
        rating,
      });
  const [won, drawn, lost] = [1, 0.5, 0].map((points) => results.filter(({ score }) => score === points).length);
  const record =
    games > results.length
      ? tr("Of the last {total}, won {won}, drew {drawn}, lost {lost}.", { total: results.length, won, drawn, lost })
      : tr("Won {won}, drew {drawn}, lost {lost}.", { won, drawn, lost });
  return `${rated} ${record}`;
}

/** @param {PlayerPage} player */
function showPlayer(player) {
  const { name, results, bot, maker } = player;
  document.title = `${name} · CREATOR`;
  say("name", bot ? tr("[bot] {name}", { name }) : name);
  if (maker)
    byId("maker").replaceChildren(...trNodes("A program, run by {name}.", { name: playerLink({ name: maker }) }));
  else say("maker", tr("A program, run by this server's owner."));
  byId("maker").hidden = !bot;
  if (bot) byId("own-board").setAttribute("href", "?bots=true");
  byId("challenge-player").hidden = player.yours;
  byId("challenge-player").setAttribute("href", `${SITE}/lobby?${new URLSearchParams({ invite: name })}`);
  say("standing", standingOf(player));
  byId("history").hidden = !results.length;
  byId("results").replaceChildren(...results.map((result) => resultRow(result, bot)));
  if (results.length) drawGraph([...results].reverse());
  byId("player").hidden = false;
}

if (QUERY.has("name")) load(() => request(`players?${QUERY}`), showPlayer);
else {
  const address = /** @type {const} */ (`leaderboard?${new URLSearchParams(PAGE)}`);
  if (PAGE.bots === "true") {
    say("board-title", tr("Bots' leaderboard"));
    say("nobody", tr("No bot is rated here yet. Bots are rated by playing each other, as in a rated tournament."));
    say("other-board", tr("People"));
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
