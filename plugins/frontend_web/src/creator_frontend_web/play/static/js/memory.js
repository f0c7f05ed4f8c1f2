/** What the chosen opponent has learnt from this visitor, and the button that resets it. */

/** @import {OpponentJson, Remembered} from "api" */
import { fetchMemory, resetMemory } from "./api.js";
import { byId, onClick, say } from "./dom.js";
import { report } from "./request.js";

/** @returns {(opponent: OpponentJson) => void} */
export function mountMemory() {
  /** @type {OpponentJson} */
  let chosen;

  /** @param {(agent: string) => Promise<Remembered>} ask */
  async function show(ask) {
    const { agent } = chosen;
    try {
      const { sentence, empty } = await ask(agent);
      if (chosen.agent !== agent) return;
      say("memory-sentence", sentence || "It remembers your earlier matches.");
      // The button is about to vanish, and would take the keyboard's place with it.
      if (empty && document.activeElement === byId("memory-reset")) byId("opponent").focus();
      byId("memory-reset").hidden = empty;
      byId("memory").hidden = empty && !sentence;
    } catch (error) {
      report(error);
    }
  }

  onClick("memory-reset", () => {
    if (confirm(`Make ${chosen.name} forget all that it has learnt from you?`)) show(resetMemory);
  });

  return (opponent) => {
    const same = opponent.agent === chosen?.agent;
    chosen = opponent;
    if (same) return;
    byId("memory").hidden = true;
    if (opponent.agent) show(fetchMemory);
  };
}
