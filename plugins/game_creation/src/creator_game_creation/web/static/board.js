import { byId, html, pause, svg } from "../../../static/js/dom.js";
import { arrow, caption, grid, tile } from "./grid.js";

/** @import {Option, Piece, Vector, View} from "./types.js" */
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
  /** @type {Element[]} */
  #drawings = [];

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.#drawLevels();
    for (const [seat, { porch, alive }] of view.seats.entries()) {
      this.#add("ground", porch, tile(porch, `porch ${styleOf(seat)} ${alive ? "" : "closed"}`, alive ? 1.04 : 0.9));
      const [column, row, level] = porch;
      if (alive && (level === 0 || level > view.size[2])) {
        this.#add("ground", [column, row, level ? level - 1 : 1], tile(porch, `hatch ${styleOf(seat)}`));
      }
    }
    for (const block of view.blocks) this.#add("ground", block, tile(block, "block", 0.8));
    for (const { seat, path } of view.journeys) this.#drawPath("ground", path, `trail ${styleOf(seat)}`);
    for (const [seat, player] of view.seats.entries()) if (player.alive) this.#drawPiece(seat, player);
    this.#drawPiece(null, view.sphere);
  }

  /** Walk the pieces along the last phase's paths. */
  async animate() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const drawing of this.#drawings) drawing.classList.add("moving");
    await Promise.all(
      this.view.journeys.map(async ({ seat, path }) => {
        const end = (seat === null ? this.view.sphere : this.view.seats[seat]).square;
        for (const square of [...path, end]) {
          this.#place(seat, square);
          await pause(STEP_MILLISECONDS);
        }
      }),
    );
    for (const drawing of this.#drawings) drawing.classList.remove("moving");
  }

  /** Tint the squares that choices lead to. @param {Option[]} options @param {(option: Option) => void} pick */
  offer(options, pick) {
    this.#clear("targets");
    /** @type {Map<string, Option>} */
    const gentlest = new Map();
    /** @param {Option} option */
    const harm = (option) => Number(option.crashed ?? 0) + (option.damage ?? 0);
    for (const option of options.toSorted((a, b) => harm(b) - harm(a))) gentlest.set(`${option.square}`, option);
    for (const option of gentlest.values()) {
      if (!option.square) continue;
      const target = tile(
        option.square,
        `target ${option.kind} ${styleOf(this.view.chooser)} ${option.damage ? "hurts" : ""}`,
      );
      target.addEventListener("click", () => pick(option));
      this.#add("targets", option.square, target);
    }
  }

  /** @param {Option | undefined} option */
  preview(option) {
    this.#clear("preview");
    if (!option) return;
    const { square, path = [], kind, crashed, damage } = option;
    const mine = styleOf(this.view.chooser);
    this.#drawPath("preview", path, `route ${kind === "steer" ? mine : "sphere"}`);
    const end = path.at(-1);
    if (end && kind !== "steer") this.#add("preview", end, tile(end, "picked sphere", 0.7));
    if (!square) return;
    this.#add("preview", square, tile(square, `picked ${mine}`));
    if (crashed)
      this.#add("preview", square, caption(square[0], square[1] + 0.45, "burst", damage ? `× −${damage}` : "×"));
  }

  #drawLevels() {
    const { size, seats } = this.view;
    const height = size[2] ?? 1;
    const figures = [];
    for (let level = 0; level <= height + 1; level++) {
      const inside = level >= 1 && level <= height;
      if (!inside && !seats.some(({ porch }) => porch[2] === level)) continue;
      const layers = { ground: svg("g", {}), targets: svg("g", {}), preview: svg("g", {}), pieces: svg("g", {}) };
      const drawing = grid(size, inside);
      // The coordinates go above the ground, where a porch would hide one.
      drawing.append(
        layers.ground,
        ...drawing.querySelectorAll(".coordinate"),
        layers.targets,
        layers.preview,
        layers.pieces,
      );
      this.#levels.set(level, layers);
      this.#drawings.push(drawing);
      const title = inside ? `Level ${level}` : level ? "Above the ceiling" : "Below the floor";
      figures.push(size.length === 3 ? html("figure", {}, drawing, html("figcaption", {}, title)) : drawing);
    }
    byId("board").classList.toggle("levels", size.length === 3);
    byId("board").classList.toggle("large", Math.max(size[0], size[1]) > 7);
    byId("board").replaceChildren(...figures);
  }

  /** @param {number | null} seat @param {Piece} piece */
  #drawPiece(seat, { square, velocity }) {
    const piece = svg("g", { class: `piece ${styleOf(seat)}` }, svg("circle", { r: seat === null ? 0.27 : 0.34 }));
    if (seat !== null) piece.append(svg("text", {}, `${seat + 1}`));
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
