/** When two computers take their next step. The server takes none unasked, so a page that rests costs it nothing. */

/** @import {CreatorMatch} from "api" */
import { keep, recall, storageKey } from "./preferences.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** For a roll, and again for a move. */
const BEAT_MS = 350;
/** Nearly every match that ends is shorter, so this stops only one that was forgotten or goes nowhere. */
const MOST_TURNS_UNATTENDED = 500;
const CROWDED_MS = 1000;
const CROWDED_NOTE_MS = 5000;

export class Pace {
  speed = SPEEDS.find((speed) => String(speed) === recall("speed")) ?? 1;
  /** What to say while it is paused. It is kept, for a reload and for other tabs. @type {string | null} */
  paused;
  #name;
  #revision = -1;
  #shownAt = 0;
  #crowdedUntil = -Infinity;
  /** The turn from which it has run by itself. @type {number | null} */
  #since = null;
  #timer = 0;
  #onChange;

  /** @param {string} id  The match's. @param {() => void} onChange  Also called when a step has become due. */
  constructor(id, onChange) {
    this.#name = `paused.${id}`;
    this.paused = recall(this.#name);
    this.#onChange = onChange;
    document.addEventListener("visibilitychange", onChange);
    addEventListener("storage", ({ key, newValue }) => key === storageKey(this.#name) && this.#take(newValue));
  }

  /** Whether the server has lately had no time for a step. */
  get isCrowded() {
    return performance.now() < this.#crowdedUntil + CROWDED_NOTE_MS;
  }

  /** @param {string | null} reason  Null resumes. */
  pause(reason) {
    keep(this.#name, reason);
    this.#take(reason);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    keep("speed", String(speed));
    this.#onChange();
  }

  /** Waits a little, and not as long as the other pages that were refused. */
  holdBack() {
    this.#crowdedUntil = performance.now() + CROWDED_MS * (1 + Math.random());
  }

  /** Whether the match on show may go on now. @param {CreatorMatch} match */
  allowsStep({ revision, plies }) {
    clearTimeout(this.#timer);
    if (revision !== this.#revision) [this.#revision, this.#shownAt] = [revision, performance.now()];
    this.#since ??= plies;
    if (!this.paused && plies - this.#since >= MOST_TURNS_UNATTENDED)
      this.pause(`Paused after ${MOST_TURNS_UNATTENDED} turns, in case nobody is watching.`);
    if (this.paused || document.hidden) return false;
    const wait = Math.max(this.#shownAt + BEAT_MS / this.speed, this.#crowdedUntil) - performance.now();
    if (wait > 0) this.#timer = window.setTimeout(this.#onChange, wait);
    return wait <= 0;
  }

  /** @param {string | null} paused */
  #take(paused) {
    this.paused = paused;
    this.#since = null;
    this.#onChange();
  }
}
