import { byId, copyFrom, dialog, input, onClick, pause, say } from "../../../static/js/dom.js";
import { follow } from "../../../static/js/live.js";
import { act, load, refusal, report, request } from "../../../static/js/request.js";
import { Board } from "./board.js";
import { advice, offerChoices } from "./chooser.js";
import { describe, waitingText } from "./reports.js";

/** @import {View} from "./types.js" */

const ID = location.pathname.split("/").at(-1) ?? "";
const COMPUTER_PACE = 1200;

/** @type {View} */
let view;
/** @type {Board} */
let board;
/** The phase and seat that the screen was last handed to, and that the form is set up for. */
let handedTo = "";
let offeredTo = "";
let sending = false;
let playingOn = false;

let overtaken = () => {};

/** @param {View} shown */
const momentOf = ({ phase_number, chooser }) => `${phase_number}/${chooser}`;
/** @param {View} shown */
const living = ({ seats }) => seats.filter(({ alive }) => alive).length;
/** The seat that is to choose, else the first that is played here. */
const resigningSeat = () => view.chooser ?? view.seats.findIndex(({ yours, alive }) => yours && alive);
const choiceKey = () => `${momentOf(view)}/${living(view)}`;

/** @param {View} next */
function show(next) {
  // A reply and the news bring the same news, in either order.
  if (view && next.revision <= view.revision) return;
  const before = view;
  view = next;
  if (before?.phase_number !== view.phase_number || living(before) !== living(view)) {
    board = new Board(view);
    if (before && before.phase_number !== view.phase_number) board.animate();
  }
  // Whatever was sent has arrived, or no longer matters.
  if (before && momentOf(before) !== momentOf(view)) {
    say("problem", null);
    overtaken();
  }
  board.view = view;
  describe(view);
  showControls();
}

function showControls() {
  const focused = document.activeElement;
  const name = view.chooser === null ? "" : view.seats[view.chooser].name;
  const shared = view.seats.filter(({ yours, alive }) => yours && alive).length > 1;
  const handing = Boolean(name) && shared && view.options.length > 1 && handedTo !== choiceKey();
  const choosing = Boolean(name) && !handing;

  byId("game").hidden = false;
  say("status", view.outcome ?? `Turn ${view.turn}, ${view.phase}${name && `: ${name}`}`);
  if (handing) say("prompt", `Hand the screen to ${name}, and look away while they choose.`);
  else say("prompt", choosing ? advice(view.options) : waitingText(view));
  say("handover", handing ? `I am ${name}` : "");
  say("advance", view.may_advance ? (playingOn ? "Pause" : view.failure ? "Try again" : "Let the computers play") : "");
  byId("resign").hidden = !view.may_resign;
  byId("choose").hidden = !choosing;
  byId("accept").hidden = !view.may_accept;
  byId("again").hidden = !view.outcome;
  byId("invitation").hidden = !view.seats.some(({ open }) => open);
  document.title = choosing ? "Your choice · Creation" : "Creation";

  // Somebody else's choice coming in must not wipe one that is half made.
  const key = choosing ? choiceKey() : "";
  if (key === offeredTo && !focused?.closest("[hidden]") && !handing) return;
  offeredTo = key;
  offerChoices(board, choosing ? view.options : []);
  if (focused?.closest("details, #invitation, header")) return;
  // On a touch screen, focus in the text field would raise the keyboard over the board.
  const entry = matchMedia("(pointer: coarse)").matches ? "status" : "choice";
  byId(handing ? "handover" : choosing ? entry : "status").focus({ preventScroll: true });
}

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
    const { match, code } = refusal(error);
    if (match) show(match);
    // Another tab, or a friend, has set the computers going.
    if (action === "computer" && code === "stale") return true;
    report(error);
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
  send("choose", { seat: view.chooser, phase_number: view.phase_number, choice: input("choice").value });
});
byId("handover").addEventListener("click", () => {
  handedTo = choiceKey();
  showControls();
});
onClick("accept", () => send("join"));
onClick("advance", togglePlayingOn);
onClick("resign", () => {
  input("resign-now").value = String(resigningSeat());
  say("resign-title", `Resign for ${view.seats[resigningSeat()].name}?`);
  dialog("confirm-resign").showModal();
});
onClick("resign-now", () => send("resign", { seat: Number(input("resign-now").value) }));
onClick("copy", async () => {
  if (await copyFrom("link")) say("copy", "Copied");
  else say("problem", "The browser does not allow copying here. The link is selected, so copy it yourself.");
});
input("link").value = location.origin + location.pathname;

/** @param {View} opened */
function mount(opened) {
  say("connection", null);
  show(opened);
  follow(opened, show, (message) => say("connection", message));
}

load(
  () => request(`matches/${ID}`),
  mount,
  (error) => say("connection", refusal(error).message),
);
