/** The puzzle of the day, a stream that follows the player's results, and the puzzles that they missed. */

import { fetchAttempt, fetchPuzzles, onNewDay } from "./api.js";
import { byId, say } from "./dom.js";
import { addressOf, openCourse } from "./exercise-screen.js";
import { load, refusal } from "./request.js";
import { tr, trn } from "./words.js";

/** Before a puzzle's id in the address, it leads on through the missed ones. Alone, it is the first of them. */
const AGAIN = "again~";

/** @param {string} key */
const idOf = (key) => (key.startsWith(AGAIN) ? key.slice(AGAIN.length) : key);

openCourse(async () => {
  let puzzles = await fetchPuzzles();
  const { first } = puzzles;

  /** @param {boolean} isDaily */
  function drawMenu(isDaily) {
    const { daily, missed, standing } = puzzles;
    say("standing", standing || tr("Only your first try at a puzzle counts. They get harder as you solve them."));
    say("daily", isDaily ? null : tr("Puzzle of the day"));
    byId("daily").setAttribute("href", addressOf(daily.id));
    say(
      "missed",
      missed.length ? trn("Retry {count} missed puzzle", "Retry {count} missed puzzles", missed.length) : null,
    );
  }

  return {
    wanted() {
      const key = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") || first;
      if (key !== AGAIN) return key;
      return puzzles.missed.length ? AGAIN + puzzles.missed[0] : first;
    },
    async ask(key, tried) {
      const attempt = await fetchAttempt(idOf(key), tried);
      if (tried.move || tried.reveal) puzzles = await fetchPuzzles().catch(() => puzzles);
      return attempt;
    },
    async next(key) {
      puzzles = await fetchPuzzles(idOf(key));
      return addressOf(key.startsWith(AGAIN) && puzzles.next_missed ? AGAIN + puzzles.next_missed : puzzles.next);
    },
    follow(redraw) {
      onNewDay(() =>
        load(
          fetchPuzzles,
          (fresh) => {
            puzzles = fresh;
            redraw();
          },
          refusal,
        ),
      );
    },
    describe(key, { theme, difficulty, board }, solved) {
      const isDaily = key === puzzles.daily.id;
      const other = key.startsWith(AGAIN) ? tr("Missed puzzle") : tr("Puzzle");
      const [isFinished, { streak, daily }] = [isDaily && solved, puzzles];
      const earned = trn("Your daily streak is {count} day.", "Your daily streak is {count} days.", streak);
      const facts = [
        theme ? tr("Theme: {theme}.", { theme }) : board.notice,
        isFinished && (daily.solved ? earned : tr("The answer was shown, so it adds nothing to your streak.")),
      ];
      drawMenu(isDaily);
      return {
        title: `${isDaily ? tr("Puzzle of the day") : other} · ${tr("Difficulty {level}", { level: difficulty })}`,
        done: tr("Solved."),
        next: solved ? tr("Next puzzle") : tr("Skip"),
        facts: facts.filter(Boolean).join(" "),
      };
    },
  };
});
