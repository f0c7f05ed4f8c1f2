/** A review's summary: the course of the match, each side's errors and luck, and the costliest turns. */

/** @import {Match, Review} from "./types.js" */
import { byId, dialog, html, say, svg } from "./dom.js";
import { teamTable } from "./team-table.js";

const COSTLIEST = 3;

/** @param {number} share */
const points = (share) => Math.round(share * 100);

/** The sides take turns. @param {number} ply @param {Match} match */
const moverOf = (ply, { last, plies }) => (((plies - ply) % 2 === 0) === (last?.team === "BLUE") ? "BLUE" : "RED");

/** @param {Review} review @param {Match} match */
function chart({ turns }, match) {
  const chances = [0.5];
  for (const [index, { chance }] of turns.entries()) {
    // Each chance is its mover's.
    const byBlue = moverOf(index + 1, match) === "BLUE";
    chances.push(chance === null ? chances[index] : byBlue ? chance : 1 - chance);
  }
  const line = chances.map((chance, ply) => `L${(100 * ply) / turns.length} ${100 - 100 * chance}`).join("");
  const label = `BLUE's chance of winning, turn by turn, ending at ${points(chances[turns.length])}%`;
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("rect", { class: "RED", width: 100, height: 100 }),
    svg("path", { class: "BLUE", d: `M0 100${line}V100z` }),
    svg("path", { class: "level", d: "M0 50H100" }),
  );
}

/** @param {Review} review @param {Match} match @param {(ply: number) => void} go */
export function showReview(review, match, go) {
  const table = teamTable(match, ["Inaccuracies", "Mistakes", "Blunders", "Luck"], (team) => {
    const { grades, luck } = review.sides[team];
    return [
      grades.inaccuracy ?? 0,
      grades.mistake ?? 0,
      grades.blunder ?? 0,
      `${points(luck) > 0 ? "+" : ""}${points(luck)}`,
    ];
  });
  const errors = review.turns.map((turn, index) => ({ ...turn, ply: index + 1 })).filter((turn) => turn.better);
  const buttons = errors
    .sort((a, b) => b.loss - a.loss)
    .slice(0, COSTLIEST)
    .map(({ ply, grade, loss }) => {
      const { name } = match.sides[moverOf(ply, match)];
      const button = html("button", { class: "button" }, `Turn ${ply}: ${grade} by ${name}, −${points(loss)}`);
      button.addEventListener("click", () => go(ply));
      return button;
    });
  byId("review-body").replaceChildren(
    ...(review.turns.some(({ chance }) => chance !== null) ? [chart(review, match)] : []),
    table,
  );
  byId("review-errors").replaceChildren(...buttons);
  say("review-note", review.note);
  dialog("review-dialog").showModal();
}
