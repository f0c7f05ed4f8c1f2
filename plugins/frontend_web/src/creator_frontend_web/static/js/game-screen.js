/** The game screen: connects the live match and its past to the board, the panel and the controls. */

/** @import {Match} from "./types.js" */
import { Advice } from "./advice.js";
import { fetchMatch } from "./api.js";
import { Board } from "./board.js";
import { Cursor } from "./board-cursor.js";
import { mountPointer } from "./board-pointer.js";
import { Controller } from "./controller.js";
import { byId, dialog, input, onClick, say } from "./dom.js";
import { mountInvitation } from "./invitation.js";
import { follow } from "./live.js";
import { mountActions } from "./match-actions.js";
import { mountMoveList } from "./move-list.js";
import { drawHeadings, drawPosition } from "./panel.js";
import { Preference } from "./preferences.js";
import { mountProblem } from "./problem.js";
import { load, refusal } from "./request.js";
import { mountPeek, mountShortcuts } from "./shortcuts.js";
import { announce, recite } from "./speech.js";
import { Timeline } from "./timeline.js";
import { ownTeams } from "./types.js";

/** @param {Match} opened */
function mount(opened) {
  const autoRoll = new Preference("auto-roll", true);
  const flip = new Preference("flip", false);
  const controller = new Controller(opened, autoRoll, draw);
  const timeline = new Timeline(opened, draw, (text) => controller.complain(text));
  const advice = new Advice(controller, timeline, draw);
  const board = new Board(byId("board"));
  const wake = () => timeline.wake();
  // The preference is relative, so that it means the same whichever side one plays.
  const flipped = () => flip.on !== (ownTeams(controller.match)[0] === "RED");
  const cursor = new Cursor(controller, { shown: () => timeline.shown, flipped, wake, moved: showCursor });
  const drawMoves = mountMoveList(timeline);
  const parts = [mountActions(controller, timeline), mountInvitation(controller), mountProblem(controller)];
  let peeking = false;

  function draw() {
    const { match, unsettled, mustRoll } = controller;
    timeline.update(match);
    const { shown, past } = timeline;
    const { selected = null, sent = null } = past ? {} : controller;
    const { remark, review } = advice;
    board.draw(shown, { selected, sent, advised: remark.move, cursor: cursor.square, peeking, flipped: flipped() });
    board.root.setAttribute("aria-busy", String(unsettled));
    byId("game").classList.toggle("red-on-top", flipped());
    byId("game").classList.toggle("looking-back", Boolean(past));
    drawPosition(shown);
    drawHeadings(match);
    say("advice", remark.text);
    for (const drawPart of parts) drawPart();
    drawMoves(match.plies, review);
    announce(shown, mustRoll);
  }

  function showCursor() {
    draw();
    board.reveal(cursor.square, "nearest");
  }

  function zoom() {
    byId("zoom").setAttribute("aria-pressed", String(byId("board-frame").classList.toggle("zoomed")));
    board.reveal(controller.selected ?? timeline.shown.last?.move?.destination ?? cursor.square, "center");
  }

  mountPointer(board, controller, wake);
  mountPeek((held) => {
    if (held === peeking) return;
    peeking = held;
    draw();
  });
  input("auto-roll").checked = autoRoll.on;
  onClick("auto-roll", () => {
    autoRoll.toggle();
    controller.advance();
  });
  onClick("flip", () => {
    flip.toggle();
    draw();
  });
  onClick("zoom", zoom);
  onClick("hint", () => advice.askHint());
  onClick("review", () => advice.askReview());
  onClick("show-dice", () => dialog("dice").showModal());
  onClick("show-keys", () => dialog("keys").showModal());
  mountShortcuts({
    ArrowLeft: () => timeline.step(-1),
    ArrowRight: () => timeline.step(1),
    Home: () => timeline.go(0),
    End: wake,
    Escape: () => controller.select(null),
    b: () => byId("board-frame").focus(),
    f: () => byId("flip").click(),
    h: () => advice.askHint(),
    m: () => byId("typed-move").focus(),
    r: () => controller.roll(),
    s: () => recite(timeline.shown),
    u: () => byId("undo").click(),
    z: zoom,
    "?": () => dialog("keys").showModal(),
  });
  byId("unavailable").hidden = true;
  byId("game").hidden = false;
  controller.advance();
  follow(opened, (match) => controller.receive(match), showUnavailable);
}

/** @param {string} message */
function showUnavailable(message) {
  byId("game").hidden = true;
  byId("unavailable").hidden = false;
  say("unavailable-text", message);
}

onClick("reload", () => location.reload());
load(
  () => fetchMatch(location.pathname.split("/").at(-1) ?? ""),
  mount,
  (error) => showUnavailable(refusal(error).message),
);
