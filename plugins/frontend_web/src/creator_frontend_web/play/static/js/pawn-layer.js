/** The pawns on the board. Elements outlive a redraw, so that a slide is never cut short. */

/** @import {BoardJson, MoveJson, Team} from "api" */
/** @import {Square} from "./types.js" */
/** @import {Point} from "./geometry.js" */
import { at } from "./board-layers.js";
import { animate, svg } from "./dom.js";
import { centre } from "./geometry.js";
import { pawn } from "./pawn.js";
import { TEAMS } from "./types.js";

const SLIDE_MS = 200;
const CAPTURE_MS = 450;

/** @param {Point} point */
const translation = ({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` });

export class PawnLayer {
  root = svg("g");
  /** @type {Map<Square, {team: Team, placed: boolean, element: SVGElement}>} */
  #drawn = new Map();
  #ply = NaN;
  /** @type {{square: Square, point: Point} | null} */
  #carried = null;

  /** @param {BoardJson} match @param {MoveJson | null} sent  A move to show before the server confirms it. */
  draw(match, sent) {
    const last = match.ply === this.#ply + 1 ? match.last : null;
    this.#ply = match.ply;
    const wanted = new Map(TEAMS.flatMap((team) => match.sides[team].pawns.map((square) => [square, team])));
    if (sent) wanted.set(sent.destination, match.to_move).delete(sent.origin);
    const move = sent ?? last?.move;
    if (move) this.#slide(move);
    for (const [square, { team }] of this.#drawn) if (wanted.get(square) !== team) this.#remove(square);
    for (const [square, team] of wanted) this.#put(square, team, match.sides[team].held.includes(square));
    if (last?.move && last.captured) this.#showCapture(last.move.destination, last.returned_to);
  }

  /** Has the next position drawn as it is, and not as a move from this one. */
  forget() {
    this.#ply = NaN;
  }

  /** @param {Square} square */
  isOn(square) {
    return this.#drawn.has(square);
  }

  /** Has a pawn follow the pointer. @param {Square} square @param {Point} point */
  carry(square, point) {
    const element = this.#drawn.get(square)?.element;
    if (!element) return;
    if (!this.#carried) this.root.append(element);
    this.#carried = { square, point };
    element.setAttribute("transform", `translate(${point.x} ${point.y}) scale(1.25)`);
  }

  /** Lets go of the carried pawn, which returns to its square unless it has just moved. */
  release() {
    if (this.#carried) this.#settle(this.#carried.square);
    this.#carried = null;
  }

  /** @param {Square} square */
  #settle(square) {
    const { x, y } = centre(square);
    const element = this.#drawn.get(square)?.element;
    element?.setAttribute("transform", `translate(${x} ${y})`);
    element?.setAttribute("data-at", square);
  }

  /** @param {Square} square */
  #remove(square) {
    this.#drawn.get(square)?.element.remove();
    this.#drawn.delete(square);
  }

  /** @param {Square} square @param {Team} team @param {boolean} placed */
  #put(square, team, placed) {
    const drawn = this.#drawn.get(square);
    if (!drawn) {
      const element = this.root.appendChild(at(square, pawn(team, placed)));
      this.#drawn.set(square, { team, placed, element });
    } else if (drawn.placed !== placed) {
      drawn.placed = placed;
      drawn.element.querySelector(".pawn")?.replaceWith(pawn(team, placed));
    }
  }

  /** @param {MoveJson} move */
  #slide({ origin, destination }) {
    const mover = this.#drawn.get(origin);
    if (!mover) return;
    this.#remove(destination);
    this.#drawn.delete(origin);
    this.#drawn.set(destination, mover);
    this.#settle(destination);
    this.#fly(this.#carried?.square === origin ? this.#carried.point : centre(origin), destination, SLIDE_MS);
  }

  /** @param {Point} from @param {Square} square @param {number} duration */
  #fly(from, square, duration) {
    const element = this.#drawn.get(square)?.element;
    if (!element) return;
    // Drawn last, so that it passes over the pawns it jumps.
    this.root.append(element);
    animate(element, [translation(from), translation(centre(square))], duration);
  }

  /** @param {Square} square @param {Square | null} home */
  #showCapture(square, home) {
    const ring = svg("circle", { class: "burst", r: 0.5 });
    this.root.querySelector(".burst")?.closest("[data-at]")?.remove();
    this.root.append(at(square, ring));
    animate(ring, [{ opacity: 1 }, { opacity: 0, transform: "scale(2.2)" }], CAPTURE_MS);
    if (home) this.#fly(centre(square), home, CAPTURE_MS);
  }
}
