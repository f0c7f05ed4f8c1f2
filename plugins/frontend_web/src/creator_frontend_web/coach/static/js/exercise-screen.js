/** The screen that lessons, puzzles and retries share: one exercise of a course, on the game's own board. */

/** @import {Attempt} from "api" */
/** @import {Course} from "./types.js" */
import { Board } from "./board.js";
import { Cursor } from "./board-cursor.js";
import { mountPointer } from "./board-pointer.js";
import { byId, onClick, showInstead } from "./dom.js";
import { Exercise } from "./exercise.js";
import { drawStep } from "./exercise-panel.js";
import { mountMenu } from "./menu.js";
import { load, refusal } from "./request.js";
import { mountShortcuts } from "./shortcuts.js";
import { Sounds } from "./sounds.js";
import { TEAMS } from "./types.js";
import { Zoom } from "./zoom.js";

const usesKeyboard = () => Boolean(document.querySelector(":focus-visible"));

/** @param {Course} course */
async function fetchWanted(course) {
  const key = course.wanted();
  return { key, attempt: await course.ask(key, {}) };
}

/** @param {Course} course @param {{key: string, attempt: Attempt}} opened */
function mount(course, opened) {
  /** @type {Exercise} */
  let exercise;
  let key = "";
  let leaving = false;
  const board = new Board(byId("board"));
  const sounds = new Sounds((text) => exercise.complain(text));
  const flipped = () => exercise.attempt.team === "RED";
  const cursor = new Cursor(() => exercise, opened.attempt.team, {
    shown: () => exercise.frame,
    flipped,
    moved: showCursor,
  });
  const zoom = new Zoom(board, () => exercise.selected ?? exercise.frame.sides[exercise.attempt.team].target[0]);

  function draw() {
    const { attempt, frame, arrived, selected, advised, said } = exercise;
    const winner = frame.outcome?.winner;
    const solved = attempt.solved && arrived;
    const wording = course.describe(key, attempt, solved);
    const faulted = said ? said.tried : !attempt.solved && wording.played;
    board.draw(frame, {
      targets: attempt.both_targets ? TEAMS : [attempt.team],
      ringed: arrived ? [...attempt.ringed, ...(said?.squares ?? [])] : [],
      rival: said?.rival,
      ranked: faulted ? [{ move: faulted, rank: 0, played: true }] : [],
      lit: winner ? frame.sides[winner].held : [],
      selected,
      advised,
      cursor: cursor.square,
      flipped: flipped(),
    });
    zoom.follow(frame, advised, solved);
    board.root.setAttribute("aria-busy", String(exercise.busy));
    drawStep(exercise, wording);
    sounds.follow(frame, winner === attempt.team ? "win" : undefined);
    if (solved && document.activeElement === byId("board-frame")) byId("next").focus();
  }

  function showCursor() {
    draw();
    board.reveal(cursor.square, "nearest");
  }

  /** @param {{key: string, attempt: Attempt}} fresh */
  function begin(fresh) {
    if (usesKeyboard()) byId("board-frame").focus();
    // Starting again does not undo a slip.
    if (fresh.key === key) fresh.attempt.slipped = exercise.attempt.slipped;
    key = fresh.key;
    exercise = new Exercise(fresh.attempt, (tried) => course.ask(fresh.key, tried), draw);
    // Named in the address, so that a reload or the Back button returns to it once it is solved.
    history.replaceState(null, "", `#${encodeURIComponent(key)}`);
    board.pawns.forget();
    sounds.forget();
    draw();
  }

  function open() {
    board.root.setAttribute("aria-busy", "true");
    load(
      () => fetchWanted(course),
      (fresh) => fresh.key === course.wanted() && begin(fresh),
      (error) => exercise.complain(refusal(error).message),
    );
  }

  async function goOn() {
    if (leaving) return;
    leaving = true;
    try {
      const address = await course.next(key);
      location.assign(address);
      // Until another page has come, a second press would start a second match.
      leaving = !address.startsWith("#");
    } catch (error) {
      leaving = false;
      exercise.complain(refusal(error).message);
    }
  }

  mountPointer(board, () => exercise);
  mountMenu();
  mountShortcuts({
    Escape: () => exercise.select(null),
    b: () => byId("board-frame").focus(),
    h: () => exercise.showSolution(),
    z: () => zoom.toggle(),
  });
  course.follow?.(draw);
  addEventListener("hashchange", open);
  onClick("show", () => exercise.showSolution());
  onClick("zoom", () => zoom.toggle());
  onClick("again", open);
  onClick("next", goOn);
  showInstead("lesson", null);
  begin(opened);
}

/** The address of one of a course's exercises. @param {string | number} key */
export const addressOf = (key) => `#${encodeURIComponent(key)}`;

/** @param {() => Promise<Course | string>} fetchCourse  It gives a sentence if there is nothing to solve. */
export function openCourse(fetchCourse) {
  async function fetchStart() {
    const course = await fetchCourse();
    return typeof course === "string" ? course : { course, opened: await fetchWanted(course) };
  }
  load(
    fetchStart,
    (start) => (typeof start === "string" ? showInstead("lesson", start) : mount(start.course, start.opened)),
    (error) => showInstead("lesson", refusal(error).message),
  );
}
