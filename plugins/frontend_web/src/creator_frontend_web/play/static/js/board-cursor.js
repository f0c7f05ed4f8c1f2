/** The keyboard's cursor on the board. */

import { byId, say } from "./dom.js";
import { corner, squareUnder } from "./geometry.js";
import { keyOf } from "./keys.js";
import { TEAMS } from "./types.js";
/** @import {BoardJson, Team} from "api" */
/** @import {Hand, Square} from "./types.js" */
import { tr } from "./words.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {BoardJson} frame @param {Square} square @param {Hand} hand */
function describe({ sides, marks }, square, { selected, reachable }) {
  const holder = TEAMS.find((team) => sides[team].pawns.includes(square));
  const facts = [
    square,
    holder ? tr("pawn: {side}", { side: sides[holder].label }) : tr("empty"),
    square === selected && tr("selected"),
    reachable.includes(square) && (holder ? tr("can capture") : tr("can move here")),
    ...TEAMS.map((team) => sides[team].target.includes(square) && tr("target: {side}", { side: sides[team].label })),
    ...marks.map((mark) => mark.square === square && mark.description),
  ];
  return facts.filter(Boolean).join(", ");
}

export class Cursor {
  #hand;
  #screen;

  /**
   * @param {() => Hand} hand
   * @param {Team} team  On whose home rows it starts.
   * @param {{shown: () => BoardJson, flipped: () => boolean, takesEnter?: () => boolean, moved: () => void}} screen
   */
  constructor(hand, team, screen) {
    this.#hand = hand;
    this.#screen = screen;
    /** @type {Square} */
    this.square = team === "RED" ? "h15" : "h2";
    byId("board-frame").addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#press(keyOf(event), event.shiftKey)) return;
      event.preventDefault();
      event.stopPropagation();
      say("cursor-speech", describe(screen.shown(), this.square, hand()));
      screen.moved();
    });
  }

  /** @param {string} key @param {boolean} shifted @returns {boolean} Whether the key is the cursor's. */
  #press(key, shifted) {
    if (key in STEPS) this.#step(...STEPS[key]);
    else if (key === "n") this.#jump(shifted ? -1 : 1);
    else if (key === "Enter" || key === " ") this.#choose();
    else return false;
    return true;
  }

  /** @param {number} right @param {number} down */
  #step(right, down) {
    const { x, y } = corner(this.square);
    this.square = squareUnder({ x: x + right, y: this.#screen.flipped() ? y - down : y + down }) ?? this.square;
  }

  /** Goes round the selected pawn's destinations, or else the player's pawns. @param {number} direction */
  #jump(direction) {
    const { reachable, ownPawns } = this.#hand();
    const stops = reachable.length ? reachable : ownPawns;
    const place = stops.indexOf(this.square);
    this.square = stops.at(place < 0 ? 0 : (place + direction) % stops.length) ?? this.square;
  }

  #choose() {
    if (!this.#screen.takesEnter?.()) this.#hand().tap(this.square);
  }
}
