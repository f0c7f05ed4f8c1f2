/** What stands beside the review's board about the position on show: its best moves, its roll and its chances. */

/** @import {Study} from "./study.js" */
/** @import {Analysis, Candidate, MoveJson} from "api" */
/** @import {Arrow} from "./types.js" */
import { drawChances, percent } from "./chances-bar.js";
import { byId, html, onClick, say } from "./dom.js";
import { TEAMS } from "./types.js";

export const ROLLS = [1, 2, 3, 4, 5, 6];

/** @param {MoveJson} move */
const text = ({ origin, destination }) => `${origin}-${destination}`;

/** The best moves, numbered, and the one that was played. @param {Study} study @returns {Arrow[]} */
export function arrowsOf({ analysis, shown }) {
  const played = shown.played?.move;
  if (!analysis) return played ? [{ move: played, rank: 0, played: true }] : [];
  return analysis.candidates.map(({ move, rank }) => ({
    move,
    rank: rank ?? 0,
    played: Boolean(played && text(played) === text(move)),
  }));
}

/** @param {Study} study @param {Candidate} candidate @param {Arrow} arrow */
function row(study, { move, reason, chance }, { rank, played }) {
  const name = html("strong", {}, `${move.origin}–${move.destination} `);
  if (played) name.append(html("span", { class: "hint" }, "played"));
  const button = html(
    "button",
    { class: played ? "candidate played" : "candidate" },
    html("span", { class: "rank" }, String(rank || "")),
    name,
    html("strong", {}, chance === null ? "" : `${percent(chance)} to win`),
    html("span", { class: "reason hint" }, reason),
  );
  button.addEventListener("click", () => study.play(text(move)));
  return html("li", {}, button);
}

/** @param {Study} study @returns {() => void} What draws it. */
export function mountStudyPanel(study) {
  const list = byId("candidates");
  /** @type {Analysis | null} */
  let listed = null;
  for (const roll of ROLLS) onClick(`roll-${roll}`, () => study.setRoll(roll));
  onClick("pass", () => study.play("pass"));
  onClick("leave-line", () => study.go(study.shown.at));

  return () => {
    const { shown, analysis, problem } = study;
    const { board, line } = shown;
    const scores = TEAMS.map((team) => board.sides[team]).map(
      ({ name, score, needed }) => `${name}: ${score}/${needed}`,
    );
    byId("turn").classList.toggle("over", Boolean(board.outcome));
    byId("rolls").className = board.to_move;
    for (const roll of ROLLS) byId(`roll-${roll}`).ariaPressed = String(roll === board.roll);
    say("status", shown.status);
    say("problem", problem);
    say("standing", `${scores.join(" · ")} squares`);
    say("notice", board.notice);
    say("line", line.length ? `Your line: ${line.join(", ")}` : null);
    byId("pass").hidden = !shown.must_pass;
    byId("leave-line").hidden = !line.length;
    // The last list keeps its room until the next has come, so that nothing jumps.
    if (!analysis && list.contains(document.activeElement)) byId("turn").focus();
    list.ariaBusy = String(!analysis);
    if (!analysis || analysis === listed) return;
    listed = analysis;
    drawChances(analysis.chances);
    list.replaceChildren(...arrowsOf(study).map((arrow, place) => row(study, analysis.candidates[place], arrow)));
  };
}
