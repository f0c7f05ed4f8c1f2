/** Small pictures of a formation: gallery thumbnails and progress maps. */

/** @import {Formation, Side} from "./types.js" */
import { svg } from "./dom.js";
import { corner } from "./geometry.js";

const SMALLEST_PICTURE = 7;

/** @param {{x: number, y: number, kind: string}[]} cells */
function picture(cells) {
  const xs = cells.map(({ x }) => x);
  const ys = cells.map(({ y }) => y);
  const width = Math.max(...xs) - Math.min(...xs) + 1;
  const height = Math.max(...ys) - Math.min(...ys) + 1;
  const size = Math.max(width, height, SMALLEST_PICTURE);
  const left = Math.min(...xs) - Math.floor((size - width) / 2);
  const top = Math.min(...ys) - Math.floor((size - height) / 2);
  const kinds = new Map(cells.map(({ x, y, kind }) => [(y - top) * size + x - left, kind]));
  const squares = Array.from({ length: size * size }, (_, index) =>
    svg("rect", {
      class: kinds.get(index) ?? "gap",
      x: (index % size) + 0.07,
      y: Math.floor(index / size) + 0.07,
      width: 0.86,
      height: 0.86,
      rx: 0.18,
    }),
  );
  return svg("svg", { class: "shape", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" }, ...squares);
}

/** @param {Pick<Formation, "grid">} formation */
export function thumbnail({ grid }) {
  return picture(grid.flatMap((row, y) => row.flatMap((cell, x) => (cell ? [{ x, y, kind: "cell" }] : []))));
}

/** A side's target as it lies on the board, with the held squares filled. @param {Side} side */
export function progressMap({ target, held }) {
  return picture(target.map((square) => ({ ...corner(square), kind: held.includes(square) ? "cell" : "open" })));
}
