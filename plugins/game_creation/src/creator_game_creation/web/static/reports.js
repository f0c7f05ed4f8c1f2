import { byId, html, say } from "../../js/dom.js";
import { seatLabel } from "../../js/match.js";
import { listed, tr, trn } from "../../js/words.js";
import { told } from "./history.js";

/** @import {Clocks} from "../../js/clocks.js" */
/** @import {People} from "../../js/people.js" */
/** @import {CreationMatch, CreationSeat} from "api" */

const MOST_NEWS = 3;
/** In characters. */
const LONG_NEWS = 350;
/** By the kinds of action that are in reach. @type {Record<string, string>} */
const ACTIONS = {
  will: tr("Your action: will the sphere with the compass, or pass."),
  create: tr("Your action: create a block on a tinted square, or pass."),
  destroy: tr("Your action: destroy an outlined block, or pass."),
  "will create": tr("Your action: will the sphere with the compass, create a block on a tinted square, or pass."),
  "will destroy": tr("Your action: will the sphere with the compass, destroy an outlined block, or pass."),
  "create destroy": tr("Your action: create a block on a tinted square, destroy an outlined block, or pass."),
  "will create destroy": tr(
    "Your action: will the sphere with the compass, create a block on a tinted square, destroy an outlined block, or pass.",
  ),
};

/** Whether several seats are played at this screen. @param {CreationMatch} view */
const isShared = ({ seats }) => seats.filter(({ yours }) => yours).length > 1;

/** @param {CreationSeat} seat @param {CreationMatch} view */
function role({ name, kind, open, yours }, view) {
  if (kind === "tutor") return tr("tutor");
  if (kind !== "human") return kind === "easy" ? tr("computer, easy") : tr("computer, hard");
  if (yours) return isShared(view) ? tr("at this screen") : tr("you");
  return open ? tr("open seat") : (view.labels[name] ?? tr("by link"));
}

/** Put all that the board shows into words. @param {CreationMatch} view @param {Clocks} clocks @param {People} people */
export function describe(view, clocks, people) {
  const presence = (/** @type {CreationSeat} */ seat) =>
    seat.kind === "human" && !seat.yours && !seat.open ? people.presence(seat.name) : [];
  const players = view.seats.map((seat, index) => {
    const said = { life: seat.life, whereabouts: seat.words };
    const hasChosen = seat.kind === "human" && !seat.choosing && !view.outcome;
    const standing = hasChosen
      ? tr("Life {life}; {whereabouts}; has chosen", said)
      : tr("Life {life}; {whereabouts}", said);
    return html(
      "li",
      { class: `seat-${index}` },
      html("span", { class: "initials", "aria-hidden": "true" }, seat.initials),
      html("b", {}, ` ${seatLabel(seat.name)}`),
      " (",
      html("bdi", {}, role(seat, view)),
      ") ",
      ...presence(seat),
      html("span", { class: "hint" }, seat.alive ? standing : tr("Out of the game")),
    );
  });
  byId("players").replaceChildren(...players);
  const lives = view.seats.map((seat, index) => {
    const name = view.seats.length > 2 ? seat.initials : seatLabel(seat.name);
    const isNamed = view.seats.length === 2 && !seat.yours && view.labels[seat.name];
    return html(
      "span",
      { class: `seat-${index}` },
      name,
      ...(isNamed || (seat.yours && !isShared(view)) ? [" (", html("bdi", {}, role(seat, view)), ")"] : []),
      ` ♥${seat.life} `,
      ...clocks.face(seat.name),
      " ",
      ...(view.seats.length > 2 ? [] : presence(seat)),
    );
  });
  byId("lives").replaceChildren(...lives);
  const squares = view.block_names.join(", ");
  const blocks = squares ? tr("Blocks: {squares}.", { squares }) : tr("Blocks: none.");
  say("pieces", `${tr("The sphere is {whereabouts}.", { whereabouts: view.sphere.words })} ${blocks}`);
  say("goal", view.goal);
}

/** Tell what has happened from one step on. @param {CreationMatch} view @param {number} since */
export function tellNews({ log, steps }, since) {
  const entries = log.slice(0, Math.min(steps - since, MOST_NEWS)).reverse();
  const opening = tr("Everyone starts at rest, on the porch outside their own gate.");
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
  for (const { name } of taken) {
    const said = { name: labels[name], seat: seatLabel(name) };
    byId("news").append(" ", said.name ? tr("{name} has taken {seat}.", said) : tr("A friend has taken {seat}.", said));
  }
}

/** A crowd's news can outgrow a phone. */
function showLatest() {
  byId("news").scrollTop = byId("news").scrollHeight;
}
new ResizeObserver(showLatest).observe(byId("news"));

/** Whose turn it is, or how the game ended. @param {CreationMatch} view */
export function statusText({ outcome, turn, phase, chooser, seats }) {
  const title = phase === "movement" ? tr("Turn {turn}, movement", { turn }) : tr("Turn {turn}, action", { turn });
  return outcome ?? (chooser === null ? title : `${title}: ${seatLabel(seats[chooser].name)}`);
}

/** Who at this screen is not asked in this phase. @param {CreationMatch} view */
export function passingText({ passing, seats }) {
  const own = passing.flatMap((seat) => (seats[seat].yours ? seatLabel(seats[seat].name) : []));
  if (!own.length) return "";
  const said = { names: listed(own) };
  return `${trn("Nothing is in reach, so {names} passes.", "Nothing is in reach, so {names} pass.", own.length, said)} `;
}

/** What the chooser can do. @param {CreationMatch} view */
export function advice(view) {
  const open = view.seats.find(({ open }) => open);
  if (!open) return choicesText(view);
  return `${tr("{name}'s seat is still open.", { name: seatLabel(open.name) })} ${choicesText(view)}`;
}

/** @param {CreationMatch} view */
function choicesText({ options, guide, steps }) {
  if (guide) return steps ? guide.words : `${guide.words} ${tr("Pick what is ringed in green, then Confirm.")}`;
  const kinds = new Set(options.map(({ kind }) => kind));
  if (kinds.has("steer")) return tr("Your move: steer to change your velocity, or coast to keep it.");
  return ACTIONS[["will", "create", "destroy"].filter((kind) => kinds.has(kind)).join(" ")];
}

/** Why this visitor has nothing to choose. @param {CreationMatch} view */
export function waitingText(view) {
  if (view.outcome) return view.guide?.words ?? "";
  if (view.failure) return view.failure;
  const open = view.seats.find(({ open }) => open);
  if (view.may_accept) {
    const said = { name: seatLabel(open?.name ?? ""), clock: view.clock?.name ?? "" };
    const seat = view.clock
      ? tr("{name}'s seat is open, with a clock of {clock}.", said)
      : tr("{name}'s seat is open.", said);
    return `${seat} ${tr("Accept it to play, or just watch.")}`;
  }
  /** @param {boolean} open */
  const awaited = (open) =>
    listed(view.seats.filter((seat) => seat.choosing && seat.open === open).map(({ name }) => seatLabel(name)));
  const [names, seats] = [awaited(false), awaited(true)];
  const awaiting = [
    names && tr("Waiting for {names}.", { names }),
    seats && tr("Waiting for a friend to take {seats}.", { seats }),
  ].filter(Boolean);
  const waiting = awaiting.length
    ? awaiting.join(" ")
    : view.seats.some(({ kind, alive }) => kind === "human" && alive)
      ? tr("The computer is thinking…")
      : tr("Only computers are playing.");
  if (passingText(view)) return `${passingText(view)}${waiting}`;
  if (view.pending) {
    const { label, fatal } = view.pending;
    const choice = fatal ? tr("{choice} (fatal)", { choice: label }) : label;
    return `${tr("You chose: {choice}.", { choice })} ${waiting}`;
  }
  const own = view.seats.filter(({ yours }) => yours);
  if (own.some(({ alive }) => alive)) return waiting;
  return `${own.length ? tr("You are out of the game.") : tr("You are watching.")} ${waiting}`;
}

/** @param {CreationMatch} view */
export function endingText({ outcome, aborted, tournament, winner, you, seats, labels }) {
  if (!outcome) return "";
  // A pairing may have its result from the organiser, as the heading then says.
  if (aborted) return tournament ? "" : tr("No result.");
  if (winner === null) return tr("A draw.");
  if (you === null)
    return tr("{winner} wins.", { winner: labels[seats[winner].name] ?? seatLabel(seats[winner].name) });
  return winner === you ? tr("You win!") : tr("You lose.");
}

/** @param {CreationMatch} view */
export function rematchText({ rematch, may_rematch, can_offer, offer, guide, winner, you }) {
  if (rematch) return may_rematch ? tr("Join the next game") : tr("Watch the next game");
  if (offer || !can_offer.includes("rematch")) return "";
  return guide && winner === you ? tr("Play the easy computer") : tr("Play again");
}
