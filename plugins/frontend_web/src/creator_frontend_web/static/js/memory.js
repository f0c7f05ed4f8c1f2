/** What the chosen opponent has learnt from this visitor, and the button that resets it. */

/** @import {AgentMemory} from "./lobby-types.js" */
import { fetchMemory, resetMemory } from "./api.js";
import { byId, say } from "./dom.js";
import { report } from "./request.js";

/** @param {{id: string}[]} agents */
export function mountMemory(agents) {
  const menu = /** @type {HTMLSelectElement} */ (byId("opponent"));

  /** @param {(agent: string) => Promise<AgentMemory>} ask */
  async function show(ask) {
    const agent = menu.value;
    if (!agents.some(({ id }) => id === agent)) return;
    try {
      const { sentence, empty } = await ask(agent);
      if (menu.value !== agent) return;
      say("memory-sentence", sentence || "It remembers your earlier matches.");
      byId("memory-reset").hidden = empty;
      byId("memory").hidden = empty && !sentence;
    } catch (error) {
      report(error);
    }
  }

  menu.addEventListener("change", () => {
    byId("memory").hidden = true;
    show(fetchMemory);
  });
  byId("memory-reset").addEventListener("click", () => {
    const name = menu.selectedOptions[0].textContent;
    if (confirm(`Make ${name} forget all that it has learnt from you?`)) show(resetMemory);
  });
  // The Back button may restore this page as it was before the match.
  addEventListener("pageshow", (event) => event.persisted && show(fetchMemory));
  show(fetchMemory);
}
