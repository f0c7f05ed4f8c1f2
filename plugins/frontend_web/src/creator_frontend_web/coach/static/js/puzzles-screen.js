/** The puzzle of the day, and then a stream that follows the player's results. */

import { fetchAttempt, fetchPuzzles } from "./api.js";
import { byId, say } from "./dom.js";
import { addressOf, openCourse } from "./exercise-screen.js";

openCourse(async () => {
  let puzzles = await fetchPuzzles();
  const first = puzzles.daily.result === null ? puzzles.daily.id : puzzles.next;
  return {
    wanted: () => new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") || first,
    async ask(id, tried) {
      const attempt = await fetchAttempt(id, tried);
      if (tried.move || tried.reveal) puzzles = await fetchPuzzles().catch(() => puzzles);
      return attempt;
    },
    next: async (id) => addressOf((await fetchPuzzles(id)).next),
    describe(id, { name, theme, difficulty, board }, solved) {
      const { daily, standing } = puzzles;
      say("standing", standing || "Only your first try at a puzzle counts. They get harder as you solve them.");
      say("daily", `Puzzle of the day${daily.result === null ? "" : daily.result ? ": solved" : ": tried"}`);
      byId("daily").setAttribute("href", addressOf(daily.id));
      const facts = [`Difficulty ${difficulty}.`, theme && `Theme: ${theme}.`, solved ? standing : board.notice];
      return {
        title: `${id === daily.id ? "Puzzle of the day" : "Puzzle"} · ${name}`,
        done: "Solved.",
        next: solved ? "Next puzzle" : "Skip",
        facts: facts.filter(Boolean).join(" "),
      };
    },
  };
});
