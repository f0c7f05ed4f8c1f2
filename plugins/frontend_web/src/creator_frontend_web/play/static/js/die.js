/** The die of the side to move. */

import { animate, svg } from "./dom.js";
import { tr } from "./words.js";

/** Each face's pips, as places in a three-by-three grid. */
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {HTMLElement} root @param {number | null} roll */
export function drawDie(root, roll) {
  const label = roll ? tr("Rolled {roll}", { roll }) : tr("Not rolled yet");
  if (root.firstElementChild?.getAttribute("aria-label") === label) return;
  const pips = FACES[roll ?? 0].map((place) =>
    svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 }),
  );
  const attributes = { class: roll ? "rolled" : "unrolled", viewBox: "0 0 100 100", role: "img", "aria-label": label };
  const die = svg("svg", attributes, svg("rect", { width: 100, height: 100, rx: 20 }), ...pips);
  root.replaceChildren(die);
  if (roll) animate(die, [{ transform: "rotate(-90deg) scale(.6)" }, { transform: "none" }], 220);
}
