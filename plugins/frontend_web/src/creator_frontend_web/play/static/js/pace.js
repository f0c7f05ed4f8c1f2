/** When two computers take their next step. The server takes none unasked, so a page that rests costs it nothing. */

import { keep, recall, storageKey } from "./preferences.js";
/** @import {CreatorMatch} from "api" */
import { tr } from "./words.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** For a roll, and again for a move. */
const BEAT_MS = 350;
/** Nearly every match that ends is shorter, so this stops only one that was forgotten or goes nowhere. */
const MOST_TURNS_UNATTENDED = 500;
const CROWDED_MS = 1000;
const CROWDED_NOTE_MS = 5000;

export class Pace {
  speed = SPEEDS.find((speed) => String(speed) === recall("speed")) ?? 1;
  /** It is kept, for a reload and for other tabs. */
  paused;
  /** Why, if it paused by itself on this page. */
  reason = "";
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
    this.paused = Boolean(recall(this.#name));
    this.#onChange = onChange;
    document.addEventListener("visibilitychange", onChange);
    addEventListener("storage", ({ key, newValue }) => key === storageKey(this.#name) && this.#take(Boolean(newValue)));
  }

  /** Whether the server has lately had no time for a step. */
  get isCrowded() {
    return performance.now() < this.#crowdedUntil + CROWDED_NOTE_MS;
  }

  /** @param {boolean} paused */
  pause(paused, reason = "") {
    keep(this.#name, paused ? "true" : null);
    this.#take(paused, reason);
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
      this.pause(true, tr("Paused after {turns} turns, in case nobody is watching.", { turns: MOST_TURNS_UNATTENDED }));
    if (this.paused || document.hidden) return false;
    const wait = Math.max(this.#shownAt + BEAT_MS / this.speed, this.#crowdedUntil) - performance.now();
    if (wait > 0) this.#timer = window.setTimeout(this.#onChange, wait);
    return wait <= 0;
  }

  /** @param {boolean} paused */
  #take(paused, reason = "") {
    [this.paused, this.reason] = [paused, reason];
    this.#since = null;
    this.#onChange();
  }
}
