/** What is drawn on the board: each function turns the server's view into SVG elements. */

/** @import {BoardJson, MoveJson, Team} from "api" */
/** @import {Arrow, Square} from "./types.js" */
import { svg } from "./dom.js";
import { centre, corner, outline } from "./geometry.js";
import { isShade, TEAMS } from "./types.js";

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

/** A square of two targets is split between their colours. @param {BoardJson} frame @param {Team[]} teams */
export function targets({ sides }, teams) {
  return teams.map((team, index) => {
    const { target } = sides[team];
    const fills = target.map((square) => {
      if (!index || !sides[teams[0]].target.includes(square)) return tint(square, "target-fill");
      const { x, y } = corner(square);
      return svg("path", { class: "target-fill shared", d: `M${x + 1} ${y}v1h-1z` });
    });
    return svg("g", { class: team }, ...fills, svg("path", { class: "target-outline", d: outline(target) }));
  });
}

/** The teams whose targets have any of these squares. @param {BoardJson} frame @param {Square[]} squares */
export const ownersOf = ({ sides }, squares) =>
  TEAMS.filter((team) => squares.some((square) => sides[team].target.includes(square)));

/** The squares that a lesson or the coach points at. @param {Square[]} squares */
export const rings = (squares) => squares.map((square) => at(square, svg("circle", { class: "ringed", r: 0.56 })));

/** The winning formation, lit from its first square to its last. @param {Square[]} squares */
export function glow(squares) {
  const lights = squares.map((square, index) => {
    const light = tint(square, "lit");
    light.style.setProperty("--place", String(index / squares.length));
    return light;
  });
  return squares.length ? [...lights, svg("path", { class: "lit-outline", d: outline(squares) })] : [];
}

/** @param {BoardJson} frame */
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

/** A variant's terrain. @param {BoardJson} frame */
export const shades = (frame) => frame.marks.filter(isShade).map(({ square }) => tint(square, "shade"));

/** @param {BoardJson} frame */
export function marks(frame) {
  return frame.marks
    .filter((mark) => !isShade(mark))
    .map(({ square, kind, label }) => {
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

/** @param {BoardJson} frame @param {Square[]} squares */
export function destinations({ sides }, squares) {
  const occupied = new Set(TEAMS.flatMap((team) => sides[team].pawns));
  return squares.map((square) => {
    const look = occupied.has(square) ? { class: "destination capture", r: 0.45 } : { class: "destination", r: 0.15 };
    return at(square, svg("circle", look));
  });
}

/** The analyst's move. @param {MoveJson} move @param {string} kind */
export function arrow(move, kind = "") {
  const [from, to] = [centre(move.origin), centre(move.destination)];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M.2-.1H${length - 0.45}v-.2l.5 .3l-.5 .3v-.2H.2z`;
  return svg("path", { class: `arrow ${kind}`, d, transform: `translate(${from.x} ${from.y}) rotate(${degrees})` });
}

/** The other side's move that is spoken of: hollow, and marked "!". @param {MoveJson} move */
export function rival(move) {
  const disc = [svg("circle", { r: 0.24 }), svg("text", { dy: ".35em" }, "!")];
  const badge = svg("g", { class: "mark rank rival", transform: "translate(-.29 -.29)" }, ...disc);
  return [arrow(move, "rival"), at(move.origin, badge)];
}

/** Numbered arrows, with the best on top. @param {Arrow[]} arrows */
export function ranking(arrows) {
  const kind = (/** @type {Arrow} */ { rank, played }) => (played ? "played" : rank > 1 ? "lesser" : "");
  const worstFirst = [...arrows].reverse();
  const numbers = worstFirst
    .filter(({ rank }) => rank)
    .map((each) => {
      const disc = [svg("circle", { r: 0.24 }), svg("text", { dy: ".35em" }, String(each.rank))];
      // Apart from the number of a better move to the same square.
      const transform = `translate(${each.played ? 0.29 : -0.29} .29)`;
      return at(each.move.destination, svg("g", { class: `mark rank ${kind(each)}`, transform }, ...disc));
    });
  return [...worstFirst.map((each) => arrow(each.move, kind(each))), ...numbers];
}

/** The keyboard's place. @param {Square} square */
export const cursor = (square) => tint(square, "cursor");
