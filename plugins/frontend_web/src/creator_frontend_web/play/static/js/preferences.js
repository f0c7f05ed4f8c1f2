/** Switches that are remembered: by this browser, or with the player's progress. */

import { fetchPlayer, saveSwitches } from "./api.js";
import { input } from "./dom.js";
import { load, refusal } from "./request.js";
/** @import {Player} from "api" */
import { tr } from "./words.js";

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
      complain(`${tr("The setting was not kept.")} ${refusal(error).message}`),
    );
  });
  return box;
}

/** The key of something that this browser keeps. @param {string} name */
export const storageKey = (name) => `creator.v1.${name}`;

/** Null if nothing is kept, or storage is blocked. @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(storageKey(name));
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} value */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), value);
  } catch {
    // It still holds on this page.
  }
}

/** This browser's. Where storage is blocked, it lasts until the page closes. */
export class Preference {
  #name;

  /** @param {string} name @param {boolean} initial */
  constructor(name, initial) {
    this.#name = name;
    this.on = (recall(name) ?? String(initial)) === "true";
  }

  toggle() {
    this.on = !this.on;
    keep(this.#name, String(this.on));
  }
}
