/** The live match and what the player does to it. It touches no element and knows no rule. */

import { fetchMatch } from "./api.js";
import { Pace } from "./pace.js";
import { act, refusal, serverIsBack } from "./request.js";
import { isExhibition, ownTeams } from "./types.js";
/** @import {Preference} from "./preferences.js" */
/** @import {ApiError} from "./request.js" */
/** @import {CreatorMatch, MoveJson} from "api" */
/** @import {Square} from "./types.js" */
import { tr } from "./words.js";

/** Long enough for the player's pawn to land and the computer's die to be seen. */
const COMPUTER_PAUSE_MS = 300;
/** Long enough to read that a side could not move. */
const PASS_PAUSE_MS = 900;
/** A turn of a quick finish. */
const FINISH_PAUSE_MS = 80;
const MOST_TRIES = 4;
/** Refusals after which play simply goes on. */
const PASSING = ["refused", "stale", "invalid", "forbidden"];

/** @param {CreatorMatch} match */
const isComputersTurn = ({ outcome, sides, to_move }) => !outcome && sides[to_move].agent !== "human";

/** Whether only an offer has come or gone between two revisions. @param {CreatorMatch} a @param {CreatorMatch} b */
const isSameTurn = (a, b) =>
  a.plies === b.plies && a.roll === b.roll && a.last?.notation === b.last?.notation && !a.outcome === !b.outcome;

/** Whether an action still means the same, though the match has a later revision. @param {string} action @param {CreatorMatch} meant @param {CreatorMatch} now */
function stillHolds(action, meant, now) {
  if (meant.mode !== "link" || action === "join") return false;
  if (action === "resign" || action === "abort") return now.resigns_as === meant.resigns_as;
  if (action === "accept" || action === "decline")
    return (
      now.offer?.kind === meant.offer?.kind &&
      now.offer?.by === meant.offer?.by &&
      (now.offer?.kind === "draw" || now.plies === meant.plies)
    );
  return action === "offer" ? now.plies === meant.plies : isSameTurn(meant, now);
}

export class Controller {
  /** @type {Square | null} */
  selected = null;
  /** A legal move that the server has yet to confirm. @type {MoveJson | null} */
  sent = null;
  /** @type {{text: string, code: string, canRetry: boolean} | null} */
  problem = null;
  /** Requests run one after another, so that each names the latest revision. */
  #queue = Promise.resolve();
  #pending = 0;
  /** Revisions that wait until the one on show has been seen. @type {CreatorMatch[]} */
  #unseen = [];
  #showing = 0;
  #onNews = () => {};
  #autoRoll;
  #onChange;

  /** @param {CreatorMatch} match @param {Preference} autoRoll @param {() => void} onChange */
  constructor(match, autoRoll, onChange) {
    this.match = match;
    this.#autoRoll = autoRoll;
    this.#onChange = onChange;
    this.pace = new Pace(match.id, () => this.drives && this.#goOn());
  }

  /** Whether two computers play, and wait for this page to ask them. */
  get drives() {
    return isExhibition(this.match) && Boolean(this.match.next);
  }

  /** Whether a request of the player's is under way. */
  get busy() {
    return this.#pending > 0;
  }

  /** Whether the match will go on without the player. */
  get unsettled() {
    const { match } = this;
    const goesOn = match.finishing || (match.auto && isComputersTurn(match) && !match.failure && !isExhibition(match));
    return this.busy || this.#unseen.length > 0 || goesOn;
  }

  /** The pawns that can be picked. While the opponent thinks, a player may pick the next. */
  get ownPawns() {
    const { match } = this;
    const teams = match.outcome || match.waiting || match.finishing ? [] : ownTeams(match);
    return teams.length ? match.sides[teams.length > 1 ? match.to_move : teams[0]].pawns : [];
  }

  get reachable() {
    return (this.selected && this.match.destinations[this.selected]) || [];
  }

  /** Whether the die waits for the player. */
  get mustRoll() {
    return this.match.next === "roll" && !this.#nextIsAutomatic();
  }

  /** Carries on with the match on show. */
  advance() {
    this.#show(this.match);
  }

  /** Goes on after a failure: asks a computer that failed again, or else fetches the match. */
  retry() {
    if (this.match.failure) this.perform("computer");
    else this.#enqueue(() => fetchMatch(this.match.id));
  }

  roll() {
    if (this.mustRoll && !this.busy) this.perform("roll");
  }

  /** @param {string} action @param {object} details */
  perform(action, details = {}) {
    this.#enqueue(async () => {
      // The computer moves meanwhile, which changes nothing about wanting to undo or resign.
      const overtakable = isComputersTurn(this.match) || isComputersTurn(this.#latest);
      const insists = overtakable && ["undo", "resign"].includes(action);
      const meant = this.#latest;
      for (let { revision } = meant, chances = MOST_TRIES; ; ) {
        try {
          return await this.#post(action, { ...details, revision });
        } catch (error) {
          const { code, match } = refusal(error);
          if (code !== "stale" || !--chances || !(insists || stillHolds(action, meant, match))) throw error;
          revision = match.revision;
        }
      }
    });
  }

  /** Takes in the match as the server has announced it. @param {CreatorMatch} match */
  receive(match) {
    if (match.revision <= this.#latest.revision) return;
    this.#unseen.push(match);
    this.#onNews();
    if (!this.#showing) this.#showNext();
  }

  /** @param {Square | null} square */
  select(square) {
    this.selected = square;
    this.dismiss();
  }

  /** Takes a passing message away. */
  dismiss() {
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
    if (match.next !== "move" || this.unsettled) {
      this.complain(
        this.mustRoll
          ? tr("Roll the die first.")
          : match.outcome
            ? tr("The match is over.")
            : tr("It is not your move."),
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

  get #latest() {
    return this.#unseen.at(-1) ?? this.match;
  }

  /** @param {string} action @param {object} body @returns {Promise<CreatorMatch>} */
  #post(action, body) {
    const reply = act(this.match.id, action, body);
    if (action !== "move" && action !== "roll") return reply;
    // News that play has moved on settles it either way, so a reply that hangs holds nothing up.
    const before = this.#latest;
    return new Promise((resolve, reject) => {
      this.#onNews = () => isSameTurn(before, this.#latest) || resolve(this.#latest);
      reply.then(resolve, reject);
    });
  }

  /** @param {() => Promise<CreatorMatch>} request @param {boolean} unasked  Whether the player did not ask for it. */
  #enqueue(request, unasked = false) {
    this.#pending += 1;
    if (!unasked) this.problem = null;
    this.#onChange();
    this.#queue = this.#queue.then(async () => {
      try {
        this.receive(await request());
      } catch (error) {
        this.#report(refusal(error), unasked);
      } finally {
        this.#pending -= 1;
        if (!this.#unseen.length) this.sent = null;
        this.#goOn();
      }
    });
  }

  #goOn() {
    this.#takeAutomaticStep();
    this.#onChange();
  }

  /** A roll, a turn of a quick finish, or a computer's move where the server does not make that unasked. */
  #takeAutomaticStep() {
    if (this.busy || this.#unseen.length || this.problem?.canRetry || !this.#nextIsAutomatic()) return;
    if (this.drives && !this.pace.allowsStep(this.match)) return;
    const { next, revision } = this.match;
    this.#enqueue(() => this.#post(String(next), { revision }), true);
  }

  #nextIsAutomatic() {
    const { next, failure, one_screen } = this.match;
    // One player's setting must not roll for the other.
    if (next === "roll" && one_screen) return false;
    if (next === "roll") return !failure && (this.#autoRoll.on || isComputersTurn(this.match));
    return !failure && (next === "computer" || next === "finish");
  }

  /** @param {ApiError} error @param {boolean} unasked */
  #report({ code, message, match }, unasked) {
    const overtaken = match && match.revision > this.match.revision;
    if (match) this.receive(match);
    // Another tab took the same step first, which is no fault.
    if (unasked && (code === "stale" || overtaken)) return;
    if (unasked && this.drives && code === "busy") return this.pace.holdBack();
    if (unasked && this.drives && code === "refused") return this.pace.pause(true, message);
    const text =
      code === "refused" ? tr("Not allowed: {reason}.", { reason: message.replace(/\p{STerm}$/u, "") }) : message;
    this.problem = { text, code, canRetry: unasked || !PASSING.includes(code) };
    if (code === "unreachable") serverIsBack().then(() => this.problem?.code === code && this.retry());
  }

  #showNext() {
    this.#showing = 0;
    const match = this.#unseen.shift();
    if (!match) return;
    const passed = match.ply > this.match.ply && match.last && !match.last.move;
    const usualPause = passed ? PASS_PAUSE_MS : match.roll && isComputersTurn(match) ? COMPUTER_PAUSE_MS : 0;
    // Two computers keep the pace of whoever drives them.
    const pause = match.finishing ? FINISH_PAUSE_MS : isExhibition(match) ? 0 : usualPause;
    const movedOn = match.ply !== this.match.ply || (match.outcome && !this.match.outcome);
    if (this.problem?.canRetry || (movedOn && this.problem?.code !== "stale")) this.problem = null;
    // A hidden tab's timers are slowed, and nobody is watching it.
    if (pause && !document.hidden) this.#showing = window.setTimeout(() => this.#showNext(), pause);
    this.#show(match);
    if (!this.#showing && this.#unseen.length) this.#showNext();
  }

  /** @param {CreatorMatch} match */
  #show(match) {
    if (match.failure && (ownTeams(match).length || match.next))
      this.problem = { text: match.failure, code: "agent_failed", canRetry: true };
    this.match = match;
    this.sent = null;
    // A selection outlasts the opponent's move, unless that move took the pawn.
    if (this.selected && !this.ownPawns.includes(this.selected)) this.selected = null;
    this.#goOn();
  }
}
