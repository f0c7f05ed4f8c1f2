/** Where squares are drawn. One unit is one square, and a1 is at the top left. */

/** @import {Square} from "./types.js" */

const COLUMNS = "abcdefghijklmnop";
export const SIZE = COLUMNS.length;

/** @param {number} x */
export const columnName = (x) => COLUMNS[x];

/** @param {number} y */
export const rowName = (y) => String(y + 1);

/** @param {number} x @param {number} y @returns {Square} */
export const squareAt = (x, y) => columnName(x) + rowName(y);

/** @param {Square} square */
export const corner = (square) => ({ x: COLUMNS.indexOf(square[0]), y: Number(square.slice(1)) - 1 });

/** @param {Square} square */
export function centre(square) {
  const { x, y } = corner(square);
  return { x: x + 0.5, y: y + 0.5 };
}

/** @typedef {{x: number, y: number}} Point */

/** @param {Point} point @returns {Square | null} */
export function squareUnder({ x, y }) {
  return Math.min(x, y) >= 0 && Math.max(x, y) < SIZE ? squareAt(Math.floor(x), Math.floor(y)) : null;
}

/** The square whose centre is closest, if any is in reach. @param {Point} point @param {Square[]} squares @param {number} reach */
export function nearest(point, squares, reach) {
  const gap = (/** @type {Square} */ square) => Math.hypot(centre(square).x - point.x, centre(square).y - point.y);
  return squares.filter((square) => gap(square) <= reach).sort((a, b) => gap(a) - gap(b))[0] ?? null;
}

/** An SVG path along the edges that these squares do not share. @param {Square[]} squares */
export function outline(squares) {
  const corners = squares.map(corner);
  const taken = new Set(corners.map(({ x, y }) => `${x},${y}`));
  return corners
    .flatMap(({ x, y }) => [
      taken.has(`${x},${y - 1}`) ? "" : `M${x} ${y}h1`,
      taken.has(`${x},${y + 1}`) ? "" : `M${x} ${y + 1}h1`,
      taken.has(`${x - 1},${y}`) ? "" : `M${x} ${y}v1`,
      taken.has(`${x + 1},${y}`) ? "" : `M${x + 1} ${y}v1`,
    ])
    .join("");
}
