/** Switches that are remembered: by this browser, or with the player's progress. */

/** @import {Player} from "api" */
import { fetchPlayer, saveSwitches } from "./api.js";
import { input } from "./dom.js";
import { load, refusal } from "./request.js";

/** @type {Promise<Player> | null} */
let player = null;

/** Asked once for all of a page's settings. */
export function fetchPlayerOnce() {
  player ??= fetchPlayer().catch((error) => {
    player = null;
    throw error;
  });
  return player;
}

/**
 * Ties a checkbox to a switch of the player's. The box for `muted` says the opposite.
 * @param {string} id @param {keyof Player["switches"]} name @param {(text: string) => void} complain @param {() => unknown} onChange
 */
export function mountSwitch(id, name, complain, onChange) {
  const [box, isOpposite] = [input(id), name === "muted"];
  const offer = (/** @type {Player} */ { switches }) => {
    box.checked = switches[name] !== isOpposite;
    box.disabled = false;
    onChange();
  };
  load(fetchPlayerOnce, offer, refusal);
  box.addEventListener("change", () => {
    onChange();
    saveSwitches({ [name]: box.checked !== isOpposite }).catch((error) =>
      complain(`The setting was not kept. ${refusal(error).message}`),
    );
  });
  return box;
}

/** This browser's. Where storage is blocked, it lasts until the page closes. */
export class Preference {
  #key;

  /** @param {string} name @param {boolean} initial */
  constructor(name, initial) {
    this.#key = `creator.v1.${name}`;
    this.on = initial;
    try {
      this.on = (localStorage.getItem(this.#key) ?? String(initial)) === "true";
    } catch {
      // The initial value stands.
    }
  }

  toggle() {
    this.on = !this.on;
    try {
      localStorage.setItem(this.#key, String(this.on));
    } catch {
      // The switch still works on this page.
    }
  }
}
