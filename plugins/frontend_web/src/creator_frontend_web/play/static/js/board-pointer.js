/** Mouse and touch on the board: taps, near taps and drags. */

/** @import {Board} from "./board.js" */
/** @import {Hand, Square} from "./types.js" */
import { nearest, squareUnder } from "./geometry.js";

const RIGHT_BUTTON = 2;
const DRAG_PIXELS = 8;
/** How far a finger may land from the centre of what it means: never as far as the next square's centre. */
const FINGER_PIXELS = 18;
const FINGER_SQUARES = 0.85;

/**
 * @param {Board} board
 * @param {() => Hand} hand
 * @param {() => boolean} wake  Returns to the present; true if the board was showing the past.
 */
export function mountPointer(board, hand, wake = () => false) {
  /** @type {{x: number, y: number, pawn: Square | null, dragging: boolean} | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function aim(event) {
    const point = board.locate(event);
    const square = squareUnder(point);
    if (event.pointerType !== "touch" || (square && board.pawns.isOn(square))) return square;
    const { selected, reachable, ownPawns } = hand();
    const reach = Math.min(FINGER_SQUARES, FINGER_PIXELS / board.squarePixels);
    return nearest(point, selected ? reachable : ownPawns, reach) ?? square;
  }

  function cancel() {
    press = null;
    board.pawns.release();
  }

  function putBack() {
    cancel();
    hand().select(null);
  }

  // Captured, since during a drag Escape means nothing else.
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !press) return;
      event.stopPropagation();
      putBack();
    },
    { capture: true },
  );
  // A right click puts the pawn back, and on Windows its menu would come only afterwards.
  board.root.addEventListener("contextmenu", (event) => event.preventDefault());
  // A click must not take the focus, or the arrow keys would stop stepping through the turns.
  board.root.addEventListener("mousedown", (event) => event.preventDefault());
  board.root.addEventListener("pointercancel", cancel);

  board.root.addEventListener("pointerdown", (event) => {
    cancel();
    if (event.button === RIGHT_BUTTON) putBack();
    if (event.button !== 0 || !event.isPrimary || wake()) return;
    const square = aim(event);
    const pawn = square && hand().ownPawns.includes(square) ? square : null;
    press = { x: event.clientX, y: event.clientY, pawn, dragging: false };
    board.root.setPointerCapture(event.pointerId);
  });

  board.root.addEventListener("pointermove", (event) => {
    // A second button is reported as a move.
    if (press && event.button > 0) putBack();
    if (!press?.pawn) return;
    if (!press.dragging && Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_PIXELS) return;
    if (!press.dragging) hand().select(press.pawn);
    press.dragging = true;
    board.pawns.carry(press.pawn, board.locate(event));
  });

  board.root.addEventListener("pointerup", (event) => {
    const square = press && aim(event);
    if (square && !press?.dragging) hand().tap(square);
    else if (square && press?.pawn && square !== press.pawn) hand().move(press.pawn, square);
    cancel();
  });
}
