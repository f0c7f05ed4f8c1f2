/** What the chosen opponent has learnt from this visitor, and the button that resets it. */

/** @import {OpponentJson, Remembered} from "api" */
import { fetchMemory, resetMemory } from "./api.js";
import { byId, onClick, say } from "./dom.js";
import { ask } from "./question.js";
import { report } from "./request.js";
import { tr } from "./words.js";

/** @returns {(opponent: OpponentJson) => void} */
export function mountMemory() {
  /** @type {OpponentJson} */
  let chosen;

  /** @param {(agent: string) => Promise<Remembered>} read */
  async function show(read) {
    const { agent } = chosen;
    try {
      const { sentence, empty } = await read(agent);
      if (chosen.agent !== agent) return;
      say("memory-sentence", sentence || tr("It remembers your earlier matches."));
      // The button is about to vanish, and would take the keyboard's place with it.
      if (empty && document.activeElement === byId("memory-reset")) byId("opponent").focus();
      byId("memory-reset").hidden = empty;
      byId("memory").hidden = empty && !sentence;
    } catch (error) {
      report(error);
    }
  }

  onClick("memory-reset", async () => {
    const text = tr("{name} will forget all its matches against you.", { name: chosen.name });
    if (await ask(tr("Start afresh?"), text, tr("Reset"))) show(resetMemory);
  });

  return (opponent) => {
    const same = opponent.agent === chosen?.agent;
    chosen = opponent;
    if (same) return;
    byId("memory").hidden = true;
    if (opponent.agent) show(fetchMemory);
  };
}
