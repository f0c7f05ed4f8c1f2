/** The sounds of play, and the switch that mutes them. Where they cannot be had, play goes on in silence. */

/** @import {BoardJson} from "api" */
import { mountSwitch } from "./preferences.js";
import { SITE } from "./request.js";

const NAMES = ["roll", "move", "capture", "win", "lose"];
/** Between sounds that one change brings. */
const GAP_SECONDS = 0.25;

export class Sounds {
  #switch;
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Map<string, AudioBuffer>} */
  #buffers = new Map();
  /** @type {BoardJson | null} */
  #heard = null;

  /** @param {(text: string) => void} complain */
  constructor(complain) {
    this.#switch = mountSwitch("sound", "muted", complain, () => navigator.userActivation?.isActive && this.#prepare());
    // A browser lets a page start its audio only in answer to the player.
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.#prepare(), { capture: true });
  }

  /** Has the next frame pass in silence. */
  forget() {
    this.#heard = null;
  }

  /** Plays what has happened since the last call. @param {BoardJson} frame @param {string} [ending]  A sound's name. */
  follow(frame, ending) {
    const before = this.#heard;
    this.#heard = frame;
    if (!before || frame.ply < before.ply) return;
    const moved = frame.ply > before.ply;
    const names = [
      moved && frame.last && (frame.last.captured ? "capture" : frame.last.move ? "move" : "roll"),
      frame.roll && (moved || !before.roll) && "roll",
      !before.outcome && ending,
    ];
    for (const [place, name] of names.filter(Boolean).entries()) this.#play(String(name), place * GAP_SECONDS);
  }

  /** @param {string} name @param {number} delay */
  #play(name, delay) {
    const [context, buffer] = [this.#context, this.#buffers.get(name)];
    // A context that is not running would save its sounds up.
    if (!this.#switch.checked || !buffer || context?.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(context.currentTime + delay);
  }

  async #prepare() {
    if (!this.#switch.checked) return;
    try {
      if (this.#context) return await this.#context.resume();
      const context = new AudioContext();
      this.#context = context;
      const fetchSound = async (/** @type {string} */ name) => {
        const file = await fetch(`${SITE}/sounds/${name}.wav`);
        this.#buffers.set(name, await context.decodeAudioData(await file.arrayBuffer()));
      };
      await Promise.all(NAMES.map(fetchSound));
    } catch {
      // There is no audio device, or no connection.
    }
  }
}
