/** The rulebook's pictures. The tests hold the move and the capture to the engine. */

import { HOMES } from "./diagram.js";
/** @import {Scene} from "./diagram.js" */
/** @import {Example} from "api" */
import { tr } from "./words.js";

/** @typedef {{scene: Scene, caption: string}} Picture */

/** @param {string} text */
const squares = (text) => text.split(" ");

/** @param {string[]} home @param {string} gone @param {string} out */
const moved = (home, gone, out) => [...home.filter((square) => !squares(gone).includes(square)), ...squares(out)];

/** @type {Picture} */
export const START = { scene: {}, caption: tr("Blue's pawns are round, and Red's are diamonds.") };

/** @type {Picture} */
export const MOVE = {
  scene: {
    pawns: { BLUE: moved(HOMES.BLUE, "g2 h2", "h7 g7"), RED: moved(HOMES.RED, "j15", "j9") },
    picked: "h7",
    destinations: squares("e4 f5 g6 h4 h5 h6 k4 j5 i6 e7 f7 i7 j7 k7 e10 f9 g8 h8 h9 h10 i8 j9 k10"),
  },
  caption: tr("With a 3, the pawn on h7 may go to any dot, or capture on j9. It may jump g7, but not land there."),
};

/** @type {Picture} */
export const CAPTURE = {
  scene: {
    pawns: { BLUE: moved(HOMES.BLUE, "g2 h2", "j9 g7"), RED: HOMES.RED },
    picked: "h7",
    arrows: [
      { from: "h7", to: "j9" },
      { from: "j9", to: "j15", back: true },
    ],
  },
  caption: tr("Blue moves from h7 to j9. The captured pawn returns to j15, the first empty square of its home."),
};

/** @param {Example} example @returns {Picture} */
export const bothTargets = ({ sides: { BLUE, RED } }) => ({
  scene: { targets: { BLUE: BLUE.target, RED: RED.target } },
  caption: tr("Blue's target has a solid edge, and Red's a dashed one. Crosses mark the squares that both need."),
});

/** @param {Example} example @returns {Picture} */
export function victory({ sides: { BLUE } }) {
  const pawns = { BLUE: [...HOMES.BLUE.slice(0, -BLUE.target.length), ...BLUE.target], RED: HOMES.RED };
  const target = { BLUE: BLUE.target };
  return { scene: { pawns, targets: target, held: target }, caption: tr("Blue holds its whole target, and wins.") };
}

/** @param {Example} example @returns {Picture} */
export function midGame({ sides, to_move, marks, notice }) {
  const { BLUE, RED } = sides;
  const scene = {
    pawns: { BLUE: BLUE.pawns, RED: RED.pawns },
    held: { BLUE: BLUE.held, RED: RED.held },
    targets: { [to_move]: sides[to_move].target },
    marks,
  };
  const score = tr("Blue holds {blue} and Red {red}.", { blue: BLUE.held.length, red: RED.held.length });
  const remarks = notice ? [notice] : new Set(marks.map(({ description }) => description));
  return { scene, caption: [score, ...remarks].join(" ") };
}
