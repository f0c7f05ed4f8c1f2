import { byId, html, say } from "../../js/dom.js";
import { told } from "./history.js";

/** @import {Clocks} from "../../js/clocks.js" */
/** @import {People} from "../../js/people.js" */
/** @import {CreationMatch, CreationSeat} from "api" */

const MOST_NEWS = 3;
/** In characters. */
const LONG_NEWS = 350;

/** Whether several seats are played at this screen. @param {CreationMatch} view */
const isShared = ({ seats }) => seats.filter(({ yours }) => yours).length > 1;

/** @param {CreationSeat} seat @param {CreationMatch} view */
function role({ name, kind, open, yours }, view) {
  if (kind === "tutor") return kind;
  if (kind !== "human") return `computer, ${kind}`;
  if (yours) return isShared(view) ? "at this screen" : "you";
  return open ? "open seat" : (view.labels[name] ?? "by link");
}

/** Put all that the board shows into words. @param {CreationMatch} view @param {Clocks} clocks @param {People} people */
export function describe(view, clocks, people) {
  const presence = (/** @type {CreationSeat} */ seat) =>
    seat.kind === "human" && !seat.yours && !seat.open ? people.presence(seat.name) : [];
  const players = view.seats.map((seat, index) => {
    const chosen = seat.kind === "human" && !seat.choosing && !view.outcome ? "; has chosen" : "";
    return html(
      "li",
      { class: `seat-${index}` },
      html("span", { class: "initials", "aria-hidden": "true" }, seat.initials),
      html("b", {}, ` ${seat.name}`),
      " (",
      html("bdi", {}, role(seat, view)),
      ") ",
      ...presence(seat),
      html("span", { class: "hint" }, seat.alive ? `Life ${seat.life}; ${seat.words}${chosen}` : "Out of the game"),
    );
  });
  byId("players").replaceChildren(...players);
  const lives = view.seats.map((seat, index) => {
    const name = view.seats.length > 2 ? seat.initials : seat.name;
    const isNamed = view.seats.length === 2 && !seat.yours && view.labels[seat.name];
    return html(
      "span",
      { class: `seat-${index}` },
      name,
      ...(isNamed || role(seat, view) === "you" ? [" (", html("bdi", {}, role(seat, view)), ")"] : []),
      ` ♥${seat.life} `,
      ...clocks.face(seat.name),
      " ",
      ...(view.seats.length > 2 ? [] : presence(seat)),
    );
  });
  byId("lives").replaceChildren(...lives);
  say("pieces", `The sphere is ${view.sphere.words}. Blocks: ${view.block_names.join(", ") || "none"}.`);
  say("goal", view.goal);
}

/** Tell what has happened from one step on. @param {CreationMatch} view @param {number} since */
export function tellNews({ log, steps }, since) {
  const entries = log.slice(0, Math.min(steps - since, MOST_NEWS)).reverse();
  const opening = "Everyone starts at rest, on the porch outside their own gate.";
  const news = byId("news");
  news.replaceChildren(...(entries.length ? entries.flatMap(told) : [opening]));
  const isLong = (news.textContent ?? "").length > LONG_NEWS;
  news.classList.toggle("long", isLong);
  news.tabIndex = isLong ? 0 : -1;
  showLatest();
}

/** @param {CreationMatch} before @param {CreationMatch} view */
export function tellArrivals(before, { seats, labels }) {
  const taken = seats.filter(({ open, yours }, index) => !open && !yours && before.seats[index].open);
  for (const { name } of taken) byId("news").append(` ${labels[name] ?? "A friend"} has taken ${name}.`);
}

/** A crowd's news can outgrow a phone. */
function showLatest() {
  byId("news").scrollTop = byId("news").scrollHeight;
}
new ResizeObserver(showLatest).observe(byId("news"));

/** Whose turn it is, or how the game ended. @param {CreationMatch} view */
export function statusText({ outcome, turn, phase, chooser, seats }) {
  return outcome ?? `Turn ${turn}, ${phase}${chooser === null ? "" : `: ${seats[chooser].name}`}`;
}

/** @param {string[]} names */
const listed = (names) => new Intl.ListFormat("en").format(names);

/** Who at this screen is not asked in this phase. @param {CreationMatch} view */
export function passingText({ passing, seats }) {
  const names = passing.flatMap((seat) => (seats[seat].yours ? seats[seat].name : []));
  return names.length ? `Nothing is in reach, so ${listed(names)} ${names.length > 1 ? "pass" : "passes"}. ` : "";
}

/** What the chooser can do. @param {CreationMatch} view */
export function advice(view) {
  const open = view.seats.find(({ open }) => open);
  return `${open ? `${open.name}'s seat is still open. ` : ""}${choicesText(view)}`;
}

/** @param {CreationMatch} view */
function choicesText({ options, guide, steps }) {
  if (guide) return steps ? guide.words : `${guide.words} Pick what is ringed in green, then Confirm.`;
  const kinds = new Set(options.map(({ kind }) => kind));
  if (kinds.has("steer")) return "Your move: steer to change your velocity, or coast to keep it.";
  const ways = [
    kinds.has("will") && "will the sphere with the compass",
    kinds.has("create") && "create a block on a tinted square",
    kinds.has("destroy") && "destroy an outlined block",
  ].filter(Boolean);
  return `Your action: ${ways.join(", ")}, or pass.`;
}

/** Why this visitor has nothing to choose. @param {CreationMatch} view */
export function waitingText(view) {
  if (view.outcome) return view.guide?.words ?? "";
  if (view.failure) return view.failure;
  const open = view.seats.find(({ open }) => open);
  const terms = view.clock ? `, with a clock of ${view.clock.name}` : "";
  if (view.may_accept) return `${open?.name}'s seat is open${terms}. Accept it to play, or just watch.`;
  const names = view.seats
    .filter(({ choosing }) => choosing)
    .map(({ name, open }) => (open ? `a friend to take ${name}` : name));
  const waiting = names.length
    ? `Waiting for ${listed(names)}.`
    : view.seats.some(({ kind, alive }) => kind === "human" && alive)
      ? "The computer is thinking…"
      : "Only computers are playing.";
  if (passingText(view)) return `${passingText(view)}${waiting}`;
  if (view.pending) return `You chose: ${view.pending.label}${view.pending.fatal ? " (fatal)" : ""}. ${waiting}`;
  const own = view.seats.filter(({ yours }) => yours);
  if (own.some(({ alive }) => alive)) return waiting;
  return `${own.length ? "You are out of the game" : "You are watching"}. ${waiting}`;
}

/** @param {CreationMatch} view */
export function endingText({ outcome, aborted, tournament, winner, you, seats, labels }) {
  if (!outcome) return "";
  // A pairing may have its result from the organiser, as the heading then says.
  if (aborted) return tournament ? "" : "No result.";
  if (winner === null) return "A draw.";
  if (you === null) return `${labels[seats[winner].name] ?? seats[winner].name} wins.`;
  return winner === you ? "You win!" : "You lose.";
}

/** @param {CreationMatch} view */
export function rematchText({ rematch, may_rematch, can_offer, offer, guide, winner, you }) {
  if (rematch) return may_rematch ? "Join the next game" : "Watch the next game";
  if (offer || !can_offer.includes("rematch")) return "";
  return guide && winner === you ? "Play the easy computer" : "Play again";
}
