/** What is drawn on the board: each function turns the server's view into SVG elements. */

/** @import {Match, Move, Square, Team} from "./types.js" */
import { svg } from "./dom.js";
import { centre, corner, outline } from "./geometry.js";
import { pawn } from "./pawn.js";
import { TEAMS } from "./types.js";

const SHIELD = "M-.19-.19h.38v.2q0 .16-.19.24q-.19-.08-.19-.24z";

/** @param {Square} square @param {string} kind */
const tint = (square, kind) => svg("rect", { class: kind, ...corner(square), width: 1, height: 1 });

/** @param {Square} square @param {...Node} children */
export function at(square, ...children) {
  const { x, y } = centre(square);
  return svg(
    "g",
    { transform: `translate(${x} ${y})`, "data-at": square },
    svg("g", { class: "upright" }, ...children),
  );
}

/** @param {{target: Square[], to_move: Team}} match */
export function target(match) {
  const fills = match.target.map((square) => tint(square, "target-fill"));
  const edge = svg("path", { class: "target-outline", d: outline(match.target) });
  return [svg("g", { class: match.to_move }, ...fills, edge)];
}

/** @param {Match} match */
export function lastMove({ last }) {
  if (!last?.move) return [];
  const { origin, destination } = last.move;
  const [from, to] = [centre(origin), centre(destination)];
  return [
    tint(origin, "last-square"),
    tint(destination, "last-square"),
    svg("line", { class: "last-path", x1: from.x, y1: from.y, x2: to.x, y2: to.y }),
    ...(last.captured ? [tint(destination, "capture-square")] : []),
    ...(last.returned_to ? [tint(last.returned_to, "returned")] : []),
  ];
}

/** @param {Match} match */
export function pawns({ sides }) {
  return TEAMS.flatMap((team) =>
    sides[team].pawns.map((square) => at(square, pawn(team, sides[team].held.includes(square)))),
  );
}

/** @param {Match} match */
export function marks(match) {
  return match.marks.map(({ square, kind, label }) => {
    const badge =
      kind === "shield" ? svg("path", { class: "badge", d: SHIELD }) : svg("circle", { class: "badge", r: 0.2 });
    return at(
      square,
      svg("g", { class: "mark", transform: "translate(.29 -.29)" }, badge, svg("text", { dy: ".35em" }, label)),
    );
  });
}

/** @param {Square | null} selected */
export const selection = (selected) => (selected ? [tint(selected, "selected")] : []);

/** @param {Match} match @param {Square[]} squares */
export function destinations({ sides }, squares) {
  const occupied = new Set(TEAMS.flatMap((team) => sides[team].pawns));
  return squares.map((square) => {
    const look = occupied.has(square) ? { class: "destination capture", r: 0.45 } : { class: "destination", r: 0.15 };
    return at(square, svg("circle", look));
  });
}

/** The analyst's move. @param {Move | null} move */
export function arrow(move) {
  if (!move) return [];
  const [from, to] = [centre(move.origin), centre(move.destination)];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M.2-.1H${length - 0.45}v-.2l.5 .3l-.5 .3v-.2H.2z`;
  return [svg("path", { class: "arrow", d, transform: `translate(${from.x} ${from.y}) rotate(${degrees})` })];
}

/** The keyboard's place. @param {Square} square */
export const cursor = (square) => tint(square, "cursor");
