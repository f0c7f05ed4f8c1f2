/** A winner's shape, large and in gold, in place of the board. */

/** @import {Team} from "api" */
/** @import {Square} from "./types.js" */
import { html, svg } from "./dom.js";
import { corner } from "./geometry.js";
import { pawn } from "./pawn.js";

/** A tiny shape is not blown up to fill the board. */
const FEWEST_ACROSS = 3;
const CONFETTI = 44;
const COLOURS = ["#ffd84a", "#ffffff", "#7fe0a8", "#ff9ec4", "#8fdcff"];
/** Turning by this each time spreads things evenly, with no pattern to be seen. */
const GOLDEN_ANGLE = 137.5;

/** The right way up, though RED builds it mirrored. @param {Square[]} squares @param {Team} team */
function figure(squares, team) {
  const cells = squares.map(corner).map(({ x, y }) => ({ x, y: team === "RED" ? -y : y }));
  const span = (/** @type {number[]} */ places) => {
    const [least, most] = [Math.min(...places), Math.max(...places)];
    const length = Math.max(most - least + 1, FEWEST_ACROSS);
    return [(least + most - length) / 2, length];
  };
  const [[left, width], [top, height]] = [span(cells.map(({ x }) => x)), span(cells.map(({ y }) => y))];
  const tiles = cells.map(({ x, y }, index) => {
    const ground = svg("rect", { x: -0.48, y: -0.48, width: 0.96, height: 0.96, rx: 0.14 });
    const tile = svg("g", { class: "tile" }, ground, svg("g", { transform: "scale(.8)" }, pawn(team, true)));
    tile.style.setProperty("--place", String(index / cells.length));
    return svg("g", { transform: `translate(${x} ${y})` }, tile);
  });
  return svg("svg", { class: "figure", viewBox: `${left} ${top} ${width} ${height}` }, ...tiles);
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = svg("rect", { width: 2.2, height: 1.1, rx: 0.3, fill: COLOURS[index % COLOURS.length] });
    const distance = 30 + (30 * index) / CONFETTI;
    piece.style.transform = `rotate(${index * GOLDEN_ANGLE}deg) translate(${distance}px) rotate(${index * 50}deg)`;
    return piece;
  });
  return svg("svg", { class: "confetti", viewBox: "-50 -36 100 69" }, ...pieces);
}

/** @param {Square[]} squares @param {Team} team @param {string} title */
export const hero = (squares, team, title) => [
  html("div", { class: "rays" }),
  confetti(),
  figure(squares, team),
  html("p", { dir: "auto" }, title),
];
