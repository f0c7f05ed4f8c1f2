/** The buttons that change a match: roll, undo, redo, offers, resign, rematch, and a typed move. */

import { byId, dialog, enable, input, onClick, say } from "./dom.js";
import { drawOccasion, mountAbort } from "./occasion.js";
import { mountOffers } from "./offers.js";
import { SITE } from "./request.js";
import { ownTeams } from "./types.js";
/** @import {Controller} from "./controller.js" */
/** @import {Help} from "./help.js" */
/** @import {Timeline} from "./timeline.js" */
import { tr } from "./words.js";

/** Such as "e2-e6", "e2 e6" or "e2xe6". Whether the squares exist is for the server to say. */
const TYPED_MOVE = /^([a-z]\d+)\s*[-–x×]?\s*([a-z]\d+)$/;

/** @param {Controller} controller @param {Timeline} timeline */
function mountTypedMoves(controller, timeline) {
  const field = input("typed-move");
  byId("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    timeline.wake();
    const text = field.value.trim().toLowerCase();
    const [, origin, destination] = TYPED_MOVE.exec(text) ?? [];
    if (origin) controller.move(origin, destination);
    else if (!text && controller.mustRoll) controller.roll();
    else controller.complain(tr("Type two squares, such as e2-e6."));
    if (controller.sent) field.value = "";
    else field.select();
  });
  field.addEventListener("keydown", ({ key }) => key === "Escape" && byId("board-frame").focus());
}

/** @param {Controller} controller @param {Timeline} timeline @param {Help} help @returns {() => void} What draws them. */
export function mountActions(controller, timeline, help) {
  const perform = controller.perform.bind(controller);
  const offers = mountOffers(perform, (id) => location.assign(`${SITE}/match/${id}`));
  mountTypedMoves(controller, timeline);
  onClick("roll", () => controller.roll());
  // Sent even when they look unusable, since the server says why they are.
  const undo = () => perform("undo");
  onClick("undo", () => (controller.match.can_undo || controller.unsettled ? help.take(undo) : undo()));
  onClick("redo", () => perform("redo"));
  mountAbort(() => perform("abort"));
  for (const kind of ["takeback", "draw"]) onClick(kind, () => perform("offer", { kind }));
  onClick("resign", () => dialog("confirm-resign").showModal());
  onClick("resign-now", () => controller.perform("resign"));
  onClick("rematch", () => controller.match.offer || offers.askRematch());

  return () => {
    const { match, mustRoll } = controller;
    offers.draw(match);
    drawOccasion(match);
    document.body.classList.toggle("match-over", Boolean(match.outcome));
    const seated = ownTeams(match).length > 0;
    const hasTwoPeople = match.seats.every(({ agent }) => !agent);
    const negotiates = match.mode === "link" && hasTwoPeople && seated && !match.outcome && !match.waiting;
    byId("takeback").hidden = !negotiates || match.rated;
    byId("draw").hidden = !negotiates || match.can_abort;
    for (const kind of ["takeback", "draw"]) enable(kind, match.can_offer.includes(kind));
    byId("abort").hidden = !match.can_abort;
    byId("roll").hidden = !mustRoll || Boolean(timeline.past);
    byId("typing").hidden = !seated || Boolean(match.outcome);
    byId("undo").hidden = byId("redo").hidden = !seated || match.mode === "link" || Boolean(match.outcome);
    enable("undo", match.can_undo);
    enable("redo", match.can_redo);
    byId("hint").hidden = !seated || !match.can_analyse || Boolean(match.outcome);
    enable("hint", match.can_hint);
    byId("review").hidden = !match.can_analyse;
    byId("resign").hidden = !match.resigns_as || match.can_abort;
    const resigner = match.resigns_as && ownTeams(match).length > 1 && match.sides[match.resigns_as].label;
    say("resign-title", resigner ? tr("Resign for {side}?", { side: resigner }) : tr("Resign this match?"));
  };
}
