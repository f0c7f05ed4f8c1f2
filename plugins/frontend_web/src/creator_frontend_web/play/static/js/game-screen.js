/** The game screen: connects the live match and its past to the board, the panel and the controls. */

/** @import {CreatorMatch} from "api" */
import { Advice } from "./advice.js";
import { fetchMatch } from "./api.js";
import { Board } from "./board.js";
import { Cursor } from "./board-cursor.js";
import { mountPointer } from "./board-pointer.js";
import { Clocks } from "./clocks.js";
import { Controller } from "./controller.js";
import { byId, dialog, input, onClick, showInstead } from "./dom.js";
import { mountFinale } from "./finale.js";
import { Help } from "./help.js";
import { mountInvitation } from "./invitation.js";
import { follow } from "./live.js";
import { mountActions } from "./match-actions.js";
import { mountMenu } from "./menu.js";
import { mountMoveList } from "./move-list.js";
import { mountPaceControls } from "./pace-controls.js";
import { drawHeadings, drawPosition } from "./panel.js";
import { People } from "./people.js";
import { Preference } from "./preferences.js";
import { mountProblem } from "./problem.js";
import { load, MATCH_ID, refusal, SITE } from "./request.js";
import { mountPeek, mountShortcuts } from "./shortcuts.js";
import { Sounds } from "./sounds.js";
import { announce, recite } from "./speech.js";
import { Timeline } from "./timeline.js";
import { isExhibition, opponentOf, ownTeams } from "./types.js";
import { Zoom } from "./zoom.js";

/** @param {CreatorMatch} opened */
function mount(opened) {
  const autoRoll = new Preference("auto-roll", true);
  const flip = new Preference("flip", false);
  const controller = new Controller(opened, autoRoll, draw);
  const timeline = new Timeline(opened, draw, (text) => controller.complain(text));
  const help = new Help(controller, draw);
  const advice = new Advice(controller, timeline, help, draw);
  const board = new Board(byId("board"));
  const wake = () => timeline.wake();
  // The preference is relative, so that it means the same whichever side one plays.
  const flipped = () => flip.on !== (ownTeams(controller.match)[0] === "RED");
  const screen = { shown: () => timeline.shown, flipped, takesEnter, moved: showCursor };
  const cursor = new Cursor(() => controller, ownTeams(opened)[0], screen);
  const zoom = new Zoom(
    board,
    () => controller.selected ?? advice.hint?.move.origin ?? timeline.shown.last?.move?.destination ?? cursor.square,
  );
  const sounds = new Sounds((text) => controller.complain(text));
  const drawFinale = mountFinale(controller);
  const drawMoves = mountMoveList(timeline);
  const parts = [
    mountActions(controller, timeline, help),
    mountInvitation(controller),
    mountProblem(controller, help),
    mountPaceControls(controller, timeline),
  ];
  const [clocks, people] = [new Clocks(), new People(draw)];
  let peeking = false;

  function draw() {
    const { match, unsettled, mustRoll } = controller;
    timeline.update(match);
    const { shown, past } = timeline;
    const { selected = null, sent = null } = past ? {} : controller;
    const focused = document.activeElement;
    const byKeyboard = focused?.matches(":focus-visible");
    const team = shown.outcome?.winner ?? shown.to_move;
    board.draw(shown, {
      targets: [peeking ? opponentOf(team) : team],
      lit: shown.finale?.lit ?? [],
      selected,
      sent,
      advised: advice.hint?.move ?? null,
      ringed: advice.hint?.squares,
      rival: advice.hint?.rival,
      cursor: cursor.square,
      flipped: flipped(),
    });
    zoom.follow(shown, advice.hint?.move ?? null, Boolean(shown.finale));
    board.root.setAttribute("aria-busy", String(unsettled));
    byId("game").classList.toggle("red-on-top", flipped());
    byId("game").classList.toggle("looking-back", Boolean(past));
    byId("game").classList.toggle("peeking", peeking);
    input("auto-roll").parentElement?.toggleAttribute("hidden", match.one_screen || !ownTeams(match).length);
    byId("keys").classList.toggle("exhibition", isExhibition(match));
    clocks.set(match);
    people.set(match, `${match.waiting} ${Boolean(match.outcome)}`);
    drawPosition(shown, clocks, people);
    drawHeadings(match);
    help.draw();
    advice.draw();
    for (const drawPart of parts) drawPart();
    drawMoves(match);
    drawFinale(shown);
    // A quick finish goes by too fast to be heard turn by turn, and two computers too fast to be told.
    const { drives, pace } = controller;
    if (!match.finishing) {
      if (!drives || pace.paused || pace.speed < 1) announce(shown, mustRoll);
      sounds.follow(match, match.finale?.sound);
    }
    // A button that has done its work, such as Roll, would take the focus away with it.
    if (focused?.closest("[hidden]")) byId(byKeyboard ? "board-frame" : "turn").focus();
  }

  /** On the board, Enter first returns to the present, and then rolls. */
  function takesEnter() {
    if (wake()) return true;
    const { mustRoll } = controller;
    controller.roll();
    return mustRoll;
  }

  /** @param {() => unknown} action */
  const ifPlaying = (action) => () => isExhibition(controller.match) || action();

  function showCursor() {
    draw();
    board.reveal(cursor.square, "nearest");
  }

  function turnOver() {
    flip.toggle();
    draw();
  }

  mountPointer(board, () => controller, wake);
  mountMenu();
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
  onClick("flip", turnOver);
  onClick("zoom", () => zoom.toggle());
  onClick("review", () =>
    help.take(() => location.assign(`${SITE}/match/${opened.id}/review#${timeline.shown.ply + 1}`)),
  );
  onClick("show-dice", () => dialog("dice").showModal());
  onClick("show-keys", () => dialog("keys").showModal());
  mountShortcuts({
    ArrowLeft: () => timeline.step(-1),
    ArrowRight: () => timeline.step(1),
    Home: () => timeline.go(0),
    End: wake,
    Escape: () => (controller.match.finishing ? advice.stop() : controller.select(null)),
    b: () => byId("board-frame").focus(),
    f: turnOver,
    h: ifPlaying(() => advice.askHint()),
    m: () => byId("typed-move").focus(),
    r: () => controller.roll(),
    s: () => recite(timeline.shown),
    u: ifPlaying(() => byId("undo").click()),
    y: ifPlaying(() => byId("redo").click()),
    z: () => zoom.toggle(),
    "?": () => dialog("keys").showModal(),
  });
  showInstead("game", null);
  controller.advance();
  const hear = (/** @type {CreatorMatch} */ match) => {
    clocks.set(match, true);
    controller.receive(match);
  };
  follow(opened, hear, showUnavailable, (present) => people.hear(present));
}

/** @param {string} message */
const showUnavailable = (message) => showInstead("game", message);

onClick("reload", () => location.reload());
load(
  () => fetchMatch(MATCH_ID),
  mount,
  (error) => showUnavailable(refusal(error).message),
);
