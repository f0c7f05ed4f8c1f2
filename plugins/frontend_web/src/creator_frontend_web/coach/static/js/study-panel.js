/** What stands beside the review's board about the position on show: its best moves, its roll and its chances. */

/** @import {Study} from "./study.js" */
/** @import {Advice, Analysis, Candidate, Comment, MoveJson} from "api" */
/** @import {Arrow} from "./types.js" */
import { drawChances } from "./chances-bar.js";
import { byId, html, onClick, say } from "./dom.js";
import { TEAMS } from "./types.js";
import { percent, tr, trc } from "./words.js";

export const ROLLS = [1, 2, 3, 4, 5, 6];

/** @param {MoveJson} move */
const text = ({ origin, destination }) => `${origin}-${destination}`;

/** @param {string} turn  Such as "4 e2-e6" or "3 pass". */
function tried(turn) {
  const [roll, move] = turn.split(" ");
  return `${move === "pass" ? trc("move", "pass") : move} (${roll})`;
}

/** The best moves, numbered, and the one that was played. @param {Study} study @returns {Arrow[]} */
function arrowsOf({ analysis, shown }) {
  const played = shown.played?.move;
  if (!analysis) return played ? [{ move: played, rank: 0, played: true }] : [];
  return analysis.candidates.map(({ move, rank }) => ({
    move,
    rank: rank ?? 0,
    played: Boolean(played && text(played) === text(move)),
  }));
}

/**
 * The listed move that is pointed at; or else the played move and the best, with the review's explanation if it has one.
 * @param {Study} study @param {Advice | null} explained
 */
export function drawingOf(study, explained) {
  const [candidates, arrows] = [study.analysis?.candidates ?? [], arrowsOf(study)];
  const place = study.pointed ? candidates.indexOf(study.pointed) : -1;
  const isAsked = place >= 0 && !(explained && arrows[place].played);
  const told = isAsked ? candidates[place] : (explained ?? candidates[0]);
  const pair = arrows.filter(({ rank, played }) => rank === 1 || played).map((each) => ({ ...each, rank: 0 }));
  return { ranked: isAsked ? [arrows[place]] : pair, ringed: told?.squares, rival: told?.rival };
}

/** @param {Study} study @param {Candidate} candidate @param {Arrow} arrow */
function row(study, candidate, { rank, played }) {
  const { move, reason, chance } = candidate;
  const name = html("strong", {}, `${move.origin}–${move.destination} `);
  if (played) name.append(html("span", { class: "hint" }, trc("move", "played")));
  const button = html(
    "button",
    { class: played ? "candidate played" : "candidate" },
    html("span", { class: "rank" }, String(rank || "")),
    name,
    html("strong", {}, chance === null ? "" : tr("{chance} to win", { chance: percent(chance) })),
    html("span", { class: "reason hint" }, reason),
  );
  // A finger cannot hover, so its first tap only points. Noted before the mouse events that a tap also sends.
  let onlyPoints = false;
  button.addEventListener("pointerup", ({ pointerType }) => {
    onlyPoints = pointerType !== "mouse" && study.pointed !== candidate;
  });
  button.addEventListener("click", () => {
    if (onlyPoints) study.pointAt(candidate);
    else study.play(text(move));
    onlyPoints = false;
  });
  // Not on entering: a new row under a mouse at rest would take the board from the remark.
  for (const type of ["mousemove", "focus"]) {
    button.addEventListener(type, () => study.pointed === candidate || study.pointAt(candidate));
  }
  for (const type of ["mouseleave", "blur"]) button.addEventListener(type, () => study.pointAt(null));
  return html("li", {}, button);
}

/** @param {Study} study @returns {(comment?: Comment) => void} What draws it. */
export function mountStudyPanel(study) {
  const list = byId("candidates");
  /** @type {Analysis | null} */
  let listed = null;
  let movesTried = 0;
  for (const roll of ROLLS) onClick(`roll-${roll}`, () => study.setRoll(roll));
  onClick("pass", () => study.play("pass"));
  onClick("leave-line", () => study.go(study.shown.at));

  return (comment) => {
    const { shown, analysis, problem } = study;
    const { board, line } = shown;
    const scores = TEAMS.map((team) => board.sides[team]).map(({ name, score, needed }) =>
      tr("{side}: {held} of {needed} squares", { side: name, held: score, needed }),
    );
    byId("turn").classList.toggle("over", Boolean(board.outcome));
    byId("rolls").className = board.to_move;
    for (const roll of ROLLS) byId(`roll-${roll}`).ariaPressed = String(roll === board.roll);
    say("status", shown.status);
    say("problem", problem);
    say("standing", scores.join(" · "));
    say("notice", board.notice);
    say(
      "line",
      line.length
        ? tr("Tried from turn {turn}: {moves}.", { turn: shown.at + 1, moves: line.map(tried).join(", ") })
        : null,
    );
    byId("pass").hidden = !shown.must_pass;
    byId("leave-line").hidden = !line.length;
    // Whose moves are listed now, and the way back, may have slid under the board.
    if (line.length > movesTried) byId("status").scrollIntoView({ block: "nearest" });
    movesTried = line.length;
    // The last list keeps its room until the next has come, so that nothing jumps.
    if (!analysis && list.contains(document.activeElement)) byId("turn").focus();
    list.ariaBusy = String(!analysis);
    if (analysis && analysis !== listed) {
      listed = analysis;
      drawChances(analysis.chances);
      list.replaceChildren(...arrowsOf(study).map((arrow, place) => row(study, analysis.candidates[place], arrow)));
    }
    for (const [place, each] of list.querySelectorAll(".candidate").entries()) {
      each.classList.toggle("pointed", listed?.candidates[place] === study.pointed);
    }
    // What a mistake achieved would read as praise.
    const reason = list.querySelector(".played .reason");
    if (analysis && reason && comment?.better) reason.textContent = comment.fault || comment.grading;
  };
}
