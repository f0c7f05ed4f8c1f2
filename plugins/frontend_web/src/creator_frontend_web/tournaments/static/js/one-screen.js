/** Asks for the opponent's code, with which a tournament's pair plays in this browser. */

import { choose } from "./question.js";
import { request } from "./request.js";
import { tr } from "./words.js";

/** @param {string} tournament @param {string} match @param {string} opponent @param {() => unknown} then */
export function askForOneScreen(tournament, match, opponent, then = () => {}) {
  const path = /** @type {const} */ (`tournaments/${encodeURIComponent(tournament)}`);

  /** @param {string} code */
  async function playHere(code) {
    const { pairings } = await request(path);
    await request(`${path}/screen`, { pairing: pairings.find((each) => each.match === match)?.id ?? "", code });
    then();
  }

  const text = tr("They type their code here to agree. It counts in the tournament, but is not rated.");
  const more = { code: tr("Their sign-in code"), kind: "primary" };
  choose(tr("Play {name} at this screen?", { name: opponent }), text, [[tr("Play here"), playHere]], more);
}
