import { Board } from "./board.js";
import { advice, offerChoices } from "./chooser.js";
import { byId, field, pause, say } from "./elements.js";
import { report, waitingText } from "./reports.js";
import { ask, follow } from "./server.js";

/** @import {View} from "./types.js" */

const GAME = `games/${location.pathname.split("/").at(-1)}`;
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

const choiceKey = () => `${view.phase_number}/${view.chooser}`;

/** @param {View} next */
function show(next) {
  // A reply and the long poll bring the same news, in either order.
  if (view && next.revision <= view.revision) return;
  const before = view;
  view = next;
  if (before?.phase_number !== view.phase_number) {
    board = new Board(view);
    if (before) board.animate();
  }
  board.view = view;
  report(view);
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
  say("advance", view.may_advance ? (playingOn ? "Pause" : "Let the computers play") : "");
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
    show(await ask(`${GAME}/${action}`, { phase_number: view.phase_number, ...details }));
    return true;
  } catch (error) {
    say("problem", /** @type {Error} */ (error).message);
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
  while (playingOn && run === mine && view.may_advance && (await send("advance"))) await pause(COMPUTER_PACE);
  if (run !== mine) return;
  playingOn = false;
  showControls();
}

byId("choose").addEventListener("submit", (event) => {
  event.preventDefault();
  send("choose", { seat: view.chooser, choice: field("choice").value });
});
byId("handover").addEventListener("click", () => {
  handedTo = choiceKey();
  showControls();
});
byId("accept").addEventListener("click", () => send("accept"));
byId("advance").addEventListener("click", togglePlayingOn);
byId("copy").addEventListener("click", async () => {
  field("link").select();
  try {
    await navigator.clipboard.writeText(field("link").value);
    say("copy", "Copied");
  } catch {
    say("problem", "The browser does not allow copying here. The link is selected, so copy it yourself.");
  }
});
field("link").value = location.origin + location.pathname;
follow(GAME, show);
