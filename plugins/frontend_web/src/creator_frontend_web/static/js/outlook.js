/** Tells the player whether the chosen match is likely to end, and offers other rules if not. */

/** @import {Outlook, Variant} from "./lobby-types.js" */
import { menu } from "./choices.js";
import { byId, say } from "./dom.js";

export const RARELY_ENDS = "rarely ends";

/** A button that chooses the variant whose id is its value. @param {string} id */
function variantSwitch(id) {
  const offer = /** @type {HTMLButtonElement} */ (byId(id));
  offer.addEventListener("click", () => {
    menu("variant").value = offer.value;
    menu("variant").dispatchEvent(new Event("change"));
    // The button is about to vanish, and would take the keyboard's place with it.
    byId("play").focus();
  });
  return offer;
}

/** @param {Variant[]} variants @returns {(outlooks: (Outlook | undefined)[]) => void} Takes every formation's. */
export function mountGalleryAdvice(variants) {
  const offer = variantSwitch("advice-switch");

  return (outlooks) => {
    const endless = outlooks.filter((outlook) => outlook?.verdict === RARELY_ENDS);
    const votes = (/** @type {Variant} */ { id }) => endless.filter((outlook) => outlook?.suggestion === id).length;
    const [better] = variants.filter(votes).sort((a, b) => votes(b) - votes(a));
    byId("advice").hidden = !better || endless.length <= outlooks.length / 2;
    if (!better) return;
    say("advice-text", `Most formations rarely end under these rules. Try the ${better.name} rules for those.`);
    say("advice-switch", `Switch to ${better.name}`);
    offer.value = better.id;
  };
}

/** @param {Variant[]} variants @returns {(outlook: Outlook | undefined) => void} */
export function mountOutlook(variants) {
  const offer = variantSwitch("outlook-switch");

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
