/** Learn, Puzzles, Progress and Continue, at the top of the first page. The one that the player needs next stands out. */

/** @import {YourJourney, Lesson, Listed, Puzzles} from "api" */
import { fetchUncounted } from "./api.js";
import { byId, say } from "./dom.js";
import { refusal } from "./request.js";
import { tr } from "./words.js";

/** @type {Listed[]} */
let listed = [];
/** @type {string | null | undefined} The match that Play goes on with, which needs no door. */
let offered;
/** @type {Map<string, string>} By match, the sentence that a win in it will not count. Help is never taken back. */
const uncounted = new Map();

/** @param {Lesson[]} lessons */
export function showLessons(lessons) {
  const solved = lessons.filter((lesson) => lesson.solved).length;
  byId("learn").hidden = !lessons.length;
  byId("learn").classList.toggle("next", solved < lessons.length);
  if (solved) say("learn-note", tr("{done} of {total} lessons done", { done: solved, total: lessons.length }));
}

/** @param {Puzzles} puzzles */
export function showPuzzles({ daily }) {
  say("puzzles-note", daily.solved ? tr("Today's is done. Try more") : tr("A new one each day"));
}

/** On a shared computer it may be somebody else's. @param {{name: string | null, owner?: boolean}} profile */
export function showName({ name, owner }) {
  const unnamed = owner ? tr("Playing as this computer's player") : null;
  say("playing-as", name ? tr("Playing as {name}", { name }) : unnamed);
}

/** @param {YourJourney} journey @param {string | null | undefined} underPlay  The id of the match that Play goes on with. */
export function showJourney({ summary }, underPlay) {
  say("progress-note", summary);
  offered = underPlay;
  showLatest(listed);
}

/** @param {Listed[]} matches  The first page of them. */
export function showLatest(matches) {
  listed = matches;
  const own = matches.find(({ id }) => id === offered);
  /** Play's own match, or one that would read the same. @param {Listed} match */
  const isOffered = ({ title, opponent }) => title === own?.title && opponent === own.opponent;
  // One without a mode needs a plugin that is gone.
  const latest = matches.find((match) => !match.finished && !match.out && match.mode && !isOffered(match));
  byId("resume").hidden = !latest;
  byId("to-mine").hidden = !matches.length;
  if (!latest) return;
  const caveat = uncounted.get(latest.id);
  byId("resume").setAttribute("href", latest.url);
  byId("resume").className = caveat ? "door uncounted" : "door next";
  say("resume-note", `${latest.formation ? latest.title : latest.game_name} · ${caveat ?? latest.state}`);
  if (caveat || !latest.formation || latest.mode === "link") return;
  fetchUncounted(latest.id).then(({ text }) => {
    if (!text) return;
    uncounted.set(latest.id, text);
    showLatest(listed);
  }, refusal);
}
