/** The state of the game screen and what taps do to it. It touches no element and knows no rule. */

/** @import {Match, Square} from "./types.js" */
import { ApiError, act, fetchMatch } from "./api.js";

/** Long enough for the player's pawn to land and the computer's die to be seen. */
const COMPUTER_PAUSE_MS = 350;
/** Long enough to read that a side could not move. */
const PASS_PAUSE_MS = 900;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Controller {
  /** @type {Square | null} */
  selected = null;
  /** @type {{text: string, canRetry: boolean} | null} */
  problem = null;
  /** Requests run one after another, so that each names the latest revision. */
  #queue = Promise.resolve();
  #pending = 0;
  #onChange;

  /**
   * @param {Match} match
   * @param {() => void} onChange
   */
  constructor(match, onChange) {
    this.match = match;
    this.#onChange = onChange;
  }

  get busy() {
    return this.#pending > 0;
  }

  /** Takes the steps that need no decision: rolls and the computer's turns. */
  start() {
    this.#enqueue(async () => this.match);
  }

  /** Fetches the match again and carries on from wherever it stands. */
  retry() {
    this.#enqueue(() => fetchMatch(this.match.id));
  }

  resign() {
    this.#enqueue(() => act(this.match, "resign", {}));
  }

  /** @param {Square} square */
  tap(square) {
    const { match, selected } = this;
    if (match.outcome) return;
    // While the computer thinks, a player may already pick the pawn to move next.
    const mine = [match.sides[match.to_move], ...Object.values(match.sides)].find((side) => side.yours);
    if (mine?.pawns.includes(square)) {
      this.selected = square === selected ? null : square;
      if (!this.problem?.canRetry) this.problem = null;
      this.#onChange();
    } else if (selected && match.next === "move" && !this.busy) {
      // Any square is sent: the server says why when it is not a destination.
      this.#enqueue(() => act(match, "move", { move: `${selected}-${square}` }));
    }
  }

  /** @param {() => Promise<Match>} request */
  #enqueue(request) {
    this.#pending += 1;
    this.problem = null;
    this.#onChange();
    this.#queue = this.#queue
      .then(() => this.#run(request))
      .finally(() => {
        this.#pending -= 1;
        this.#onChange();
      });
  }

  /** @param {() => Promise<Match>} request */
  async #run(request) {
    try {
      this.#show(await request());
      while (this.match.next === "roll" || this.match.next === "computer") {
        const [match] = await Promise.all([act(this.match, this.match.next, {}), pause(this.#viewingTime())]);
        this.#show(match);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#recover(error);
    }
  }

  #viewingTime() {
    const { last, next } = this.match;
    if (next === "computer") return COMPUTER_PAUSE_MS;
    return last && !last.move ? PASS_PAUSE_MS : 0;
  }

  /** @param {ApiError} error */
  #recover({ code, message, match }) {
    if (match) this.#show(match);
    if (code === "stale") this.start();
    const text = code === "refused" ? `Not allowed: ${message}.` : message;
    this.problem = { text, canRetry: code !== "refused" && code !== "stale" };
  }

  /** @param {Match} match */
  #show(match) {
    // A selection outlasts the computer's move, unless that move took the pawn.
    const last = match.ply === this.match.ply ? null : match.last;
    const isSpent = last && (match.sides[last.team].yours || last.move?.destination === this.selected);
    if (isSpent || match.outcome) this.selected = null;
    this.match = match;
    this.#onChange();
  }
}
