/** The board: draws a match, either way up. */

/** @import {BoardJson, MoveJson, Team} from "api" */
/** @import {Arrow, Square} from "./types.js" */
import * as layers from "./board-layers.js";
import { svg } from "./dom.js";
import { columnName, rowName, SIZE, squareAt } from "./geometry.js";
import { PawnLayer } from "./pawn-layer.js";

/**
 * @typedef {object} Extras  What the board shows besides the match.
 * @property {Square | null} selected
 * @property {MoveJson | null} [sent]
 * @property {MoveJson | null} advised
 * @property {Arrow[]} [ranked]
 * @property {Square} cursor
 * @property {Team[]} targets  Whose to outline, besides any that has a ringed square.
 * @property {Square[]} [ringed]  The squares that are spoken of.
 * @property {MoveJson | null} [rival]  The other side's move that is spoken of.
 * @property {Square[]} lit
 * @property {boolean} flipped
 */

const FRAME = 0.56;
const LINES = [...Array(SIZE).keys()];

/** @param {number} x @param {number} y */
function cell(x, y) {
  const shade = (x + y) % 2 ? "square dark" : "square";
  return svg("rect", { class: shade, x, y, width: 1, height: 1, "data-square": squareAt(x, y) });
}

/** @param {boolean} flipped */
function coordinates(flipped) {
  return [-FRAME / 2, SIZE + FRAME / 2].flatMap((edge) =>
    LINES.flatMap((line) => [
      svg("text", { class: "coordinate", dy: ".35em", x: line + 0.5, y: edge }, columnName(line)),
      svg(
        "text",
        { class: "coordinate", dy: ".35em", x: edge, y: line + 0.5 },
        rowName(flipped ? SIZE - 1 - line : line),
      ),
    ]),
  );
}

export class Board {
  pawns = new PawnLayer();
  #cells = new Map(LINES.flatMap((y) => LINES.map((x) => [squareAt(x, y), cell(x, y)])));
  #coordinates = svg("g", {}, ...coordinates(false));
  #plane = svg("g");
  #ground = svg("g");
  #glow = svg("g");
  #overlay = svg("g");
  #lit = "";
  #flipped = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.setAttribute("viewBox", `${-FRAME} ${-FRAME} ${SIZE + 2 * FRAME} ${SIZE + 2 * FRAME}`);
    this.#plane.append(
      ...this.#cells.values(),
      svg("g", { class: "drawing" }, this.#ground, this.#glow, this.pawns.root, this.#overlay),
    );
    root.replaceChildren(this.#coordinates, this.#plane);
  }

  /** Where a pointer is, in squares. @param {{clientX: number, clientY: number}} event */
  locate({ clientX, clientY }) {
    const matrix = /** @type {SVGGElement} */ (this.#plane).getScreenCTM();
    return new DOMPoint(clientX, clientY).matrixTransform(matrix?.inverse());
  }

  /** How wide a square is on the screen. */
  get squarePixels() {
    return this.root.getBoundingClientRect().width / (SIZE + 2 * FRAME);
  }

  /** Scrolls a zoomed board to a square. @param {Square} square @param {ScrollLogicalPosition} place */
  reveal(square, place) {
    this.#cells.get(square)?.scrollIntoView({ block: place, inline: place });
  }

  /** @param {BoardJson} match @param {Extras} extras */
  draw(match, { selected, sent = null, advised, ranked = [], cursor, targets, ringed = [], rival, lit, flipped }) {
    if (flipped !== this.#flipped) this.#flip();
    const reachable = (selected && match.destinations[selected]) || [];
    const outlined = layers.targets(match, [...new Set([...targets, ...layers.ownersOf(match, ringed)])]);
    this.#ground.replaceChildren(
      ...outlined,
      ...layers.shades(match),
      ...layers.lastMove(match),
      ...layers.selection(selected),
    );
    // Left alone otherwise, or every redraw would light it anew.
    if (this.#lit !== lit.join()) this.#glow.replaceChildren(...layers.glow(lit));
    this.#lit = lit.join();
    this.pawns.draw(match, sent);
    this.#overlay.replaceChildren(
      ...layers.rings(ringed),
      ...layers.destinations(match, reachable),
      ...layers.marks(match),
      ...(rival ? layers.rival(rival) : []),
      ...(advised ? [layers.arrow(advised)] : []),
      ...layers.ranking(ranked),
      layers.cursor(cursor),
    );
    for (const [square, element] of this.#cells) {
      element.classList.toggle("playable", square in match.destinations || reachable.includes(square));
      const notes = match.marks.filter((mark) => mark.square === square);
      element.replaceChildren(...notes.map(({ description }) => svg("title", {}, description)));
    }
  }

  /** Mirrors top to bottom, as RED's target mirrors BLUE's, so that RED's shape reads the right way. */
  #flip() {
    this.#flipped = !this.#flipped;
    this.root.classList.toggle("flipped", this.#flipped);
    this.#plane.setAttribute("transform", this.#flipped ? `translate(0 ${SIZE}) scale(1 -1)` : "scale(1)");
    this.#coordinates.replaceChildren(...coordinates(this.#flipped));
  }
}
