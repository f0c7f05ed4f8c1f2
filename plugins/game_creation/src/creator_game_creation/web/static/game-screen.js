import { Clocks } from "../../../static/js/clocks.js";
import { byId, copyFrom, dialog, input, onClick, pause, say } from "../../../static/js/dom.js";
import { follow } from "../../../static/js/live.js";
import { mountOffers } from "../../../static/js/offers.js";
import { People } from "../../../static/js/people.js";
import { act, load, refusal, report, request } from "../../../static/js/request.js";
import { share } from "../../../static/js/sharing.js";
import { Board } from "./board.js";
import { offerChoices } from "./chooser.js";
import { extendHistory } from "./history.js";
import { hidePointer, shareScreen } from "./pointer.js";
import {
  advice,
  describe,
  endingText,
  passingText,
  rematchText,
  statusText,
  tellArrivals,
  tellNews,
  waitingText,
} from "./reports.js";

/** @import {CreationMatch} from "api" */

const ID = encodeURIComponent(byId("game").dataset.id ?? "");
const COMPUTER_PACE = 1200;

/** @type {CreationMatch} */
let view;
/** @type {Board} */
let board;
/** The choices that the screen was last handed over for, and that the form is set up for. */
let handedTo = "";
let offeredTo = "";
/** The first step of the news. */
let newsSince = 0;
let sending = false;
let playingOn = false;
const clocks = new Clocks();
const people = new People(() => describe(view, clocks, people));
const offers = mountOffers(send, goTo);

let overtaken = () => {};

/** @param {CreationMatch} shown */
const momentOf = ({ phase_number, chooser }) => `${phase_number}/${chooser}`;
/** The seat that is to choose, else the first that is played here. */
const resigningSeat = () => view.chooser ?? view.seats.findIndex(({ yours, alive }) => yours && alive);
const choiceKey = () => `${view.steps}/${view.chooser}`;

/** @param {CreationMatch} next */
function show(next) {
  clocks.set(next, true);
  // A reply and the news bring the same news, in either order.
  if (view && next.revision <= view.revision) return;
  const before = view;
  view = next;
  // Whatever was sent has arrived, or no longer matters.
  if (before && momentOf(before) !== momentOf(view)) {
    say("problem", null);
    overtaken();
  }
  byId("game").hidden = false;
  byId("game").classList.toggle("three-axes", view.size.length === 3);
  people.set(view, `${view.seats.map(({ open }) => open)}`);
  describe(view, clocks, people);
  offers.draw(view);
  if (before?.steps !== view.steps) {
    // A player who was not asked has had no time to read the phase before.
    if (!before || !passingText(before)) newsSince = before?.steps ?? view.steps - 1;
    tellNews(view, newsSince);
    extendHistory(view);
  }
  if (before) tellArrivals(before, view);
  const redrawn = before?.steps !== view.steps || before.you !== view.you;
  const phases = view.phase_number - (before ?? view).phase_number;
  // A phase in which nobody is asked follows at once on the one before.
  const isBehind = phases > 1 || (before && passingText(before) && board.isMoving);
  if (redrawn) board = new Board(view);
  if (phases) board.animate(isBehind ? [view.earlier_journeys, view.journeys] : [view.journeys]);
  showControls();
  if (redrawn) board.open();
}

function showControls() {
  const focused = document.activeElement;
  const name = view.chooser === null ? "" : view.seats[view.chooser].name;
  const shared = view.seats.filter(({ yours, alive }) => yours && alive).length > 1;
  const handing = shared && Boolean(name) && handedTo !== choiceKey();
  const choosing = Boolean(name) && !handing;
  shareScreen(shared);

  say("status", statusText(view));
  if (handing) say("prompt", `${passingText(view)}Hand the screen to ${name}, and look away while they choose.`);
  else say("prompt", choosing ? advice(view) : waitingText(view));
  say("rematch", rematchText(view));
  byId("prompt").className = view.guide?.words ? "guide" : "";
  say("ending", endingText(view));
  say("handover", handing ? `I am ${name}` : "");
  say("advance", view.may_advance ? (playingOn ? "Pause" : view.failure ? "Try again" : "Let the computers play") : "");
  byId("resign").hidden = !view.may_resign || view.can_abort;
  byId("abort").hidden = !view.can_abort;
  byId("choose").hidden = !choosing;
  byId("accept").hidden = !view.may_accept;
  byId("again").hidden = !view.outcome;
  byId("invitation").hidden = view.may_accept || !view.seats.some(({ open }) => open);
  byId("inviting").hidden = byId("invitation").hidden;
  document.title = choosing ? "Your choice · Creation" : "Creation";

  // Somebody else's choice coming in must not wipe one that is half made.
  const key = `${choiceKey()}/${choosing}`;
  if (key === offeredTo) return;
  offeredTo = key;
  offerChoices(board, choosing ? view.options : [], view.guide?.choice ?? null);
  if (view.pending) board.preview(view.pending);
  if (focused?.closest("details, #invitation:not([hidden]), #advance:not([hidden]), header, dialog[open]")) return;
  // On a touch screen, focus in the text field would raise the keyboard over the board.
  const entry = matchMedia("(pointer: coarse)").matches ? "status" : "choice";
  byId(handing ? "handover" : choosing ? entry : "status").focus({ preventScroll: true });
}

/** @param {string} id */
function goTo(id) {
  location.assign(encodeURIComponent(id));
}

/** @param {string} choice */
const choose = (choice) => send("choose", { seat: view.chooser, phase_number: view.phase_number, choice });

/** @param {string} action @param {object} details @returns {Promise<boolean>} Whether it was accepted. */
async function send(action, details = {}) {
  if (sending) return false;
  sending = true;
  byId("game").ariaBusy = "true";
  say("problem", "");
  try {
    const reply = act(ID, action, details).then(show);
    // A reply that hangs holds nothing up, once the news has come another way.
    await Promise.race([
      reply,
      new Promise((resolve) => {
        overtaken = () => resolve(null);
      }),
    ]);
    return true;
  } catch (error) {
    const { match, code, message } = refusal(error);
    if (match) show(match);
    // Another tab, or a friend, has set the computers going.
    if (action === "computer" && code === "stale") return true;
    if (action === "choose" && code === "invalid") say("problem", `Not allowed: ${message}.`);
    else report(error);
    return false;
  } finally {
    sending = false;
    byId("game").ariaBusy = "false";
  }
}

/** The latest click's run; an earlier one stops when it wakes. */
let run = 0;

async function togglePlayingOn() {
  const mine = ++run;
  playingOn = !playingOn;
  showControls();
  while (playingOn && run === mine && view.may_advance && (await send("computer", { revision: view.revision })))
    await pause(COMPUTER_PACE);
  if (run !== mine) return;
  playingOn = false;
  showControls();
}

byId("choose").addEventListener("submit", (event) => {
  event.preventDefault();
  hidePointer();
  if (input("choice").value.trim()) choose(input("choice").value);
  else say("problem", "Pick a choice first, or type one.");
});
byId("handover").addEventListener("click", () => {
  handedTo = choiceKey();
  showControls();
});
onClick("accept", () => send("join"));
onClick("rematch", () => (view.rematch ? goTo(view.rematch) : offers.askRematch()));
onClick("abort", () => send("abort").then(() => scrollTo(0, 0)));
onClick("advance", togglePlayingOn);
onClick("resign", () => {
  input("resign-now").value = String(resigningSeat());
  say("resign-title", `Resign for ${view.seats[resigningSeat()].name}?`);
  dialog("confirm-resign").showModal();
});
onClick("resign-now", async () => {
  await send("resign", { seat: Number(input("resign-now").value) });
  // On a phone, Resign is a screen below the result.
  scrollTo(0, 0);
});
onClick("copy", () => {
  if (copyFrom("link")) say("copy", "Copied");
  else say("problem", "The browser does not allow copying here. The link is selected, so copy it yourself.");
});

/** @param {boolean} isReachable */
function warnUnless(isReachable) {
  byId("local-link").hidden = isReachable;
}

/** @param {CreationMatch} opened */
function mount(opened) {
  say("connection", null);
  byId("missing").hidden = opened.game === "creation";
  if (opened.game !== "creation") return;
  show(opened);
  if (!byId("invitation").hidden)
    share(location.origin + location.pathname, "link", byId("code")).then(warnUnless, refusal);
  follow(
    opened,
    show,
    (message) => say("connection", message),
    (present) => people.hear(present),
  );
}

/** @param {unknown} error */
function complain(error) {
  const { code, message } = refusal(error);
  byId("missing").hidden = code !== "no_match";
  say("connection", code === "no_match" ? null : message);
}

load(() => /** @type {Promise<CreationMatch>} */ (request(`matches/${ID}`)), mount, complain);
