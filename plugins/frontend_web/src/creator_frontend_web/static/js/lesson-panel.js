/** What stands beside a lesson's board: the step, the buttons and the list of lessons. */

/** @import {Lesson} from "./lesson.js" */
/** @import {Lesson as ListedLesson} from "./lobby-types.js" */
/** @import {Frame, Team} from "./types.js" */
import { drawDie } from "./die.js";
import { byId, enable, html, say } from "./dom.js";
import { TEAMS } from "./types.js";

/** @param {Frame} frame */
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

/** @param {Lesson} lesson @param {boolean} isLast */
export function drawStep({ attempt, frame, arrived, praise, problem, advised }, isLast) {
  const solved = attempt.solved && arrived;
  const waiting = `${frame.sides[frame.to_move].name} replies…`;
  byId("die").className = frame.to_move;
  byId("die").hidden = solved;
  drawDie(byId("die"), frame.roll);
  drawScores(frame);
  say("status", solved ? "Lesson complete." : arrived ? `Your turn: you rolled ${frame.roll}.` : waiting);
  say("task", arrived ? attempt.text : null);
  say("praise", problem && !solved ? null : praise);
  say("last-turn", frame.last && frame.last.team !== attempt.team ? frame.last.description : null);
  say("problem", problem);
  say("advice", advised && `Move ${advised.origin} to ${advised.destination}.`);
  byId("show").hidden = solved;
  enable("show", Boolean(attempt.hint) && arrived);
  byId("again").hidden = !attempt.moves.length;
  say("next", solved ? (isLast ? "Play a match" : "Next lesson") : isLast ? "Skip to a match" : "Skip");
  byId("next").classList.toggle("primary", solved);
}

/** @param {ListedLesson[]} lessons @param {ListedLesson} current */
export function drawContents(lessons, current) {
  const entries = lessons.map((lesson, index) => {
    const step = lesson.solved
      ? html("span", { class: "step solved", role: "img", "aria-label": "Solved:" }, "✓")
      : html("span", { class: "step" }, String(index + 1));
    const link = html("a", { href: `#${encodeURIComponent(lesson.id)}` }, step, lesson.name);
    if (lesson === current) link.setAttribute("aria-current", "step");
    return html("li", {}, link);
  });
  byId("lessons").replaceChildren(...entries);
  say("lesson-title", `${lessons.indexOf(current) + 1}/${lessons.length} · ${current.name}`);
  document.title = `${current.name} · Learn · CREATOR`;
}
