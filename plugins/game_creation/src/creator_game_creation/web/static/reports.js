import { byId, html, say } from "../../../static/js/dom.js";
import { squareName } from "./grid.js";

/** @import {Seat, View} from "./types.js" */

/** @param {Seat} seat @param {boolean} shared Whether several seats are played at this screen. */
function role({ kind, open, yours }, shared) {
  if (kind !== "human") return `computer, ${kind}`;
  if (yours) return shared ? "at this screen" : "you";
  return open ? "open seat" : "online";
}

/** Put all that the board shows into words, and tell what happened. @param {View} view */
export function describe(view) {
  const shared = view.seats.filter(({ yours }) => yours).length > 1;
  const players = view.seats.map((seat, index) => {
    const chosen = seat.kind === "human" && !seat.choosing && !view.outcome ? " · has chosen" : "";
    return html(
      "li",
      { class: `seat-${index}` },
      html("span", { class: "emblem" }, `${index + 1}`),
      html("b", {}, ` ${seat.name}`),
      ` (${role(seat, shared)})`,
      html("span", { class: "hint" }, seat.alive ? `Life ${seat.life} · ${seat.text}${chosen}` : "Out of the game"),
    );
  });
  byId("players").replaceChildren(...players);
  say("pieces", `Sphere: ${view.sphere.text}. Blocks: ${view.blocks.map(squareName).join(", ") || "none"}.`);
  const [latest = "Everyone starts at rest, outside their own gate.", ...earlier] = view.log.map(
    ({ title, text }) => `${title}: ${text}`,
  );
  say("news", latest);
  byId("log").replaceChildren(...earlier.map((line) => html("li", {}, line)));
}

/** Why this visitor has nothing to choose. @param {View} view */
export function waitingText(view) {
  if (view.outcome) return "";
  if (view.failure) return view.failure;
  if (view.may_accept) return "A seat is open. Accept it to play, or just watch.";
  const names = view.seats
    .filter(({ choosing }) => choosing)
    .map(({ name, open }) => (open ? `a friend to take ${name}` : name));
  const waiting = names.length
    ? `Waiting for ${new Intl.ListFormat("en").format(names)}.`
    : view.may_advance
      ? "Only computers are playing."
      : "The computer is thinking…";
  return view.seats.some(({ yours }) => yours) ? waiting : `You are watching. ${waiting}`;
}
