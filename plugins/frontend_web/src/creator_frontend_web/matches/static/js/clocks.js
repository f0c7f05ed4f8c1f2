/** The clocks of a match of any game. They only count down what the server last said: its time decides. */

/** @import {ClockJson, Match} from "api" */
import { html, say } from "./dom.js";
import { tr } from "./words.js";

const TICK_MS = 200;
const LOW_SECONDS = 20;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** @param {number} seconds */
function reading(seconds) {
  const whole = Math.ceil(seconds);
  const count = (/** @type {number} */ unit, /** @type {number} */ within) => Math.floor((whole % within) / unit);
  if (whole >= DAY) return tr("{days}d {hours}h", { days: count(DAY, Infinity), hours: count(HOUR, DAY) });
  if (whole >= HOUR) return tr("{hours}h {minutes}m", { hours: count(HOUR, DAY), minutes: count(MINUTE, HOUR) });
  return `${count(MINUTE, HOUR)}:${String(count(1, MINUTE)).padStart(2, "0")}`;
}

export class Clocks {
  /** @type {ClockJson | null} */
  #clock = null;
  #revision = -1;
  #heardAt = 0;
  /** @type {Map<string, HTMLElement>} */
  #faces = new Map();
  #timer = 0;

  /** @param {Match} match @param {boolean} isFresh  Whether it has only just come, and so corrects the same revision. */
  set({ clock, revision }, isFresh = false) {
    if (revision < this.#revision || (revision === this.#revision && !isFresh)) return;
    // Not performance.now(), which stands still while a phone sleeps.
    [this.#clock, this.#revision, this.#heardAt] = [clock, revision, Date.now()];
    this.#tick();
  }

  /** A seat's clock, if it has one. It keeps itself up to date. @param {string} seat */
  face(seat) {
    if (this.#clock?.left[seat] === undefined) return [];
    const face = this.#faces.get(seat) ?? html("span", { class: "clock", role: "timer", "data-seat": seat });
    this.#faces.set(seat, face);
    this.#tick();
    return [face];
  }

  #tick() {
    clearTimeout(this.#timer);
    if (!this.#clock) return;
    const { left, running, name, within } = this.#clock;
    const spent = (Date.now() - this.#heardAt) / 1000;
    const toBegin = within === undefined ? null : reading(Math.max(0, within - spent));
    if (document.getElementById("within")) say("within", toBegin);
    for (const [seat, face] of this.#faces) {
      const runs = running.includes(seat);
      const seconds = Math.max(0, left[seat] - (runs ? spent : 0));
      if (face.textContent !== reading(seconds)) face.textContent = reading(seconds);
      face.title = name;
      face.classList.toggle("running", runs);
      face.classList.toggle("low", seconds < LOW_SECONDS);
    }
    if (running.length || toBegin) this.#timer = window.setTimeout(() => this.#tick(), TICK_MS);
  }
}
