/** A link to hand to another device: at an address that it can reach, and as a QR code. */

import { input, svg } from "./dom.js";
import { request } from "./request.js";
import { tr } from "./words.js";

/** A reader needs this many empty modules around the code. */
const MARGIN = 4;

/** @param {string[]} rows */
function drawn(rows) {
  const size = rows.length + 2 * MARGIN;
  const dark = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const frame = {
    viewBox: `${-MARGIN} ${-MARGIN} ${size} ${size}`,
    role: "img",
    "aria-label": tr("The link as a QR code"),
  };
  return svg("svg", { class: "qr", ...frame }, svg("path", { d: dark.join("") }));
}

/**
 * @param {string} url @param {string} fieldId @param {HTMLElement} place  For the code.
 * @returns {Promise<boolean>} Whether another device can reach it.
 */
export async function share(url, fieldId, place) {
  input(fieldId).value = url;
  const shared = await request("share", { url });
  input(fieldId).value = shared.url;
  place.replaceChildren(...(shared.reachable ? [drawn(shared.qr)] : []));
  return shared.reachable;
}
