/** A drawn formation as a file or a link. */

/** @import {Preview} from "./lobby-types.js" */
import { byId, copyFrom, html, input, say } from "./dom.js";
import { SITE } from "./request.js";

/** @param {Preview} preview */
export const linkTo = ({ text }) => `${location.origin}${SITE}/editor?f=${encodeURIComponent(text)}`;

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
  byId("sharing").hidden = false;
  input("link").value = linkTo(preview);
  input("link").focus();
  const copied = await copyFrom("link");
  say(
    "link-note",
    copied ? "Copied. The link holds the whole drawing." : "Copy this link. It holds the whole drawing.",
  );
}
