/** A player's estimated rating, their results against each level, and their puzzles. */

/** @import {Catalogue, YourJourney, Puzzles, Strength} from "api" */
import { fetchCatalogue, fetchJourney, fetchPuzzles, fetchStrength } from "./api.js";
import { byId, html, onClick, say, svg } from "./dom.js";
import { load, refusal, report } from "./request.js";
import { trail } from "./shapes.js";
import { startMatch } from "./starting.js";
import { tr, trn } from "./words.js";

const [WIDTH, HEIGHT, MARGIN, NAMES] = [300, 130, 8, 56];

/** @param {number[]} ratings @param {Strength["scale"]} scale */
function line(ratings, scale) {
  const all = [...ratings, ...scale.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  /** @param {number} rating */
  const heightOf = (rating) => MARGIN + ((high - rating) / (high - low || 1)) * (HEIGHT - 2 * MARGIN);
  const points = ratings.map((rating, place) => [
    NAMES + (place / (ratings.length - 1)) * (WIDTH - NAMES - MARGIN),
    heightOf(rating),
  ]);
  const marks = scale.flatMap(({ name, rating }) => {
    const y = heightOf(rating);
    return [svg("line", { x1: NAMES, x2: WIDTH, y1: y, y2: y }), svg("text", { x: 0, y }, name)];
  });
  const [cx, cy] = points[points.length - 1];
  const label = tr("From {first} to {last}", { first: ratings[0], last: ratings[ratings.length - 1] });
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  return svg("svg", frame, ...marks, svg("polyline", { points: points.join(" ") }), svg("circle", { cx, cy, r: 4 }));
}

/** @param {Strength} strength */
function showRating({ rating, trend, scale, verdict, basis }) {
  say("rating", rating === null ? null : String(rating));
  say("verdict", verdict);
  say("basis", basis);
  byId("trend").replaceChildren(trend.length > 1 ? line(trend, scale) : "");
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
  say("streak", streak ? days : tr("To start a streak, solve a puzzle of the day by yourself."));
  const retry = trn("Retry {count} missed puzzle", "Retry {count} missed puzzles", missed.length);
  say("missed", missed.length ? retry : null);
  byId("puzzling").hidden = false;
}

onClick("play", () => startMatch(() => null).catch(report));

load(
  () => Promise.all([fetchCatalogue(), fetchJourney(), fetchStrength()]),
  ([catalogue, journey, strength]) => {
    say("play", journey.next && (journey.next.match ? tr("Continue") : tr("Play")));
    showRating(strength);
    showLevels(catalogue, journey, strength);
    byId("standing").hidden = false;
    fetchPuzzles().then(showPuzzles, refusal);
  },
);
