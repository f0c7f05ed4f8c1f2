/** The editor's cells, drawn by pointer or keyboard. */

import { html } from "./dom.js";
import { keyOf } from "./keys.js";
import { tr } from "./words.js";

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {{width: number, height: number, filled: Set<string>}} Sheet */
/** @typedef {Sheet[]} Sheets  What Undo can go back to, and last the drawing itself. */

const MOST_UNDOS = 200;

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** @param {number} value @param {number} length */
const clamp = (value, length) => Math.max(0, Math.min(length - 1, value));

/** @param {number[][]} grid @returns {Sheets} */
export function sheetsOf(grid) {
  const filled = new Set(grid.flatMap((row, y) => row.flatMap((cell, x) => (cell ? [`${x},${y}`] : []))));
  return [{ width: grid[0].length, height: grid.length, filled }];
}

export class DrawingGrid {
  /** Cells beyond the edge are kept, so shrinking and growing again loses nothing. @type {Set<string>} */
  #filled = new Set();
  /** @type {Sheet[]} */
  #earlier = [];
  /** @type {HTMLElement[][]} */
  #cells = [];
  #cursor = { x: 0, y: 0 };
  inStroke = false;

  /** @param {HTMLElement} root @param {Sheets} sheets @param {() => void} changed */
  constructor(root, sheets, changed) {
    this.root = root;
    this.changed = changed;
    this.#earlier = [...sheets];
    this.#goBack();
    root.addEventListener("pointerdown", (event) => this.#drag(event));
    root.addEventListener("keydown", (event) => this.#press(event));
  }

  get grid() {
    return this.#cells.map((row, y) => row.map((_, x) => Number(this.#has({ x, y }))));
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** @returns {Sheets} */
  get sheets() {
    const sheet = { width: this.#cells[0].length, height: this.#cells.length, filled: new Set(this.#filled) };
    return [...this.#earlier.slice(-MOST_UNDOS), sheet];
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.#remember();
    this.#lay(width, height);
    this.changed();
  }

  /** @param {number} width @param {number} height */
  #lay(width, height) {
    const hadFocus = this.root.contains(document.activeElement);
    this.#cells = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => this.#cell(x, y)));
    this.root.replaceChildren(...this.#cells.map((row) => html("div", { role: "row" }, ...row)));
    this.root.style.setProperty("--columns", String(width));
    this.root.style.setProperty("--aspect", String(width / height));
    this.#cursor = this.#inside(this.#cursor.x, this.#cursor.y);
    this.#show();
    if (hadFocus) this.#cells[this.#cursor.y][this.#cursor.x].focus();
  }

  clear() {
    if (!this.#filled.size) return;
    this.#remember();
    this.#filled.clear();
    this.#publish();
  }

  undo() {
    this.#goBack();
    this.changed();
  }

  #goBack() {
    const sheet = this.#earlier.pop();
    if (!sheet) return;
    this.#filled = new Set(sheet.filled);
    this.#lay(sheet.width, sheet.height);
  }

  /** @param {number} x @param {number} y */
  #cell(x, y) {
    const element = html("div", {
      role: "gridcell",
      "aria-label": tr("Row {row}, column {column}", { row: y + 1, column: x + 1 }),
    });
    // A screen reader clicks without a pointer.
    element.addEventListener("click", ({ detail }) => detail === 0 && this.#toggle({ x, y }));
    element.addEventListener("focus", () => {
      this.#cursor = { x, y };
      this.#show();
    });
    return element;
  }

  /** @param {number} x @param {number} y */
  #inside(x, y) {
    return { x: clamp(x, this.#cells[0].length), y: clamp(y, this.#cells.length) };
  }

  /** @param {Cell} cell */
  #has({ x, y }) {
    return this.#filled.has(`${x},${y}`);
  }

  #remember() {
    this.#earlier = this.sheets;
  }

  /** @param {Cell} cell */
  #toggle(cell) {
    this.#remember();
    this.#line(cell, cell, !this.#has(cell));
  }

  /** A quick drag skips cells, so those between are drawn too. @param {Cell} from @param {Cell} to @param {boolean} fill */
  #line(from, to, fill) {
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
    for (let step = 0; step <= steps; step++) {
      const [x, y] = [from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps];
      this.#filled[fill ? "add" : "delete"](`${Math.round(x)},${Math.round(y)}`);
    }
    this.#publish();
  }

  /** @param {PointerEvent} event */
  #under({ clientX, clientY }) {
    const { left, top, width, height } = this.root.getBoundingClientRect();
    const x = Math.floor(((clientX - left) / width) * this.#cells[0].length);
    const y = Math.floor(((clientY - top) / height) * this.#cells.length);
    return this.#cells[y]?.[x] ? { x, y } : null;
  }

  /** @param {PointerEvent} start */
  #drag(start) {
    let last = this.#under(start);
    if (!last || start.button !== 0 || !start.isPrimary) return;
    const fill = !this.#has(last);
    this.#toggle(last);
    const stroke = new AbortController();
    const { signal } = stroke;
    this.inStroke = true;
    signal.addEventListener("abort", () => {
      this.inStroke = false;
      this.changed();
    });
    /** @param {PointerEvent} event */
    const extend = (event) => {
      if (event.pointerId !== start.pointerId) return;
      const cell = this.#under(event);
      if (cell && (cell.x !== last?.x || cell.y !== last?.y)) this.#line(last ?? cell, cell, fill);
      last = cell;
    };
    addEventListener("pointermove", extend, { signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => stroke.abort(), { signal });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [step, from] = [STEPS[event.key], this.#cursor];
    if (event.altKey) return;
    if (step) {
      const to = this.#inside(from.x + step[0], from.y + step[1]);
      if (event.shiftKey) {
        this.#remember();
        this.#line(from, to, true);
      }
      this.#cells[to.y][to.x].focus();
    } else if (event.key === " " || event.key === "Enter") this.#toggle(from);
    else if (keyOf(event) === "z" && !event.shiftKey && (event.ctrlKey || event.metaKey)) this.undo();
    else return;
    event.preventDefault();
  }

  #show() {
    for (const [y, row] of this.#cells.entries()) {
      for (const [x, element] of row.entries()) {
        element.setAttribute("aria-selected", String(this.#has({ x, y })));
        element.tabIndex = x === this.#cursor.x && y === this.#cursor.y ? 0 : -1;
      }
    }
  }

  #publish() {
    this.#show();
    this.changed();
  }
}
