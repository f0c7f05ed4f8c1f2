/** A player's estimated rating, their results against each level, and their puzzles. */

/** @import {Catalogue, YourJourney, Puzzles, Strength} from "api" */
import { fetchCatalogue, fetchJourney, fetchPuzzles, fetchStrength } from "./api.js";
import { byId, html, say, svg } from "./dom.js";
import { load, refusal } from "./request.js";
import { trail } from "./shapes.js";
import { tr, trn } from "./words.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 80, 6];
/** Or a wobble of ten points would fill the picture. */
const LEAST_SPAN = 200;

/** @param {number[]} ratings */
function line(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const span = Math.max(high - low, LEAST_SPAN);
  const points = ratings.map((rating, place) => [
    MARGIN + (place / (ratings.length - 1)) * (WIDTH - 2 * MARGIN),
    HEIGHT / 2 - ((rating - (low + high) / 2) / span) * (HEIGHT - 2 * MARGIN),
  ]);
  const [cx, cy] = points[points.length - 1];
  const label = tr("From {first} to {last}", { first: ratings[0], last: ratings[ratings.length - 1] });
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  return svg("svg", frame, svg("polyline", { points: points.join(" ") }), svg("circle", { cx, cy, r: 4 }));
}

/** @param {Strength} strength */
function showRating({ rating, rough, trend, verdict, basis }) {
  say("rating", rating === null ? null : `${rating}${rough ? "?" : ""}`);
  say("verdict", verdict);
  say("basis", basis);
  byId("trend").replaceChildren(trend.length > 1 ? line(trend) : "");
}

/** @param {Catalogue} catalogue @param {YourJourney} journey @param {Strength} strength */
function showLevels(catalogue, { chapters, next, heading, summary }, { scores }) {
  const formations = new Map(catalogue.formations.map((each) => [each.id, each]));
  const rows = scores.map(({ opponent, text }) => {
    const chapter = chapters.find((each) => each.opponent === opponent.id);
    const rating = opponent.rating === null ? "" : tr("rated {rating}", { rating: opponent.rating });
    const name = html("p", {}, html("strong", {}, opponent.name), " ", html("span", { class: "hint" }, rating));
    const nextId = next?.opponent === opponent.id ? next.formation : undefined;
    const steps = chapter ? trail(chapter, formations, nextId) : "";
    return html("li", {}, html("div", {}, name, html("p", { class: "score" }, text)), steps);
  });
  say("levels-title", [heading, summary].filter(Boolean).join(" · ") || tr("Levels"));
  byId("scores").replaceChildren(...rows);
  byId("levels").hidden = !rows.length;
}

/** @param {Puzzles} puzzles */
function showPuzzles({ streak, missed }) {
  const days = trn("Your daily streak is {count} day.", "Your daily streak is {count} days.", streak);
  say("streak", streak ? days : tr("Solve today's puzzle to start a streak."));
  const retry = trn("Retry {count} missed puzzle", "Retry {count} missed puzzles", missed.length);
  say("missed", missed.length ? retry : null);
  byId("puzzling").hidden = false;
}

load(
  () => Promise.all([fetchCatalogue(), fetchJourney(), fetchStrength()]),
  ([catalogue, journey, strength]) => {
    showRating(strength);
    showLevels(catalogue, journey, strength);
    byId("standing").hidden = false;
    fetchPuzzles().then(showPuzzles, refusal);
  },
);
