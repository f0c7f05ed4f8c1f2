/** Fits the board to the room that it has: all of its levels if they stay large enough, else one at a time. */

import { byId, enable, onClick, say } from "../../js/dom.js";

/** @import {Vector} from "./grid.js" */

/** Pixels to a square. Under the least, the board scrolls. */
const LEAST = 24;
const LEAST_SIDE_BY_SIDE = 32;
const MOST = 110;

const board = byId("board");
/** @type {Map<number, HTMLElement>} */
let levels = new Map();
/** @type {Vector} */
let size = [];
/** The square that is kept in view. @type {Vector} */
let focus = [];

/** @param {Map<number, HTMLElement>} drawn @param {Vector} sides @param {Vector} square */
export function frame(drawn, sides, square) {
  [levels, size] = [drawn, sides];
  byId("levels-drawn").replaceChildren(...levels.values());
  // Where the last player's pick had scrolled it to is part of their secret.
  board.scrollTo(0, 0);
  reveal(square);
}

/** @param {Vector} square */
export function reveal([column, row, level = 1]) {
  focus = [column, row, level];
  const { width, height } = board.getBoundingClientRect();
  const [across, down] = [size[0] + 2, size[1] + 2];
  /** @param {number} abreast @param {number} count */
  const fitting = (abreast, count) =>
    Math.floor(Math.min(MOST, width / abreast / across, height / Math.ceil(count / abreast) / down));
  const fits = [...levels].map((_, index) => fitting(index + 1, levels.size));
  const best = Math.max(...fits);
  const single = levels.size > 1 && best < LEAST_SIDE_BY_SIDE;
  const unit = Math.max(LEAST, single ? fitting(1, 1) : best);

  board.classList.toggle("single", single);
  const abreast = single ? 1 : fits.indexOf(best) + 1;
  for (const [name, value] of Object.entries({ unit, across, abreast }))
    board.style.setProperty(`--${name}`, `${value}`);
  for (const [each, figure] of levels) figure.hidden = single && each !== level;
  say("level", single ? (levels.get(level)?.querySelector("figcaption")?.textContent ?? "") : "");
  byId("level-up").hidden = byId("level-down").hidden = !single;
  enable("level-up", levels.has(level + 1));
  enable("level-down", levels.has(level - 1));

  const [left, top] = [(column + 0.5) * unit - width / 2, (down - row - 0.5) * unit - height / 2];
  // A square that is well in view stays under the finger that picked it.
  if (Math.abs(left - board.scrollLeft) > width / 2 - unit || Math.abs(top - board.scrollTop) > height / 2 - unit)
    board.scrollTo(left, top);
}

/** @param {number} step */
function climb(step) {
  if (levels.has(focus[2] + step)) reveal([focus[0], focus[1], focus[2] + step]);
}

onClick("level-up", () => climb(1));
onClick("level-down", () => climb(-1));
new ResizeObserver(() => levels.size && reveal(focus)).observe(byId("frame"));
