/** The board: draws a match and reports which square was tapped. */

/** @import {Match, Square} from "./types.js" */
import * as layers from "./board-layers.js";
import { animate, svg } from "./dom.js";
import { SIZE, columnName, corner, rowName, squareAt } from "./geometry.js";

const SLIDE_MS = 200;
const FRAME = 0.56;
const LINES = [...Array(SIZE).keys()];

/** @param {number} x @param {number} y */
function cell(x, y) {
  const shade = (x + y) % 2 ? "square dark" : "square";
  return svg("rect", { class: shade, x, y, width: 1, height: 1, "data-square": squareAt(x, y) });
}

function coordinates() {
  return [-FRAME / 2, SIZE + FRAME / 2].flatMap((edge) =>
    LINES.flatMap((line) => [
      svg("text", { class: "coordinate", dy: ".35em", x: line + 0.5, y: edge }, columnName(line)),
      svg("text", { class: "coordinate", dy: ".35em", x: edge, y: line + 0.5 }, rowName(line)),
    ]),
  );
}

export class Board {
  #cells = new Map(LINES.flatMap((y) => LINES.map((x) => [squareAt(x, y), cell(x, y)])));
  #ground = svg("g");
  #pawns = svg("g");
  #overlay = svg("g");
  /** @type {number | null} */
  #drawnPly = null;

  /** @param {Element} root @param {(square: Square) => void} onTap */
  constructor(root, onTap) {
    root.setAttribute("viewBox", `${-FRAME} ${-FRAME} ${SIZE + 2 * FRAME} ${SIZE + 2 * FRAME}`);
    const drawing = svg("g", { class: "drawing" }, ...coordinates(), this.#ground, this.#pawns, this.#overlay);
    root.replaceChildren(...this.#cells.values(), drawing);
    for (const [square, element] of this.#cells) element.addEventListener("click", () => onTap(square));
  }

  /** @param {Match} match @param {Square | null} selected */
  draw(match, selected) {
    const reachable = (selected && match.destinations[selected]) || [];
    this.#ground.replaceChildren(...layers.target(match), ...layers.lastMove(match), ...layers.selection(selected));
    this.#overlay.replaceChildren(...layers.destinations(match, reachable), ...layers.marks(match));
    this.#drawPawns(match);
    for (const [square, element] of this.#cells) {
      const playable = square in match.destinations || reachable.includes(square);
      element.classList.toggle("playable", match.next === "move" && playable);
      const notes = match.marks.filter((mark) => mark.square === square);
      element.replaceChildren(...notes.map(({ description }) => svg("title", {}, description)));
    }
  }

  /** @param {Match} match */
  #drawPawns(match) {
    // Redrawing within a turn would cut the slide short.
    if (match.ply === this.#drawnPly) return;
    const move = this.#drawnPly === match.ply - 1 && match.last?.move;
    this.#drawnPly = match.ply;
    this.#pawns.replaceChildren(...layers.pawns(match));
    if (move) this.#slide(move.origin, move.destination);
  }

  /** @param {Square} origin @param {Square} destination */
  #slide(origin, destination) {
    const mover = this.#pawns.querySelector(`[data-at="${destination}"]`);
    if (!mover?.firstElementChild) return;
    // Drawn last, so that it passes over the pawns it jumps.
    this.#pawns.append(mover);
    const [from, to] = [corner(origin), corner(destination)];
    const start = { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)` };
    animate(mover.firstElementChild, [start, { transform: "none" }], SLIDE_MS);
  }
}
