/** One try at a lesson. The server judges each move; this touches no element and knows no rule. */

/** @import {Attempt, Move, Square} from "./types.js" */
import { fetchAttempt } from "./api.js";
import { pause } from "./dom.js";
import { refusal } from "./request.js";

/** Long enough to see a move land before the reply to it. */
const FRAME_MS = 700;
/** After this many wrong moves in a row, the right one is shown. */
const TRIES_UNAIDED = 3;

export class Lesson {
  /** @type {Square | null} */
  selected = null;
  /** The solution, once it is on show. @type {Move | null} */
  advised = null;
  praise = "";
  problem = "";
  /** Whether a move is being judged or shown. */
  busy = false;
  #misses = 0;
  #onChange;

  /** @param {Attempt} attempt @param {() => void} onChange */
  constructor(attempt, onChange) {
    this.attempt = attempt;
    /** What the board shows: the attempt's own, or a step on the way to it. */
    this.frame = attempt.board;
    this.#onChange = onChange;
  }

  /** Whether the board has caught up with the attempt. */
  get arrived() {
    return this.frame === this.attempt.board;
  }

  get ownPawns() {
    return this.attempt.solved || !this.arrived ? [] : this.frame.sides[this.attempt.team].pawns;
  }

  get reachable() {
    return (this.selected && this.frame.destinations[this.selected]) || [];
  }

  /** What was wrong stays to be read while the next pawn is picked. @param {Square | null} square */
  select(square) {
    this.selected = square;
    this.#onChange();
  }

  /** @param {Square} square */
  tap(square) {
    if (this.ownPawns.includes(square)) this.select(square === this.selected ? null : square);
    else if (this.selected) this.move(this.selected, square);
    else if (this.ownPawns.length)
      this.complain(`First pick one of your ${this.attempt.team.toLowerCase()} pawns, then where it goes.`);
  }

  /** @param {Square} origin @param {Square} destination */
  async move(origin, destination) {
    if (this.busy) return;
    const { id, moves } = this.attempt;
    this.busy = true;
    this.complain("");
    try {
      await this.#take(await fetchAttempt(id, { moves, move: `${origin}-${destination}` }));
    } catch (error) {
      this.problem = refusal(error).message;
    } finally {
      this.busy = false;
      this.#onChange();
    }
  }

  showSolution() {
    if (this.busy) return;
    this.advised = this.attempt.hint;
    this.#onChange();
  }

  /** @param {string} text */
  complain(text) {
    this.problem = text;
    this.#onChange();
  }

  /** @param {Attempt} attempt */
  async #take(attempt) {
    const { verdict } = attempt;
    this.selected = null;
    if (!verdict?.correct) {
      this.praise = "";
      this.problem = verdict?.text ?? "";
      if (++this.#misses >= TRIES_UNAIDED) this.advised = attempt.hint;
      return;
    }
    this.attempt = attempt;
    this.advised = null;
    this.praise = "";
    this.#misses = 0;
    for (const frame of verdict.frames.slice(0, -1)) {
      this.frame = frame;
      this.#onChange();
      await pause(FRAME_MS);
    }
    this.frame = attempt.board;
    this.praise = verdict.text;
  }
}
