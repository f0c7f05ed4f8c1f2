/** The lessons, which lead to a first match. */

import { createMatch, fetchAttempt, fetchPlayer } from "./api.js";
import { Contents } from "./contents.js";
import { openCourse } from "./exercise-screen.js";
import { SITE } from "./request.js";

openCourse(async () => {
  const { lessons } = await fetchPlayer();
  if (!lessons.length) return "No lessons are installed.";
  const contents = new Contents(lessons);
  return {
    wanted: () => contents.wanted(),
    ask: fetchAttempt,
    // A match that names nothing is a newcomer's.
    next: async (key) => contents.after(key) ?? `${SITE}/match/${(await createMatch({})).id}`,
    describe(key, _attempt, solved) {
      const [next, skip] = contents.after(key) ? ["Next lesson", "Skip"] : ["Play a match", "Skip to a match"];
      return { title: contents.draw(key, solved), done: "Lesson complete.", next: solved ? next : skip };
    },
  };
});
