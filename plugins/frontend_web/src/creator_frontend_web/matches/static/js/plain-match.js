/** A match of a game that brings no screen for it: the view as text, and a form for each action. */

/** @import {Match} from "api" */
import { byId, html } from "./dom.js";
import { act, follow, isSimultaneous, seatLabel } from "./match.js";
import { read } from "./plain-form.js";
import { tr } from "./words.js";

const SHARED = byId("view").dataset.shared?.split(" ") ?? [];
const OF_ANY_SEAT = ["name", "agent", "yours", "open", "owes", "playing"];

/** @param {unknown} value */
const isScalar = (value) => value === null || typeof value !== "object";
/** @param {unknown} value */
const isRow = (value) => Array.isArray(value) && value.every(isScalar);
/** @param {object} object @param {string[]} keys */
const without = (object, keys) => Object.entries(object).filter(([key]) => !keys.includes(key));
/** @param {string} key */
const worded = (key) => key.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());

/** @param {any} value @returns {Node | string} */
function drawn(value) {
  if (typeof value === "boolean") return value ? tr("yes") : tr("no");
  if (isScalar(value)) return String(value ?? "–");
  if (Object.keys(value).length === 0) return "–";
  if (isRow(value)) return value.map(drawn).join(", ");
  if (!Array.isArray(value)) {
    const entries = Object.entries(value);
    return html("dl", {}, ...entries.flatMap(([key, it]) => [html("dt", {}, worded(key)), html("dd", {}, drawn(it))]));
  }
  if (!value.every(isRow)) return html("ol", {}, ...value.map((each) => html("li", {}, drawn(each))));
  const cells = (/** @type {unknown[]} */ row) => row.map((cell) => html("td", {}, drawn(cell)));
  return html("table", {}, ...value.map((row) => html("tr", {}, ...cells(row))));
}

/** The game's own keys, with what it says of each seat. @param {Match} match */
function viewOf(match) {
  const seats = match.seats.map((seat) => [seatLabel(seat.name), Object.fromEntries(without(seat, OF_ANY_SEAT))]);
  const told = seats.filter(([, more]) => Object.keys(more).length);
  const view = Object.fromEntries(without(match, SHARED));
  if (told.length) view.seats = Object.fromEntries(told);
  if (!isScalar(match.outcome)) view.outcome = match.outcome;
  return view;
}

/** @param {Match} match @param {Match | undefined} before */
function draw(match, before) {
  // A screen reader tells the view again whenever it is written.
  if (!before || JSON.stringify(viewOf(before)) !== JSON.stringify(viewOf(match)))
    byId("view").replaceChildren(drawn(viewOf(match)));
  const hadFocus = byId("actions").contains(document.activeElement);
  const isOwed = match.seats.some(({ yours, owes }) => yours && owes);
  // A game may take an action out of turn, so the forms stay.
  byId("actions").hidden = !match.can_resign || (match.waiting && !isSimultaneous);
  for (const button of byId("actions").querySelectorAll("button")) button.classList.toggle("primary", isOwed);
  if (hadFocus && byId("actions").hidden) byId("match-status").focus();
}

for (const form of byId("actions").querySelectorAll("form"))
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(form.dataset.action ?? "", read(form));
  });
follow(draw);
