/** The player's mistakes in a match, each to be played again with the same roll. */

import { fetchPlayer, fetchRetry, fetchUncounted, followReview } from "./api.js";
import { Contents } from "./contents.js";
import { addressOf, openCourse } from "./exercise-screen.js";
import { MATCH_ID } from "./request.js";
import { tr } from "./words.js";

openCourse(async () => {
  const analyst = (await fetchPlayer()).analyst.chosen;
  if (analyst === null) return tr("No analyst is installed.");
  // A review would be help, which its own page asks about.
  if ((await fetchUncounted(MATCH_ID)).warning) return tr("This match has not been reviewed yet.");
  const { turns, retries, retried } = await followReview(MATCH_ID, analyst);
  // The review also offers a slip that is too small for its list of mistakes.
  const entries = turns.flatMap(({ label, may_retry }, place) => {
    const isWanted = retries.includes(place + 1) || (may_retry && addressOf(place + 1) === location.hash);
    return isWanted ? [{ id: String(place + 1), name: label, solved: retried.includes(place + 1) }] : [];
  });
  if (!entries.length) return tr("The review found no mistake of yours to retry.");
  const contents = new Contents(entries);
  return {
    wanted: () => contents.wanted(),
    ask: (turn, tried) => fetchRetry(MATCH_ID, analyst, turn, tried),
    next: async (turn) => contents.after(turn) ?? `review${addressOf(turn)}`,
    describe(turn, { board }, solved) {
      const next = contents.after(turn) ? (solved ? tr("Next mistake") : tr("Skip")) : tr("Back to the review");
      const [title, played] = [contents.draw(turn, solved), turns[Number(turn) - 1].turn.move];
      return { title, done: tr("Solved."), next, facts: solved ? "" : board.notice, played };
    },
  };
});
