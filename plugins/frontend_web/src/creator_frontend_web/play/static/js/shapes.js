/** Small pictures of a formation: gallery thumbnails, the journey's steps and progress maps. */

/** @import {Chapter, FormationJson, GalleryEntry, SideJson} from "api" */
import { html, svg } from "./dom.js";
import { corner } from "./geometry.js";
import { tr } from "./words.js";

const SMALLEST_PICTURE = 7;
const ROUNDED_SQUARE = "m.25 .07h.5q.18 0 .18 .18v.5q0 .18-.18 .18h-.5q-.18 0-.18-.18v-.5q0-.18 .18-.18z";

/** @param {{x: number, y: number, kind: string}[]} cells */
function picture(cells) {
  const xs = cells.map(({ x }) => x);
  const ys = cells.map(({ y }) => y);
  const width = Math.max(...xs) - Math.min(...xs) + 1;
  const height = Math.max(...ys) - Math.min(...ys) + 1;
  const size = Math.max(width, height, SMALLEST_PICTURE);
  const left = Math.min(...xs) - Math.floor((size - width) / 2);
  const top = Math.min(...ys) - Math.floor((size - height) / 2);
  const kinds = new Map(cells.map(({ x, y, kind }) => [(y - top) * size + x - left, kind]));
  // One path for each kind: an element for each square makes thousands in a gallery.
  const outlines = new Map();
  for (let index = 0; index < size * size; index++) {
    const kind = kinds.get(index) ?? "gap";
    outlines.set(kind, `${outlines.get(kind) ?? ""}M${index % size} ${Math.floor(index / size)}${ROUNDED_SQUARE}`);
  }
  const paths = [...outlines].map(([kind, d]) => svg("path", { class: kind, d }));
  return svg("svg", { class: "shape", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" }, ...paths);
}

/** @param {Pick<FormationJson, "grid">} formation */
export function thumbnail({ grid }) {
  return picture(grid.flatMap((row, y) => row.flatMap((cell, x) => (cell ? [{ x, y, kind: "cell" }] : []))));
}

/**
 * A chapter of the journey as a row of small pictures.
 * @param {Chapter} chapter @param {Map<string, GalleryEntry>} formations @param {string | undefined} nextId
 */
export function trail({ formations: ids, done }, formations, nextId) {
  const steps = ids
    .flatMap((id) => formations.get(id) ?? [])
    .map((formation) => {
      const { id, title } = formation;
      const name = done.includes(id) ? tr("{formation}: won", { formation: title }) : title;
      const face = html("span", { title: name, "aria-label": name, role: "img" }, thumbnail(formation));
      const item = html("li", { class: done.includes(id) ? "done" : "" }, face);
      if (id === nextId) item.ariaCurrent = "step";
      return item;
    });
  return html("ol", { class: "trail" }, ...steps);
}

/** A side's target as it lies on the board, with the held squares filled. @param {SideJson} side */
export function progressMap({ target, held }) {
  return picture(target.map((square) => ({ ...corner(square), kind: held.includes(square) ? "cell" : "open" })));
}
