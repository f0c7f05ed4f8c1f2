/** The lessons, which lead to a first match. */

import { createMatch, fetchAttempt, fetchPlayer } from "./api.js";
import { Contents } from "./contents.js";
import { openCourse } from "./exercise-screen.js";
import { SITE } from "./request.js";
import { tr } from "./words.js";

openCourse(async () => {
  const { lessons } = await fetchPlayer();
  if (!lessons.length) return tr("No lessons are installed.");
  const contents = new Contents(lessons);
  return {
    wanted: () => contents.wanted(),
    ask: fetchAttempt,
    // A match that names nothing is a newcomer's.
    next: async (key) => contents.after(key) ?? `${SITE}/match/${(await createMatch({})).id}`,
    describe(key, _attempt, solved) {
      const [next, skip] = contents.after(key)
        ? [tr("Next lesson"), tr("Skip")]
        : [tr("Play a match"), tr("Skip to a match")];
      return { title: contents.draw(key, solved), done: tr("Lesson complete."), next: solved ? next : skip };
    },
  };
});
