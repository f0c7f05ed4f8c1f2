/** A still picture of the board, for the editor and the rulebook. */

/** @import {MarkJson, Team} from "api" */
import { svg } from "./dom.js";
import { centre, columnName, corner, outline, rowName, SIZE, squareAt } from "./geometry.js";
import { pawn } from "./pawn.js";
import { isShade, TEAMS } from "./types.js";

/**
 * @typedef {object} Scene
 * @property {Partial<Record<Team, string[]>>} [pawns]
 * @property {Partial<Record<Team, string[]>>} [targets]
 * @property {Partial<Record<Team, string[]>>} [held]
 * @property {string} [picked]
 * @property {string[]} [destinations]
 * @property {{from: string, to: string, back?: boolean}[]} [arrows]
 * @property {MarkJson[]} [marks]
 */

const MARGIN = 0.7;
const LINES = [...Array(SIZE).keys()];

/** @param {number[]} rows */
const squaresOf = (rows) => rows.flatMap((y) => LINES.map((x) => squareAt(x, y)));
export const HOMES = { BLUE: squaresOf(LINES.slice(0, 2)), RED: squaresOf(LINES.slice(-2)) };

/** @param {string[]} squares @param {string} kind @param {string} stroke  A path from each square's corner. */
function path(squares, kind, stroke = "h1v1h-1z") {
  return svg("path", { class: kind, d: squares.map((at) => `M${corner(at).x} ${corner(at).y}${stroke}`).join("") });
}

/** @param {string} square @param {...Node} children */
function at(square, ...children) {
  const { x, y } = centre(square);
  return svg("g", { transform: `translate(${x} ${y})`, "data-at": square }, ...children);
}

function emptyBoard() {
  const dark = squaresOf(LINES).filter((square) => (corner(square).x + corner(square).y) % 2);
  return [
    svg("rect", { class: "ground", width: SIZE, height: SIZE }),
    path(dark, "checks"),
    ...LINES.map((x) => svg("text", { class: "axis", x: x + 0.5, y: -0.22 }, columnName(x))),
    ...LINES.map((y) => svg("text", { class: "axis", x: -MARGIN / 2, y: y + 0.65 }, rowName(y))),
  ];
}

/** @param {{from: string, to: string, back?: boolean}} move */
function arrow({ from, to, back }) {
  const [start, end] = [centre(from), centre(to)];
  const tip = Math.hypot(end.x - start.x, end.y - start.y) - 0.5;
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const shaft = svg("path", { class: back ? "arrow back" : "arrow", d: `M0 0H${tip}` });
  const head = svg("path", { class: "arrow", d: `M${tip - 0.3} -.25l.3 .25l-.3 .25` });
  return at(from, svg("g", { transform: `rotate(${degrees})` }, shaft, head));
}

/** @param {MarkJson} mark */
const badge = ({ square, label }) =>
  at(square, svg("circle", { class: "token", cx: 0.25, cy: -0.25, r: 0.3 }), svg("text", { x: 0.25, y: -0.1 }, label));

/** @param {Scene} scene @param {string} label  What a screen reader says. */
export function diagram(scene, label) {
  const { pawns = HOMES, targets = {}, held = {}, destinations = [], arrows = [], marks = [] } = scene;
  const shared = targets.BLUE?.filter((square) => targets.RED?.includes(square)) ?? [];
  const taken = Object.values(pawns).flat();
  const shaded = marks.filter(isShade).map(({ square }) => square);
  const span = SIZE + 2 * MARGIN;
  return svg(
    "svg",
    { class: "diagram", viewBox: `${-MARGIN} ${-MARGIN} ${span} ${span}`, role: "img", "aria-label": label },
    ...emptyBoard(),
    ...TEAMS.map((team) => path(targets[team] ?? [], `goal ${team}`)),
    path(shared, "both"),
    path(shared, "cross", "m.33 .33l.34 .34m0 -.34l-.34 .34"),
    ...TEAMS.map((team) => svg("path", { class: `edge ${team}`, d: outline(targets[team] ?? []) })),
    path(shaded, "shade"),
    path(scene.picked ? [scene.picked] : [], "picked"),
    ...arrows.map(arrow),
    ...TEAMS.flatMap((team) => (pawns[team] ?? []).map((each) => at(each, pawn(team, !!held[team]?.includes(each))))),
    ...destinations.map((each) =>
      at(each, svg("circle", taken.includes(each) ? { class: "ring", r: 0.5 } : { class: "dot", r: 0.18 })),
    ),
    ...marks.filter((mark) => !isShade(mark)).map(badge),
  );
}
