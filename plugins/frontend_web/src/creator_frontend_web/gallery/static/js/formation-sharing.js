/** A formation as a link or a file. */

/** @import {Drawing} from "./types.js" */
import { byId, copyFrom, html, input, say } from "./dom.js";
import { SITE } from "./request.js";
import { tr } from "./words.js";

const TEXT_FORM = /^[^:]*:([^:]*):([01]{1,32}(?:-[01]{1,32}){0,31})$/;

/** @param {Drawing} drawing */
export function editorLink({ name, grid }) {
  // Cutting a name short may split an emoji, and half of one cannot be encoded.
  const whole = name.replace(/\p{Surrogate}/gu, "").trim() || tr("My formation");
  const text = `custom:${encodeURIComponent(whole)}:${grid.map((row) => row.join("")).join("-")}`;
  return `${location.origin}${SITE}/editor?f=${encodeURIComponent(text)}`;
}

/** Unlike the server, this reads a drawing that cannot be played yet. @param {string} text @returns {Drawing | null} */
export function drawingIn(text) {
  const [, name, rows] = TEXT_FORM.exec(text) ?? [];
  const grid = rows?.split("-").map((row) => [...row].map(Number));
  if (!grid?.every((row) => row.length === grid[0].length)) return null;
  try {
    return { name: decodeURIComponent(name), grid };
  } catch {
    return null;
  }
}

/** @param {{id: string} | {pack: string} | {text: string}} what */
export const exportLink = (what) => `${SITE}/api/v1/formations/export?${new URLSearchParams(what)}`;

/** @param {{text: string}} preview */
export const download = ({ text }) => html("a", { href: exportLink({ text }), download: "" }).click();

/** @param {Drawing} drawing */
export function share(drawing) {
  byId("sharing").hidden = false;
  input("link").value = editorLink(drawing);
  const copied = copyFrom("link");
  say(
    "link-note",
    copied ? tr("Copied. The link holds the whole drawing.") : tr("Copy this link. It holds the whole drawing."),
  );
}
