/** The shapes of a board. One unit is one square; rows count upwards, and a drawing's y downwards. */

import { svg } from "../../js/dom.js";
import { tr } from "../../js/words.js";

/** @import {CreationSeat} from "api" */
/** @typedef {number[]} Vector */

/** @param {Vector} square @param {string} style */
export const tile = ([column, row], style, side = 0.9) =>
  svg("rect", { class: style, x: column - side / 2, y: -row - side / 2, width: side, height: side, rx: 0.1 });

/** @param {Vector} square */
export const cross = ([column, row]) =>
  svg("path", { class: "cross", d: `M${column - 0.25} ${-row - 0.25}l.5 .5m0 -.5l-.5 .5` });

/**
 * Text at a point. Its size and its `x` and `y` are in pixels, so it stays legible on any board.
 * @param {Vector} point @param {Record<string, string | number>} attributes @param {string} text
 */
export const caption = ([column, row], attributes, text, degrees = 0) =>
  svg("g", { transform: `translate(${column} ${-row}) rotate(${degrees})` }, svg("text", attributes, text));

/** An arrow to where a velocity leads in one turn. @param {Vector} square @param {Vector} velocity @param {string} style */
export function arrow([column, row], [east, north, up], style) {
  const group = svg("g", { class: style });
  if (east || north) {
    const length = Math.hypot(east, north);
    const transform = `translate(${column} ${-row}) rotate(${(Math.atan2(-north, east) * 180) / Math.PI})`;
    group.append(svg("path", { class: "arrow", transform, d: `M.34 0H${length}m-.2 -.15l.2 .15l-.2 .15` }));
  }
  const climb = up > 0 ? tr("up {levels}", { levels: up }) : tr("down {levels}", { levels: -up });
  if (up) group.append(caption([column, row + 0.5], { class: "climb" }, climb));
  return group;
}

/** Beside a porch, along the drawing's edge. @param {CreationSeat} seat @param {Vector} size @param {string} text */
export function gateLabel({ porch, mouth }, size, text) {
  const [column, row] = porch;
  const along = row !== mouth[1] ? 0 : column !== mouth[0] ? 1 : null;
  if (along === null) return caption([column, row - 0.5], { class: "gate-label", y: 9 }, text);
  // Of two gates on a wall, each has its label on the side away from the other.
  const side = porch[along] < (size[along] + 1) / 2 ? -1 : 1;
  const outward = porch[1 - along] - mouth[1 - along];
  const style = `gate-label ${side < 0 ? "before" : "after"}`;
  return along === 0
    ? caption([column + side * 0.6, row + outward * 0.5], { class: style, y: 6 * outward }, text)
    : caption([column + outward * 0.5, row + side * 0.6], { class: style, y: -6 * outward }, text, -90);
}

/**
 * The columns' letters and the rows' numbers. On a porch, one stands in the corner, clear of the player.
 * @param {Vector} size @param {Vector[]} porches
 */
export function coordinates([columns, rows], porches) {
  /** @param {number} column @param {number} row @param {string} text */
  function label(column, row, text) {
    if (porches.some((porch) => porch[0] === column && porch[1] === row))
      return caption([column + 0.37, row + 0.36], { class: "coordinate on-porch" }, text);
    return caption([column || 0.46, row || 0.46], { class: "coordinate", ...(row ? { x: -8 } : { y: 7 }) }, text);
  }
  return [
    ...Array.from({ length: columns }, (_, at) => label(at + 1, 0, String.fromCharCode(97 + at))),
    ...Array.from({ length: rows }, (_, at) => label(0, at + 1, `${at + 1}`)),
  ];
}

/** One level's empty drawing; only an outline if it is outside the box. @param {Vector} size @param {boolean} inside */
export function grid([columns, rows], inside) {
  const drawing = svg("svg", { viewBox: `-.5 ${-rows - 1.5} ${columns + 2} ${rows + 2}` });
  let lines = "";
  for (let column = 2; column <= columns; column++) lines += `M${column - 0.5} -.54v${0.08 - rows}`;
  for (let row = 2; row <= rows; row++) lines += `M.54 ${0.5 - row}h${columns - 0.08}`;
  drawing.append(
    svg("rect", { class: inside ? "floor" : "lines", x: 0.5, y: -rows - 0.5, width: columns, height: rows }),
    svg("path", { class: "lines", d: inside ? lines : "" }),
  );
  return drawing;
}
