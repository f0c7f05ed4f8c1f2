/** What stands beside an exercise's board: its title, the step and the buttons. */

/** @import {Exercise} from "./exercise.js" */
/** @import {BoardJson, Team} from "api" */
/** @import {Wording} from "./types.js" */
import { drawDie } from "./die.js";
import { byId, enable, html, say } from "./dom.js";
import { TEAMS } from "./types.js";
import { tr } from "./words.js";

/** @param {BoardJson} frame */
function drawScores({ sides }) {
  const score = (/** @type {Team} */ team) =>
    html(
      "span",
      { class: team },
      html("span", { class: "emblem", role: "img", "aria-label": `${sides[team].name}:` }),
      `${sides[team].score}/${sides[team].needed}`,
    );
  const [root, scores] = [byId("scores"), TEAMS.map(score)];
  // It is in a live region, which repeats whatever is written to it.
  if (root.textContent !== scores.map((each) => each.textContent).join("")) root.replaceChildren(...scores);
}

/** @param {Exercise} exercise @param {Wording} wording */
export function drawStep({ attempt, frame, arrived, praise, problem, advised, said }, { title, done, next, facts }) {
  const solved = attempt.solved && arrived;
  const waiting = tr("{side} replies…", { side: frame.sides[frame.to_move].name });
  byId("die").className = frame.to_move;
  byId("die").hidden = solved;
  drawDie(byId("die"), frame.roll);
  drawScores(frame);
  say("status", solved ? done : arrived ? tr("You rolled {roll}.", { roll: frame.roll ?? "" }) : waiting);
  // A phone has room for one thing to read, and a lesson's task is needed throughout.
  const isTold = Boolean(said && !attempt.hint);
  say("task", arrived && !isTold ? attempt.text : null);
  say("facts", facts ?? null);
  say("lesson-title", title);
  document.title = `${title} · CREATOR`;
  const move =
    advised && tr("Move {origin} to {destination}.", { origin: advised.origin, destination: advised.destination });
  const isShown = Boolean(move && said && praise);
  byId("turn").classList.toggle("solved", solved);
  say("praise", problem && !solved ? null : isShown ? `${move} ${praise}` : praise);
  say("last-turn", frame.last && frame.last.team !== attempt.team ? frame.last.description : null);
  say("problem", problem);
  say("advice", isShown ? null : move);
  byId("show").hidden = solved;
  enable("show", arrived);
  byId("again").hidden = !attempt.moves.length;
  say("next", next);
  byId("next").classList.toggle("primary", solved);
}
