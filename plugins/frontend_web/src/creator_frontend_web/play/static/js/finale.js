/** The end of a match: the headline over the board, and the step up to the next opponent. */

/** @import {Controller} from "./controller.js" */
/** @import {CreatorMatch} from "api" */
import { climb } from "./api.js";
import { byId, onClick, say } from "./dom.js";
import { tournamentAddress } from "./occasion.js";
import { refusal, SITE } from "./request.js";
import { show } from "./showing.js";

/** @param {Controller} controller @returns {(shown: CreatorMatch) => void} What draws it. */
export function mountFinale(controller) {
  /** Kept, so that a second press starts no second match. @type {Promise<CreatorMatch> | null} */
  let climbing = null;

  onClick("climb", async () => {
    climbing ??= climb(controller.match.id);
    try {
      location.assign(`${SITE}/match/${(await climbing).id}`);
    } catch (error) {
      climbing = null;
      controller.complain(refusal(error).message);
    }
  });

  onClick("share", () => show(controller.match));

  return ({ finale, outcome }) => {
    const next = controller.match.finale?.onward;
    byId("share").hidden = !controller.match.outcome || !controller.match.plies;
    say("headline", finale?.headline ?? null);
    // A loss is grey, or it would look like the other side's "You win".
    byId("headline").className = finale?.sound === "win" ? (outcome?.winner ?? "") : "";
    say("climb", next || null);
    byId("rematch").classList.toggle("primary", !next);
    const [words, address] = wayOn(controller.match);
    say("another", controller.match.outcome && words);
    byId("another").setAttribute("href", address);
    byId("another").classList.toggle("primary", Boolean(controller.match.tournament));
  };
}

/** @param {CreatorMatch} match */
function wayOn(match) {
  if (match.tournament) return ["Go to the tournament", tournamentAddress(match.tournament)];
  return match.public ? ["Lobby", `${SITE}/lobby`] : ["New match", `${SITE}/`];
}
