/** The keyboard's cursor on the board. */

/** @import {Controller} from "./controller.js" */
/** @import {Match, Square} from "./types.js" */
import { byId, say } from "./dom.js";
import { corner, squareUnder } from "./geometry.js";
import { ownTeams, TEAMS } from "./types.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Match} match @param {Square} square @param {Controller} controller */
function describe({ sides, marks }, square, { selected, reachable }) {
  const holder = TEAMS.find((team) => sides[team].pawns.includes(square));
  const facts = [
    square,
    holder ? `${holder} pawn` : "empty",
    square === selected && "selected",
    reachable.includes(square) && (holder ? "can capture" : "can move here"),
    ...TEAMS.map((team) => sides[team].target.includes(square) && `${team} target`),
    ...marks.map((mark) => mark.square === square && mark.description),
  ];
  return facts.filter(Boolean).join(", ");
}

export class Cursor {
  #controller;
  #screen;

  /**
   * @param {Controller} controller
   * @param {{shown: () => Match, flipped: () => boolean, wake: () => boolean, moved: () => void}} screen
   */
  constructor(controller, screen) {
    this.#controller = controller;
    this.#screen = screen;
    /** @type {Square} */
    this.square = ownTeams(controller.match)[0] === "RED" ? "h15" : "h2";
    byId("board-frame").addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#press(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      say("cursor-speech", describe(screen.shown(), this.square, controller));
      screen.moved();
    });
  }

  /** @param {string} key @returns {boolean} Whether the key is the cursor's. */
  #press(key) {
    if (key in STEPS) this.#step(...STEPS[key]);
    else if (key === "n" || key === "N") this.#jump(key === "n" ? 1 : -1);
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
    const { reachable, ownPawns } = this.#controller;
    const stops = reachable.length ? reachable : ownPawns;
    const place = stops.indexOf(this.square);
    this.square = stops.at(place < 0 ? 0 : (place + direction) % stops.length) ?? this.square;
  }

  #choose() {
    if (this.#screen.wake()) return;
    if (this.#controller.mustRoll) this.#controller.roll();
    else this.#controller.tap(this.square);
  }
}
