/** Blue pawns are round and red ones are diamonds, so that colour is never the only difference. */

/** @import {Team} from "api" */
import { svg } from "./dom.js";

/** @param {Team} team @param {string} part @param {number} radius @param {number} drop */
function figure(team, part, radius, drop = 0) {
  if (team === "BLUE") return svg("circle", { class: part, r: radius, cy: drop });
  const half = radius * 0.88;
  const transform = `translate(0 ${drop}) rotate(45)`;
  return svg("rect", { class: part, x: -half, y: -half, width: 2 * half, height: 2 * half, rx: half / 4, transform });
}

/** A pawn centred on the origin. @param {Team} team @param {boolean} placed  Whether it is on its target. */
export function pawn(team, placed) {
  return svg(
    "g",
    { class: `pawn ${team}${placed ? " placed" : ""}` },
    figure(team, "shadow", 0.38, 0.05),
    figure(team, "body", 0.36),
    figure(team, "inlay", placed ? 0.13 : 0.22),
  );
}
