/** A drawn formation as a file or a link. */

/** @import {Preview} from "./lobby-types.js" */
import { byId, html, say } from "./dom.js";

/** @param {Preview} preview */
export const linkTo = ({ text }) => `${location.origin}/editor?f=${encodeURIComponent(text)}`;

/** @param {Preview} preview */
export function download({ name, grid }) {
  const content = JSON.stringify({ format: "creator-formation", version: 1, name, grid });
  const href = URL.createObjectURL(new Blob([content, "\n"], { type: "application/json" }));
  const stem = name.match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "formation";
  html("a", { href, download: `${stem.toLowerCase()}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Preview} preview */
export async function share(preview) {
  const field = /** @type {HTMLInputElement} */ (byId("link"));
  byId("sharing").hidden = false;
  field.value = linkTo(preview);
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    say("link-note", "Copied. The link holds the whole drawing.");
  } catch {
    // Browsers offer no clipboard over plain http.
    say("link-note", "Copy this link. It holds the whole drawing.");
  }
}
