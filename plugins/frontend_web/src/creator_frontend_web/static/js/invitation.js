/** The open seat of a match by link: its owner's link to send, and the friend's Accept. */

/** @import {Controller} from "./controller.js" */
import { byId, copyFrom, input, onClick, say } from "./dom.js";
import { isThisComputer } from "./request.js";

async function copyLink() {
  say(
    "copied",
    (await copyFrom("invite-link")) ? "Copied." : "The link is selected: copy it with your keyboard or menu.",
  );
}

/** @param {Controller} controller @returns {() => void} What draws it. */
export function mountInvitation(controller) {
  input("invite-link").value = location.origin + location.pathname;
  byId("local-link").hidden = !isThisComputer(location.hostname);
  onClick("copy-link", copyLink);
  onClick("accept", () => controller.busy || controller.perform("join"));

  return () => {
    const { waiting, can_join, title, variant } = controller.match;
    byId("invite").hidden = !waiting || can_join;
    byId("invited").hidden = !can_join;
    say("invited-to", `Race to form ${title}, under the ${variant.name} rules.`);
  };
}
