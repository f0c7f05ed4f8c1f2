import { svg } from "../../../static/js/dom.js";

/** @import {Vector} from "./types.js" */

/** A square's name. @param {Vector} square */
export const squareName = ([column, row, level]) =>
  `${String.fromCharCode(96 + column)}${row}${level ? `/${level}` : ""}`;

/** Rows count upwards, and a drawing's y downwards. @param {Vector} square @param {string} style */
export const tile = ([column, row], style, side = 0.9) =>
  svg("rect", { class: style, x: column - side / 2, y: -row - side / 2, width: side, height: side, rx: 0.1 });

/** @param {number} column @param {number} row @param {string} style @param {string} text */
export const caption = (column, row, style, text) => svg("text", { class: style, x: column, y: -row }, text);

/** An arrow to where a velocity leads in one turn. @param {Vector} square @param {Vector} velocity @param {string} style */
export function arrow([column, row], [east, north, up], style) {
  const group = svg("g", { class: style });
  if (east || north) {
    const length = Math.hypot(east, north);
    const transform = `translate(${column} ${-row}) rotate(${(Math.atan2(-north, east) * 180) / Math.PI})`;
    group.append(svg("path", { class: "arrow", transform, d: `M.34 0H${length}m-.2 -.15l.2 .15l-.2 .15` }));
  }
  if (up) group.append(caption(column + 0.42, row + 0.42, "climb", `${Math.abs(up)}${up > 0 ? "u" : "d"}`));
  return group;
}

/** One level's empty drawing, which has squares only if it is inside the box. @param {Vector} size @param {boolean} inside */
export function grid([columns, rows], inside) {
  const drawing = svg("svg", { viewBox: `-.55 ${-rows - 1.55} ${columns + 2.1} ${rows + 2.1}`, "aria-hidden": "true" });
  if (!inside) return drawing;
  let lines = "";
  for (let column = 1; column <= columns; column++) {
    if (column > 1) lines += `M${column - 0.5} -.54v${0.08 - rows}`;
    drawing.append(caption(column, 0.25, "coordinate", String.fromCharCode(96 + column)));
  }
  for (let row = 1; row <= rows; row++) {
    if (row > 1) lines += `M.54 ${0.5 - row}h${columns - 0.08}`;
    drawing.append(caption(0.22, row, "coordinate", `${row}`));
  }
  drawing.append(
    svg("rect", { class: "floor", x: 0.5, y: -rows - 0.5, width: columns, height: rows }),
    svg("path", { class: "lines", d: lines }),
  );
  return drawing;
}
