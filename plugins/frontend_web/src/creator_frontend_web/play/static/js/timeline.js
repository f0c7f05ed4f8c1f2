/** The match's past: the turns near the one shown, and stepping between them. */

/** @import {CreatorMatch, TurnJson} from "api" */
import { fetchPast, fetchTurns } from "./api.js";
import { refusal, serverIsBack } from "./request.js";

/** The list holds two or three such blocks, so a move costs the same however long the match is. */
const BLOCK = 40;

/** @param {TurnJson} turn */
const factsOf = (turn) => JSON.stringify({ ...turn, description: "" });

export class Timeline {
  /** The earlier position on show, or null for the present. @type {CreatorMatch | null} */
  past = null;
  /** By index from 0. @type {Map<number, TurnJson>} */
  turns = new Map();
  /** Rises whenever turns that were shown prove to be taken back. */
  branch = 0;
  /** The turns that are known to stand. It is replaced when any may have been taken back. @type {Set<number>} */
  #checked = new Set();
  /** @type {number | null} */
  #wanted = null;
  #seeking = false;
  #filling = false;
  #live;
  #onChange;
  #onFault;

  /** @param {CreatorMatch} match @param {() => void} onChange @param {(text: string) => void} onFault */
  constructor(match, onChange, onFault) {
    this.#live = match;
    this.#onChange = onChange;
    this.#onFault = onFault;
    this.#fill();
  }

  get shown() {
    return this.past ?? this.#live;
  }

  /** The indexes of the turns to list. */
  get range() {
    const block = Math.floor(this.shown.ply / BLOCK);
    return { start: Math.max(0, block - 1) * BLOCK, end: Math.min(this.#live.plies, (block + 2) * BLOCK) };
  }

  /** @param {CreatorMatch} match */
  update(match) {
    const before = this.#live;
    this.#live = match;
    if (match.revision === before.revision) return;
    // Revisions that this tab missed may hide a takeback.
    if (match.revision > before.revision + 1) this.#checked = new Set();
    if (match.plies < before.plies) this.#takeBack(match.plies);
    if (match.last) this.#list(match.plies - 1, match.last);
    this.#fill();
  }

  /** @param {number} turns */
  step(turns) {
    this.go((this.#wanted ?? this.#live.plies) + turns);
  }

  /** @param {number} ply */
  go(ply) {
    this.#wanted = Math.max(0, ply) < this.#live.plies ? Math.max(0, ply) : null;
    if (this.#wanted === null) this.#arrive(null);
    else this.#seek();
  }

  /** Returns to the present. @returns {boolean} Whether the past was on show. */
  wake() {
    const wasPast = this.#wanted !== null;
    if (wasPast) this.go(Infinity);
    return wasPast;
  }

  /** @param {CreatorMatch | null} past */
  #arrive(past) {
    this.past = past;
    this.#fill();
    this.#onChange();
  }

  /** One request at a time, so that a held key skips positions instead of queueing them. */
  async #seek() {
    if (this.#seeking) return;
    this.#seeking = true;
    try {
      while (this.#wanted !== null && this.#wanted !== this.past?.ply) {
        const past = await fetchPast(this.#live.id, this.#wanted);
        if (this.#wanted !== null) this.#arrive(past);
      }
    } catch (error) {
      this.#wanted = this.past?.ply ?? null;
      this.#onFault(refusal(error).message);
    } finally {
      this.#seeking = false;
    }
  }

  /** @param {number} index @param {TurnJson} turn */
  #list(index, turn) {
    const listed = this.turns.get(index);
    if (listed && factsOf(listed) !== factsOf(turn)) this.#takeBack(index);
    this.turns.set(index, turn);
    this.#checked.add(index);
  }

  /** @param {number} first */
  #takeBack(first) {
    for (const index of this.turns.keys()) if (index >= first) this.turns.delete(index);
    this.#checked = new Set([...this.#checked].filter((index) => index < first));
    this.branch += 1;
    this.past = this.#wanted = null;
  }

  #firstMissing() {
    const { start, end } = this.range;
    for (let index = start; index < end; index++) if (!this.#checked.has(index)) return index;
    return null;
  }

  async #fill() {
    if (this.#filling) return;
    this.#filling = true;
    try {
      for (let from = this.#firstMissing(); from !== null; from = this.#firstMissing()) {
        const checked = this.#checked;
        const turns = await fetchTurns(this.#live.id, from);
        if (checked !== this.#checked) continue;
        if (!turns.length) break;
        for (const [offset, turn] of turns.entries()) this.#list(from + offset, turn);
        this.#onChange();
      }
    } catch (error) {
      // The connection's own notice covers this, and the next change also asks again.
      if (refusal(error).code === "unreachable") serverIsBack().then(() => this.#fill());
    } finally {
      this.#filling = false;
    }
  }
}
