/** The live match and what the player does to it. It touches no element and knows no rule. */

/** @import {ApiError} from "./api.js" */
/** @import {Preference} from "./preferences.js" */
/** @import {Match, Move, Square} from "./types.js" */
import { act, fetchMatch, refusal } from "./api.js";
import { ownTeams } from "./types.js";

/** Long enough for the player's pawn to land and the computer's die to be seen. */
const COMPUTER_PAUSE_MS = 300;
/** Long enough to read that a side could not move. */
const PASS_PAUSE_MS = 900;
/** How long a tab that follows another leaves the rolls and the computer's turns to that one. */
const TAKE_OVER_MS = 3000;
/** Refusals after which play simply goes on. */
const PASSING = ["refused", "stale", "invalid", "forbidden"];

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Controller {
  /** @type {Square | null} */
  selected = null;
  /** A legal move that the server has yet to confirm. @type {Move | null} */
  sent = null;
  /** @type {{text: string, code: string, canRetry: boolean} | null} */
  problem = null;
  /** Requests run one after another, so that each names the latest revision. */
  #queue = Promise.resolve();
  #pending = 0;
  /** News that came during a request. @type {Match | null} */
  #news = null;
  #takeOver = 0;
  #autoRoll;
  #onChange;

  /** @param {Match} match @param {Preference} autoRoll @param {() => void} onChange */
  constructor(match, autoRoll, onChange) {
    this.match = match;
    this.#autoRoll = autoRoll;
    this.#onChange = onChange;
  }

  get busy() {
    return this.#pending > 0;
  }

  /** The pawns that can be picked. While the opponent thinks, a player may pick the next. */
  get ownPawns() {
    const { match } = this;
    const teams = match.outcome || match.waiting ? [] : ownTeams(match);
    return teams.length ? match.sides[teams.length > 1 ? match.to_move : teams[0]].pawns : [];
  }

  get reachable() {
    return (this.selected && this.match.destinations[this.selected]) || [];
  }

  /** Whether the die waits for the player. */
  get mustRoll() {
    return this.match.next === "roll" && !this.#nextIsAutomatic();
  }

  /** Takes the steps that need no decision: rolls and the computer's turns. */
  advance() {
    this.#enqueue(async () => this.match);
  }

  /** Fetches the match again and carries on from wherever it stands. */
  retry() {
    this.#enqueue(() => fetchMatch(this.match.id));
  }

  roll() {
    if (this.mustRoll && !this.busy) this.perform("roll");
  }

  /** @param {string} action @param {object} details */
  perform(action, details = {}) {
    this.#enqueue(() => act(this.match, action, details));
  }

  /** Takes in the match as the server has announced it. @param {Match} match */
  receive(match) {
    if (match.revision <= this.match.revision) return;
    if (this.busy) {
      this.#news = match;
      return;
    }
    this.problem = null;
    this.#show(match);
    if (!this.#nextIsAutomatic()) return;
    if (match.mode === "link") this.advance();
    else this.#takeOver = window.setTimeout(() => this.advance(), TAKE_OVER_MS);
  }

  /** @param {Square | null} square */
  select(square) {
    this.selected = square;
    if (!this.problem?.canRetry) this.problem = null;
    this.#onChange();
  }

  /** @param {Square} square */
  tap(square) {
    if (this.ownPawns.includes(square)) this.select(square === this.selected ? null : square);
    else if (this.selected) this.move(this.selected, square);
  }

  /** Any move is sent, since the server says why one is illegal. @param {Square} origin @param {Square} destination */
  move(origin, destination) {
    const { match } = this;
    if (match.next !== "move" || this.busy) {
      this.complain(
        this.mustRoll ? "Roll the die first." : match.outcome ? "The match is over." : "It is not your move.",
      );
      return;
    }
    if (match.destinations[origin]?.includes(destination)) {
      this.sent = { origin, destination };
      this.selected = null;
    }
    this.perform("move", { move: `${origin}-${destination}`, auto_roll: this.#autoRoll.on });
  }

  /** Shows a passing message, unless a graver one is showing. @param {string} text */
  complain(text) {
    if (!this.problem?.canRetry) this.problem = { text, code: "refused", canRetry: false };
    this.#onChange();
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
        const news = this.#news;
        this.#news = null;
        if (news) this.receive(news);
        this.#onChange();
      });
  }

  /** @param {() => Promise<Match>} request */
  async #run(request) {
    try {
      this.#show(await request());
    } catch (error) {
      if (!this.#report(refusal(error))) return;
    }
    while (this.#nextIsAutomatic()) {
      try {
        const [match] = await Promise.all([act(this.match, String(this.match.next), {}), pause(this.#viewingTime())]);
        this.#show(match);
      } catch (error) {
        const { code, match } = refusal(error);
        // Another tab took the same step first, which is no fault.
        if (code === "stale" && match) this.#show(match);
        else return void this.#report(refusal(error));
      }
    }
  }

  #nextIsAutomatic() {
    const { next, sides, to_move } = this.match;
    return next === "computer" || (next === "roll" && (this.#autoRoll.on || sides[to_move].agent !== "human"));
  }

  #viewingTime() {
    const { last, next } = this.match;
    if (next === "computer") return COMPUTER_PAUSE_MS;
    return last && !last.move ? PASS_PAUSE_MS : 0;
  }

  /** @param {ApiError} error @returns {boolean} Whether play can go on. */
  #report({ code, message, match }) {
    const text = code === "refused" ? `Not allowed: ${message.replace(/\.$/, "")}.` : message;
    this.#show(match ?? this.match);
    this.problem = { text, code, canRetry: !PASSING.includes(code) };
    return !this.problem.canRetry;
  }

  /** @param {Match} match */
  #show(match) {
    clearTimeout(this.#takeOver);
    if (match.ply !== this.match.ply && this.problem?.code === "refused") this.problem = null;
    this.match = match;
    this.sent = null;
    // A selection outlasts the opponent's move, unless that move took the pawn.
    if (this.selected && !this.ownPawns.includes(this.selected)) this.selected = null;
    this.#onChange();
  }
}
