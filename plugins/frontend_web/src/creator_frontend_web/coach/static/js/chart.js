/** The graph of a review: BLUE's share from below, RED's from above, and nothing where no chance is known. */

/** @import {Review} from "api" */
import { byId, svg } from "./dom.js";
import { percent, tr } from "./words.js";

/** A press this near to a mistake means that mistake. */
const SNAP_PIXELS = 8;

/** @param {Review} review @param {number} turn */
const across = ({ total }, turn) => (100 * (turn - 1)) / Math.max(1, total - 1);

/** Each unbroken run of known chances, as points. @param {Review} review */
function runs(review) {
  /** @type {{x: number, y: number}[][]} */
  const found = [[]];
  for (const [index, chance] of review.curve.entries()) {
    if (chance === null) found.push([]);
    else found[found.length - 1].push({ x: across(review, index + 1), y: 100 - 100 * chance });
  }
  return found.filter((run) => run.length);
}

/** @param {Review} review @param {number} current  The turn on show. @param {string} blue  Its name. */
export function drawChart(review, current, blue) {
  const { curve, errors, turns } = review;
  byId("graph").hidden = !curve.length;
  const areas = runs(review).flatMap((run) => {
    const line = run.map(({ x, y }) => `L${x} ${y}`).join("");
    const area = (/** @type {number} */ edge) => `M${run[0].x} ${edge}${line}V${edge}z`;
    return [svg("path", { class: "RED", d: area(0) }), svg("path", { class: "BLUE", d: area(100) })];
  });
  const dots = errors.flatMap((turn) => {
    const chance = curve[turn - 1];
    if (typeof chance !== "number") return [];
    const d = `M${across(review, turn)} ${100 - 100 * chance}h0`;
    return ["error", `error inner ${turns[turn - 1].turn.team}`].map((kind) => svg("path", { class: kind, d }));
  });
  const now = svg("path", { class: "now", d: `M${Math.min(100, across(review, current))} 0V100` });
  const last = curve.findLast((chance) => chance !== null) ?? 0;
  byId("chart").ariaLabel = tr("The chance of winning, turn by turn. {side}: {chance} at the end", {
    side: blue,
    chance: percent(last),
  });
  byId("chart").replaceChildren(...areas, svg("path", { class: "level", d: "M0 50H100" }), now, ...dots);
}

/** The turn that a press on the graph means. @param {Review} review @param {MouseEvent} event */
export function turnUnder(review, { clientX }) {
  const { left, width } = byId("chart").getBoundingClientRect();
  const gap = (/** @type {number} */ turn) => Math.abs(left + (width * across(review, turn)) / 100 - clientX);
  const [nearest] = review.errors.filter((turn) => gap(turn) < SNAP_PIXELS).sort((a, b) => gap(a) - gap(b));
  return nearest ?? 1 + Math.round(((clientX - left) / width) * (review.total - 1));
}
