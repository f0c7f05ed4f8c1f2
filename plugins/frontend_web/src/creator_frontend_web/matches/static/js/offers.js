/** The offer that is open in a match of any game, and the way on to a rematch that was agreed. */

/** @import {Match} from "api" */
import { byId, html, say } from "./dom.js";
import { tr } from "./words.js";

/**
 * Fills #offer.
 * @param {(action: string, details?: object) => unknown} send
 * @param {(id: string) => void} goTo
 * @returns {{draw: (match: Match) => void, askRematch: () => void}}
 */
export function mountOffers(send, goTo) {
  const button = (/** @type {string} */ action, /** @type {string} */ kind) => {
    const element = html("button", { id: `offer-${action}`, class: `button ${kind}` });
    element.addEventListener("click", () => {
      wantsRematch ||= action === "accept";
      send(action);
    });
    return element;
  };
  let wantsRematch = false;
  byId("offer").append(
    html("p", { id: "offer-text", role: "status" }),
    button("accept", "primary"),
    button("decline", ""),
  );

  return {
    askRematch() {
      wantsRematch = true;
      send("offer", { kind: "rematch" });
    },
    draw({ offer, declined, rematch }) {
      wantsRematch ||= Boolean(offer?.yours && offer.kind === "rematch");
      if (offer && offer.kind !== "rematch") wantsRematch = false;
      if (wantsRematch && rematch) {
        wantsRematch = false;
        goTo(rematch);
      }
      byId("offer").hidden = !(offer || declined);
      byId("offer").classList.toggle("asking", Boolean(offer?.asks_you));
      say("offer-text", offer?.text ?? (declined ? tr("Your offer was declined.") : null));
      say("offer-accept", offer?.asks_you ? tr("Accept") : null);
      say("offer-decline", offer?.asks_you ? tr("Decline") : offer?.yours ? tr("Withdraw") : null);
    },
  };
}
