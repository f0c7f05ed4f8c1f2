/** One try at an exercise. The server judges each move; this touches no element and knows no rule. */

/** @import {Attempt, MoveJson, Try} from "api" */
/** @import {Square} from "./types.js" */
import { pause } from "./dom.js";
import { refusal } from "./request.js";
import { tr } from "./words.js";

/** Long enough to see a move land before the reply to it. */
const FRAME_MS = 700;
/** After this many wrong moves in a row, a lesson shows the right one. */
const TRIES_UNAIDED = 3;

export class Exercise {
  /** @type {Square | null} */
  selected = null;
  /** The solution, once it is on show. @type {MoveJson | null} */
  advised = null;
  praise = "";
  problem = "";
  /** What the board shows of an explanation. @type {{squares: Square[], rival: MoveJson | null, tried?: MoveJson | null} | null} */
  said = null;
  /** Whether a move is being judged or shown. */
  busy = false;
  #misses = 0;
  #ask;
  #onChange;

  /** @param {Attempt} attempt @param {(tried: Try) => Promise<Attempt>} ask @param {() => void} onChange */
  constructor(attempt, ask, onChange) {
    this.#ask = ask;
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
      this.complain(
        this.attempt.team === "BLUE"
          ? tr("First pick one of your blue pawns, then where it goes.")
          : tr("First pick one of your red pawns, then where it goes."),
      );
  }

  /** @param {Square} origin @param {Square} destination */
  move(origin, destination) {
    this.#send({ move: `${origin}-${destination}` }, (attempt) => this.#take(attempt));
  }

  showSolution() {
    if (this.attempt.solved) return;
    this.#send({ reveal: true }, (attempt) => {
      this.attempt.theme = attempt.theme;
      this.advised = attempt.hint;
      if (!attempt.explanation?.reason) return;
      this.said = attempt.explanation;
      this.praise = attempt.explanation.reason;
    });
  }

  /** @param {string} text */
  complain(text) {
    this.problem = text;
    this.said = null;
    this.#onChange();
  }

  /** @param {Try} tried @param {(attempt: Attempt) => unknown} use */
  async #send(tried, use) {
    if (this.busy) return;
    this.busy = true;
    if (this.said) this.praise = "";
    this.complain("");
    try {
      const { moves, slipped } = this.attempt;
      const attempt = await this.#ask({ moves, slipped, ...tried });
      this.attempt.slipped = attempt.slipped;
      await use(attempt);
    } catch (error) {
      this.problem = refusal(error).message;
    } finally {
      this.busy = false;
      this.#onChange();
    }
  }

  /** @param {Attempt} attempt */
  async #take(attempt) {
    const { verdict } = attempt;
    this.selected = null;
    if (!verdict?.correct) {
      this.praise = "";
      this.problem = verdict?.text ?? "";
      this.said = verdict?.tried ? verdict : null;
      if (++this.#misses >= TRIES_UNAIDED) this.advised ??= attempt.hint;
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
    if (attempt.solved) this.said = verdict;
  }
}
