/** Tells the player whether the chosen match is likely to end, and offers other rules if not. */

/** @import {Outlook, Variant} from "./lobby-types.js" */
import { menu } from "./choices.js";
import { byId, say } from "./dom.js";

/** @param {Variant[]} variants @returns {(outlook: Outlook | undefined) => void} */
export function mountOutlook(variants) {
  const offer = /** @type {HTMLButtonElement} */ (byId("outlook-switch"));
  offer.addEventListener("click", () => {
    menu("variant").value = offer.value;
    menu("variant").dispatchEvent(new Event("change"));
    // The button is about to vanish, and would take the keyboard's place with it.
    byId("play").focus();
  });

  return (outlook) => {
    byId("outlook").hidden = !outlook;
    if (!outlook) return;
    const { verdict, description, suggestion } = outlook;
    const better = variants.find(({ id }) => id === suggestion);
    byId("outlook").dataset.verdict = verdict;
    say("outlook-verdict", `${verdict.charAt(0).toUpperCase()}${verdict.slice(1)}.`);
    say("outlook-description", description);
    say("outlook-switch", better ? `Use the ${better.name} rules` : null);
    offer.value = better?.id ?? "";
  };
}
