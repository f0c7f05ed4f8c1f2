/** The game screen: connects the controller to the board, the panel and the buttons. */

/** @import {Match} from "./types.js" */
import { ApiError, fetchMatch } from "./api.js";
import { Board } from "./board.js";
import { Controller } from "./controller.js";
import { byId, say } from "./dom.js";
import { drawPanel } from "./panel.js";

/** @param {string} id */
const openDialog = (id) => /** @type {HTMLDialogElement} */ (byId(id)).showModal();

/** @param {Match} opened */
function mount(opened) {
  const controller = new Controller(opened, draw);
  const board = new Board(byId("board"), (square) => controller.tap(square));

  function draw() {
    const { match, selected, problem, busy } = controller;
    board.draw(match, selected);
    drawPanel(match);
    byId("problem").hidden = !problem;
    byId("retry").hidden = !problem?.canRetry;
    say("problem-text", problem?.text ?? null);
    byId("board").setAttribute("aria-busy", String(busy));
  }

  byId("retry").addEventListener("click", () => controller.retry());
  byId("show-rules").addEventListener("click", () => openDialog("rules"));
  byId("resign").addEventListener("click", () => openDialog("confirm-resign"));
  byId("resign-now").addEventListener("click", () => controller.resign());
  byId("game").hidden = false;
  controller.start();
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof ApiError)) throw error;
  byId("unavailable").hidden = false;
  say("unavailable-text", error.message);
}

fetchMatch(location.pathname.split("/").at(-1) ?? "").then(mount, report);
