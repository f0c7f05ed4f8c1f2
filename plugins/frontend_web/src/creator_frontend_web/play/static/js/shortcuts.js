/** Keys that work anywhere on the game screen, and the hold that previews the other target. */

import { byId } from "./dom.js";
import { keyOf } from "./keys.js";

/** @param {KeyboardEvent} event */
function isForPage({ target, ctrlKey, metaKey, altKey }) {
  const typing = target instanceof Element && target.closest("input[type=text], select, dialog");
  return !(typing || ctrlKey || metaKey || altKey);
}

/** @param {Record<string, () => unknown>} actions  By key, with letters in lower case. */
export function mountShortcuts(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[keyOf(event)];
    if (!action || !isForPage(event)) return;
    // Escape must still close the menu.
    if (event.key !== "Escape") event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  });
}

/** @param {(peeking: boolean) => void} onPeek */
export function mountPeek(onPeek) {
  const button = byId("peek");
  /** @param {KeyboardEvent} event */
  const holds = (event) => keyOf(event) === "t" || (event.target === button && [" ", "Enter"].includes(event.key));
  document.addEventListener("keydown", (event) => holds(event) && isForPage(event) && onPeek(true));
  document.addEventListener("keyup", (event) => holds(event) && onPeek(false));
  window.addEventListener("blur", () => onPeek(false));
  button.addEventListener("pointerdown", () => onPeek(true));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const end of ["pointerup", "pointerleave", "pointercancel", "blur"])
    button.addEventListener(end, () => onPeek(false));
}
