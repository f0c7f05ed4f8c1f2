/** A bar that the two sides share by their chances of winning. */

/** @import {Chances} from "api" */
import { byId } from "./dom.js";
import { percent } from "./words.js";

/** Where no chances are given, there is no bar. @param {Chances | null} chances */
export function drawChances(chances) {
  const bar = byId("chances");
  bar.hidden = !chances || chances.blue === null;
  if (!chances) return;
  bar.title = chances.caption;
  for (const [place, share] of [chances.blue ?? 0, chances.red ?? 0].entries()) {
    const part = /** @type {HTMLElement} */ (bar.children[place]);
    part.textContent = percent(share);
    part.style.flexGrow = String(share);
  }
}
