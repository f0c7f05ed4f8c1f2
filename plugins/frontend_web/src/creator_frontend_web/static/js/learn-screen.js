/** The lessons' screen: the address names a lesson, which is played on the game's own board. */

/** @import {Lesson as ListedLesson, Player} from "./lobby-types.js" */
/** @import {Attempt} from "./types.js" */
import { createMatch, fetchAttempt, fetchPlayer } from "./api.js";
import { Board } from "./board.js";
import { Cursor } from "./board-cursor.js";
import { mountPointer } from "./board-pointer.js";
import { byId, onClick, say } from "./dom.js";
import { Lesson } from "./lesson.js";
import { drawContents, drawStep } from "./lesson-panel.js";
import { mountMenu } from "./menu.js";
import { load, refusal, SITE } from "./request.js";
import { mountShortcuts } from "./shortcuts.js";
import { Sounds } from "./sounds.js";
import { TEAMS } from "./types.js";

/** The lesson in the address, or else the first that is not solved. @param {ListedLesson[]} lessons */
const wanted = (lessons) =>
  lessons.find(({ id }) => `#${encodeURIComponent(id)}` === location.hash) ??
  lessons.find(({ solved }) => !solved) ??
  lessons[0];

const usesKeyboard = () => Boolean(document.querySelector(":focus-visible"));

/** @param {Player} player @param {Attempt} opened */
function mount({ choices, lessons }, opened) {
  let lesson = new Lesson(opened, draw);
  let leaving = false;
  const board = new Board(byId("board"));
  const sounds = new Sounds((text) => lesson.complain(text));
  const flipped = () => lesson.attempt.team === "RED";
  const cursor = new Cursor(() => lesson, opened.team, { shown: () => lesson.frame, flipped, moved: draw });
  const place = () => lessons.findIndex(({ id }) => id === lesson.attempt.id);

  function draw() {
    const { attempt, frame, arrived, selected, advised } = lesson;
    const winner = frame.outcome?.winner;
    board.draw(frame, {
      targets: attempt.both_targets ? TEAMS : [attempt.team],
      ringed: arrived ? attempt.ringed : [],
      lit: winner ? frame.sides[winner].held : [],
      selected,
      advised,
      cursor: cursor.square,
      flipped: flipped(),
    });
    board.root.setAttribute("aria-busy", String(lesson.busy));
    drawStep(lesson, place() === lessons.length - 1);
    sounds.follow(frame, winner === attempt.team ? "win" : undefined);
    if (!attempt.solved || !arrived) return;
    if (document.activeElement === byId("board-frame")) byId("next").focus();
    if (lessons[place()].solved) return;
    lessons[place()].solved = true;
    drawContents(lessons, lessons[place()]);
  }

  /** @param {Attempt} attempt */
  function begin(attempt) {
    if (usesKeyboard()) byId("board-frame").focus();
    lesson = new Lesson(attempt, draw);
    // Named in the address, so that a reload or the Back button returns to it once it is solved.
    history.replaceState(null, "", `#${encodeURIComponent(attempt.id)}`);
    board.pawns.forget();
    drawContents(lessons, lessons[place()]);
    draw();
  }

  function open() {
    const { id } = wanted(lessons);
    board.root.setAttribute("aria-busy", "true");
    load(
      () => fetchAttempt(id),
      (attempt) => id === wanted(lessons).id && begin(attempt),
      (error) => lesson.complain(refusal(error).message),
    );
  }

  async function playMatch() {
    if (leaving) return;
    leaving = true;
    try {
      location.assign(`${SITE}/match/${(await createMatch(choices)).id}`);
    } catch (error) {
      lesson.complain(refusal(error).message);
    } finally {
      leaving = false;
    }
  }

  mountPointer(board, () => lesson);
  mountMenu();
  mountShortcuts({
    Escape: () => lesson.select(null),
    b: () => byId("board-frame").focus(),
    h: () => lesson.showSolution(),
  });
  addEventListener("hashchange", open);
  onClick("show", () => lesson.showSolution());
  onClick("again", open);
  onClick("next", () => {
    const next = lessons[place() + 1];
    if (next) location.hash = encodeURIComponent(next.id);
    else playMatch();
  });
  byId("unavailable").hidden = true;
  byId("lesson").hidden = false;
  begin(opened);
}

/** @param {string} message */
function showUnavailable(message) {
  byId("unavailable").hidden = false;
  say("unavailable-text", message);
}

async function fetchStart() {
  const player = await fetchPlayer();
  return { player, attempt: player.lessons.length ? await fetchAttempt(wanted(player.lessons).id) : null };
}

load(
  fetchStart,
  ({ player, attempt }) => (attempt ? mount(player, attempt) : showUnavailable("No lessons are installed.")),
  (error) => showUnavailable(refusal(error).message),
);
