/** The rules in force and why, whether such a match ends, and the buttons that choose other rules. */

/** @import {CatalogueVariant, Rules} from "api" */
import { menu } from "./choices.js";
import { byId, onClick, say } from "./dom.js";
import { SITE } from "./request.js";
import { tr, trc } from "./words.js";

const CLASSIC = "classic";
/** @type {Record<string, string>} */
const VERDICTS = { quick: trc("match", "Quick."), long: trc("match", "Long."), "rarely ends": tr("Rarely ends.") };

/** @param {string} id */
function chooseRules(id) {
  menu("variant").value = id;
  menu("variant").dispatchEvent(new Event("change"));
  // The button is about to vanish, and would take the keyboard's place with it.
  menu("variant").focus();
}

/**
 * @param {CatalogueVariant[]} variants
 * @returns {(rules: Rules | null) => void}
 */
export function mountOutlook(variants) {
  const find = (/** @type {string | null | undefined} */ wanted) => variants.find(({ id }) => id === wanted);
  let suggested = "";
  onClick("outlook-switch", () => chooseRules(suggested));
  onClick("classic", () => chooseRules(CLASSIC));

  return (rules) => {
    const variant = find(rules?.variant ?? menu("variant").value);
    say("in-force", rules?.reason || variant?.summary || null);
    say("variant-link", variant?.base_rules.length ? tr("What {rules} changes", { rules: variant.name }) : null);
    byId("variant-link").setAttribute("href", `${SITE}/rules#${encodeURIComponent(variant?.id ?? "")}`);
    byId("classic").hidden = !find(CLASSIC) || variant?.id === CLASSIC;
    byId("outlook").hidden = !rules;
    if (!rules) return;
    const { verdict, description, suggestion } = rules.outlook;
    const better = find(suggestion);
    suggested = better?.id ?? "";
    byId("outlook").dataset.verdict = verdict;
    say("outlook-verdict", VERDICTS[verdict] ?? null);
    say("outlook-description", description);
    say("outlook-switch", better ? tr("Use the {rules} rules", { rules: better.name }) : null);
  };
}
