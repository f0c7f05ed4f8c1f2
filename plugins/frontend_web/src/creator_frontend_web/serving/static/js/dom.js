/** Builds elements. Strings always become text nodes, so no name can become markup. */

import "./second-press.js";

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {...(Node | string)} children */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...(Node | string)} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** Shows a sentence, or hides its element. @param {string} id @param {string | null} text */
export function say(id, text) {
  const element = byId(id);
  element.hidden = !text;
  // A screen reader repeats a live region whenever it is written to.
  if (element.textContent !== (text ?? "")) element.textContent = text;
}

/** Shows a screen's main part, or the reason why it cannot be had. @param {string} id @param {string | null} reason */
export function showInstead(id, reason) {
  byId(id).hidden = Boolean(reason);
  byId("unavailable").hidden = !reason;
  say("unavailable-text", reason);
}

/** @param {string} id @param {() => unknown} action */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/** Unlike `disabled`, this lets a button keep the keyboard's focus. @param {string} id @param {boolean} usable */
export const enable = (id, usable) => byId(id).setAttribute("aria-disabled", String(!usable));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {Element} element @param {Keyframe[]} frames @param {number} duration */
export function animate(element, frames, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate(frames, { duration, easing: "ease-out" });
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Selects a field's text and copies it. The newer `navigator.clipboard` is missing over plain http.
 * @param {string} id @returns {boolean} Whether it was copied.
 */
export function copyFrom(id) {
  input(id).focus();
  input(id).setSelectionRange(0, input(id).value.length);
  return document.execCommand("copy");
}
