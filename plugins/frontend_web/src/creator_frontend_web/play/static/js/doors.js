/** Learn, Puzzles and Continue, at the top of the first page. The one that the player needs next stands out. */

/** @import {Lesson, Listed, Puzzles} from "api" */
import { byId, say } from "./dom.js";

/** @param {Lesson[]} lessons */
export function showLessons(lessons) {
  const solved = lessons.filter((lesson) => lesson.solved).length;
  byId("learn").hidden = !lessons.length;
  byId("learn").classList.toggle("next", solved < lessons.length);
  if (solved) say("learn-note", `${solved} of ${lessons.length} lessons done`);
}

/** @param {Puzzles} puzzles */
export function showPuzzles({ daily }) {
  if (daily.result !== null) say("puzzles-note", "Today's is done. Try more");
}

/** On a shared computer it may be somebody else's. @param {{name: string | null, owner?: boolean}} profile */
export function showName({ name, owner }) {
  say("playing-as", name || owner ? `Playing as ${name ?? "this computer's player"}` : null);
}

/** @param {Listed[]} matches  The first page of them. */
export function showLatest(matches) {
  const door = byId("resume");
  // One without a mode needs a plugin that is gone.
  const latest = matches.find(({ finished, out, mode }) => !finished && !out && mode);
  door.classList.toggle("next", Boolean(latest));
  door.ariaDisabled = latest ? null : "true";
  if (latest) door.setAttribute("href", latest.url);
  else door.removeAttribute("href");
  const name = latest?.formation ? latest.title : latest?.game_name;
  say("resume-note", latest ? `${name} · ${latest.state}` : "No match under way");
  byId("to-mine").hidden = !matches.length;
}
