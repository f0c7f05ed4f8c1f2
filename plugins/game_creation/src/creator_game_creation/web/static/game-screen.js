import { byId, dialog, input, onClick, pause, say } from "../../js/dom.js";
import { act, askRematch, clocks, follow, goTo, people, seatLabel } from "../../js/match.js";
import { mountAbort } from "../../js/occasion.js";
import { tr } from "../../js/words.js";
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
let playingOn = false;

/** The seat that is to choose, else the first that is played here. */
const resigningSeat = () => view.chooser ?? view.seats.findIndex(({ yours, alive }) => yours && alive);
const choiceKey = () => `${view.steps}/${view.chooser}`;

/** @param {CreationMatch} next @param {CreationMatch | undefined} before */
function show(next, before) {
  view = next;
  byId("game").classList.toggle("three-axes", view.size.length === 3);
  describe(view, clocks, people);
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
  const name = view.chooser === null ? "" : seatLabel(view.seats[view.chooser].name);
  const shared = view.seats.filter(({ yours, alive }) => yours && alive).length > 1;
  const handing = shared && Boolean(name) && handedTo !== choiceKey();
  const choosing = Boolean(name) && !handing;
  shareScreen(shared);

  say("status", statusText(view));
  const handover = tr("Hand the screen to {name}, and look away while they choose.", { name });
  if (handing) say("prompt", `${passingText(view)}${handover}`);
  else say("prompt", choosing ? advice(view) : waitingText(view));
  say("rematch", rematchText(view));
  byId("prompt").className = view.guide?.words ? "guide" : "";
  say("ending", endingText(view));
  say("handover", handing ? tr("I am {name}", { name }) : "");
  say(
    "advance",
    view.may_advance ? (playingOn ? tr("Pause") : view.failure ? tr("Try again") : tr("Let the computers play")) : "",
  );
  byId("resign").hidden = !view.may_resign || view.can_abort;
  byId("abort").hidden = !view.can_abort;
  byId("choose").hidden = !choosing;
  byId("again").hidden = !view.outcome || Boolean(view.tournament);
  document.title = choosing ? `${tr("Your choice")} · Creation` : "Creation";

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

/** @param {string} choice */
async function choose(choice) {
  const refused = await act("choose", { seat: view.chooser, phase_number: view.phase_number, choice });
  if (refused?.code === "invalid") say("problem", tr("Not allowed: {reason}.", { reason: refused.message }));
}

/** The latest click's run; an earlier one stops when it wakes. */
let run = 0;

async function togglePlayingOn() {
  const mine = ++run;
  playingOn = !playingOn;
  showControls();
  while (playingOn && run === mine && view.may_advance && !(await act("computer"))) await pause(COMPUTER_PACE);
  if (run !== mine) return;
  playingOn = false;
  showControls();
}

byId("choose").addEventListener("submit", (event) => {
  event.preventDefault();
  hidePointer();
  if (input("choice").value.trim()) choose(input("choice").value);
  else say("problem", tr("Pick a choice first, or type one."));
});
byId("handover").addEventListener("click", () => {
  handedTo = choiceKey();
  showControls();
});
onClick("rematch", () => (view.rematch ? goTo(view.rematch) : askRematch()));
mountAbort(() => act("abort").then(() => scrollTo(0, 0)));
onClick("advance", togglePlayingOn);
onClick("resign", () => {
  input("resign-now").value = String(resigningSeat());
  say("resign-title", tr("Resign for {name}?", { name: seatLabel(view.seats[resigningSeat()].name) }));
  dialog("confirm-resign").showModal();
});
onClick("resign-now", async () => {
  await act("resign", { seat: Number(input("resign-now").value) });
  // On a phone, Resign is a screen below the result.
  scrollTo(0, 0);
});
follow(show, () => describe(view, clocks, people));
