import { html, pause, svg } from "../../js/dom.js";
import { seatLabel } from "../../js/match.js";
import { tr, trc } from "../../js/words.js";
import { frame } from "./frame.js";
import { arrow, caption, coordinates, cross, gateLabel, grid, tile } from "./grid.js";

/** @import {CreationMatch, CreationSeat, Journey, Piece, Preview} from "api" */
/** @import {Vector} from "./grid.js" */
/** @typedef {"ground" | "targets" | "pieces" | "preview"} Layer */

const STEP_MILLISECONDS = 170;
/** @param {number | null} seat */
const styleOf = (seat) => (seat === null ? "sphere" : `seat-${seat}`);

/** The drawing of one phase: a grid for each level. */
export class Board {
  /** @type {Map<number, Record<Layer, Element>>} */
  #levels = new Map();
  /** The sphere's seat is null. @type {Map<number | null, SVGElement>} */
  #pieces = new Map();
  /** @type {Map<number, HTMLElement>} */
  #figures = new Map();
  isMoving = false;

  /** @param {CreationMatch} view */
  constructor(view) {
    this.view = view;
    this.#drawLevels();
    for (const [seat, player] of view.seats.entries()) this.#drawGate(seat, player);
    for (const block of view.blocks) this.#add("ground", block, tile(block, "block", 0.8));
    for (const { seat, path } of view.journeys) this.#drawPath("ground", path, `trail ${styleOf(seat)}`);
    for (const [seat, player] of view.seats.entries()) if (player.alive) this.#drawPiece(seat, player);
    this.#drawPiece(null, view.sphere);
    this.#drawOtherLevels();
  }

  /** Put it on the screen, at the visitor's own piece while that plays, and else at the sphere. */
  open() {
    const { you, seats, sphere, size, outcome } = this.view;
    frame(this.#figures, size, (you !== null && seats[you].alive && !outcome ? seats[you] : sphere).square);
  }

  /** Walk the pieces along their paths, one phase after another. @param {Journey[][]} phases */
  async animate(phases) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.#setMoving(true);
    for (const { seat, path } of phases.flat()) this.#place(seat, path[0]);
    for (const journeys of phases) await Promise.all(journeys.map((journey) => this.#walk(journey)));
    this.#setMoving(false);
  }

  /** @param {boolean} isMoving */
  #setMoving(isMoving) {
    this.isMoving = isMoving;
    for (const figure of this.#figures.values()) figure.classList.toggle("moving", isMoving);
  }

  /** @param {Journey} journey */
  async #walk({ seat, path }) {
    const end = (seat === null ? this.view.sphere : this.view.seats[seat]).square;
    for (const square of [...path, end]) {
      this.#place(seat, square);
      await pause(STEP_MILLISECONDS);
    }
  }

  /**
   * Tint the squares that choices lead to.
   * @param {Preview[]} options @param {Preview | undefined} advised @param {(option: Preview) => void} pick
   */
  offer(options, advised, pick) {
    this.#clear("targets");
    /** @type {Map<string, Preview>} */
    const gentlest = new Map();
    /** @param {Preview} option */
    const harm = (option) => (option === advised ? -1 : Number(option.crashed ?? 0) + (option.damage ?? 0));
    for (const option of [...options].sort((a, b) => harm(b) - harm(a))) gentlest.set(`${option.square}`, option);
    for (const option of gentlest.values()) {
      const { square, kind, fatal, damage } = option;
      if (!square) continue;
      const danger = fatal ? "fatal" : damage ? "hurts" : "";
      const style = `target ${kind} ${danger} ${option === advised ? "advised" : ""}`;
      const target = tile(square, style, 1);
      target.addEventListener("click", () => pick(option));
      this.#add("targets", square, target);
      if (fatal) this.#add("targets", square, cross(square));
    }
  }

  /** @param {Preview | null | undefined} option */
  preview(option) {
    this.#clear("preview");
    if (!option) return;
    const { square, path = [], kind, crashed, damage, fatal } = option;
    const mine = styleOf(this.view.you);
    this.#drawPath("preview", path, `route ${kind === "steer" ? mine : "sphere"}`);
    const end = path.at(-1);
    if (end && kind !== "steer") this.#add("preview", end, tile(end, "picked sphere", 0.7));
    if (!square) return;
    this.#add("preview", square, tile(square, "picked"));
    const burst = fatal ? tr("fatal") : damage ? `−${damage} ♥` : tr("crash");
    // The drawing ends under the lowest porch.
    const beside = [square[0], Math.abs(square[1] - 0.5)];
    if (crashed) this.#add("preview", square, caption(beside, { class: "burst" }, burst));
  }

  #drawLevels() {
    const { size, seats } = this.view;
    const height = size[2] ?? 1;
    for (let level = 0; level <= height + 1; level++) {
      const inside = level >= 1 && level <= height;
      if (!inside && !seats.some(({ porch }) => porch[2] === level)) continue;
      const layers = { ground: svg("g"), targets: svg("g"), pieces: svg("g"), preview: svg("g") };
      const drawing = grid(size, inside);
      const porches = seats.flatMap(({ porch, gate_open }) => (gate_open && (porch[2] ?? 1) === level ? [porch] : []));
      drawing.append(...Object.values(layers), ...coordinates(size, porches));
      const title = inside
        ? trc("of a box", "Level {level}", { level })
        : level
          ? tr("Above the ceiling")
          : tr("Below the floor");
      this.#levels.set(level, layers);
      this.#figures.set(level, html("figure", {}, ...(size[2] ? [html("figcaption", {}, title)] : []), drawing));
    }
  }

  /** @param {number} index @param {CreationSeat} seat */
  #drawGate(index, seat) {
    const { porch, mouth, name, initials, gate_open } = seat;
    if (!gate_open) return;
    const isYours = index === this.view.you;
    // Two gates on a wall leave no room for whole names.
    const label = gateLabel(
      seat,
      this.view.size,
      isYours ? tr("your gate") : initials.length > 1 ? initials : tr("{name}'s gate", { name: seatLabel(name) }),
    );
    const style = { class: `gate ${styleOf(index)} ${isYours ? "yours" : ""}` };
    this.#add("ground", porch, svg("g", style, tile(porch, "doorway", 1.02), tile(porch, "porch", 1.02), label));
    if (porch[2] !== mouth[2]) this.#add("ground", mouth, svg("g", style, tile(mouth, "hatch"), label.cloneNode(true)));
  }

  /** For when one level is shown alone: over and under each square, the nearest piece on another. */
  #drawOtherLevels() {
    const pieces = [
      { style: styleOf(null), mark: "●", square: this.view.sphere.square },
      ...this.view.seats.flatMap(({ alive, initials, square }, seat) =>
        alive ? { style: styleOf(seat), mark: initials, square } : [],
      ),
    ];
    for (const [level, { preview }] of this.#levels) {
      const nearest = new Map();
      const others = pieces.map((piece) => ({ ...piece, up: (piece.square[2] ?? level) - level }));
      for (const { style, mark, square, up } of others.sort((a, b) => Math.abs(b.up) - Math.abs(a.up))) {
        const point = [square[0], square[1] + Math.sign(up) * 0.48];
        const text = `${mark}${up > 0 ? "↑" : "↓"}${Math.abs(up)}`;
        if (up) nearest.set(`${point}`, caption(point, { class: `elsewhere ${style}` }, text));
      }
      preview.before(...nearest.values());
    }
  }

  /** @param {number | null} seat @param {Piece} piece */
  #drawPiece(seat, { square, velocity }) {
    const piece = svg("g", { class: `piece ${styleOf(seat)}` }, svg("circle", { r: seat === null ? 0.3 : 0.36 }));
    if (seat !== null) piece.append(svg("text", {}, this.view.seats[seat].initials));
    this.#pieces.set(seat, piece);
    this.#add("pieces", square, arrow(square, velocity, styleOf(seat)));
    this.#place(seat, square);
  }

  /** @param {number | null} seat @param {Vector} square */
  #place(seat, square) {
    const piece = this.#pieces.get(seat);
    if (!piece) return;
    piece.style.transform = `translate(${square[0]}px, ${-square[1]}px)`;
    if (piece.parentNode !== this.#layer("pieces", square)) this.#add("pieces", square, piece);
  }

  /** A step between levels shows on both. @param {Layer} layer @param {Vector[]} path @param {string} style */
  #drawPath(layer, path, style) {
    /** @type {Map<number, string>} */
    const strokes = new Map();
    for (const [index, to] of path.slice(1).entries()) {
      const from = path[index];
      for (const level of new Set([from[2] ?? 1, to[2] ?? 1])) {
        strokes.set(level, `${strokes.get(level) ?? ""}M${from[0]} ${-from[1]}L${to[0]} ${-to[1]}`);
      }
    }
    for (const [level, d] of strokes) this.#levels.get(level)?.[layer].append(svg("path", { class: style, d }));
  }

  /** @param {Layer} layer @param {Vector} square */
  #layer(layer, square) {
    return this.#levels.get(square[2] ?? 1)?.[layer];
  }

  /** @param {Layer} layer @param {Vector} square @param {Element} shape */
  #add(layer, square, shape) {
    this.#layer(layer, square)?.append(shape);
  }

  /** @param {Layer} layer */
  #clear(layer) {
    for (const layers of this.#levels.values()) layers[layer].replaceChildren();
  }
}
