/** The open seat of a match by link: its owner's link to send, and the friend's Accept. */

import { byId, copyFrom, onClick, say } from "./dom.js";
import { termsText } from "./people.js";
import { refusal } from "./request.js";
import { share } from "./sharing.js";
import { nameAndReturn } from "./terms.js";
/** @import {Controller} from "./controller.js" */
import { tr } from "./words.js";

function copyLink() {
  say(
    "copied",
    copyFrom("invite-link") ? tr("Copied.") : tr("The link is selected: copy it with your keyboard or menu."),
  );
}

/** @param {boolean} isReachable */
function warnUnless(isReachable) {
  byId("local-link").hidden = isReachable;
}

/** @param {Controller} controller @returns {() => void} What draws it. */
export function mountInvitation(controller) {
  if (controller.match.waiting && !controller.match.can_join && !controller.match.invitee)
    share(location.origin + location.pathname, "invite-link", byId("invite-code")).then(warnUnless, refusal);
  byId("invited-name").setAttribute("href", nameAndReturn());
  onClick("copy-link", copyLink);
  onClick("publish", () => controller.perform("publish"));
  onClick("accept", () => controller.busy || controller.perform("join"));
  onClick("decline", () => controller.busy || controller.perform("decline"));

  return () => {
    const { match, problem } = controller;
    const { waiting, can_join, invitee, title, variant, labels } = match;
    byId("invite").hidden = !waiting || can_join || Boolean(invitee);
    byId("decline").hidden = !invitee;
    byId("invited").hidden = !can_join;
    byId("publish").hidden = match.public;
    byId("listed").hidden = !match.public;
    const [host] = Object.values(labels);
    say("invited-title", host ? tr("{name} invites you to play", { name: host }) : tr("You are invited to play"));
    say(
      "invited-to",
      tr("Race to form {formation}, under the {rules} rules.", { formation: title, rules: variant.name }),
    );
    for (const id of ["invite-terms", "invited-terms"]) say(id, match.clock || match.rated ? termsText(match) : null);
    byId("invited-name").hidden = problem?.code !== "forbidden";
  };
}
