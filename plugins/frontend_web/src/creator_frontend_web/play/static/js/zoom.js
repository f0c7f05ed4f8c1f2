/** The enlarged board, which scrolls to whatever happens on it. */

/** @import {Board} from "./board.js" */
/** @import {BoardJson, MoveJson} from "api" */
/** @import {Square} from "./types.js" */
import { byId } from "./dom.js";

export class Zoom {
  #on = false;
  #followed = "";
  #board;
  #interest;

  /** @param {Board} board @param {() => Square} interest  The square to zoom in on. */
  constructor(board, interest) {
    this.#board = board;
    this.#interest = interest;
  }

  toggle() {
    this.#on = byId("board-frame").classList.toggle("zoomed");
    byId("zoom").setAttribute("aria-pressed", String(this.#on));
    this.#board.reveal(this.#interest(), "center");
  }

  /** Brings a new move or hint into view, and the whole board at the end. @param {BoardJson} shown @param {MoveJson | null} advised @param {boolean} isOver */
  follow({ ply, last }, advised, isOver) {
    const move = advised ?? last?.move;
    const state = JSON.stringify([ply, move, isOver]);
    if (state === this.#followed) return;
    this.#followed = state;
    if (!this.#on) return;
    if (isOver) this.toggle();
    else if (move) for (const square of [move.origin, move.destination]) this.#board.reveal(square, "nearest");
  }
}
