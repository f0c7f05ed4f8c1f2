/** The opponent, rules and side of a new match, and the button that starts it. */

import { createMatch } from "./api.js";
/** @import {Catalogue} from "./lobby-types.js" */
import { byId, html, say } from "./dom.js";
import { report, SITE } from "./request.js";

const HERE = { id: "human", name: "A friend at this screen", description: "Take turns on this device." };
const BY_LINK = { id: "link", name: "A friend by link", description: "You get a link to send to your friend." };

/** @param {string} id */
export const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** @param {string} menuId @param {{id: string, name: string}[]} items @param {string} chosenId */
export function fillMenu(menuId, items, chosenId) {
  menu(menuId).replaceChildren(...items.map(({ id, name }) => html("option", { value: id }, name)));
  menu(menuId).value = chosenId;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {Catalogue} catalogue
 * @param {() => Promise<object>} formationFields  Names the formation, as a new match's body does.
 * @param {() => void} changed  Called when the opponent or the rules change.
 */
export function mountChoices({ agents, variants, defaults }, formationFields, changed) {
  const form = /** @type {HTMLFormElement} */ (byId("setup"));
  const opponents = [...agents, HERE, BY_LINK];
  let starting = false;

  function describe() {
    const [opponent, variant] = [menu("opponent").value, menu("variant").value];
    say("opponent-hint", opponents.find(({ id }) => id === opponent)?.description ?? null);
    say("variant-hint", variants.find(({ id }) => id === variant)?.summary ?? null);
    byId("variant-link").setAttribute("href", `${SITE}/rules#${encodeURIComponent(variant)}`);
    byId("side").toggleAttribute("disabled", opponent === HERE.id);
  }

  fillMenu("opponent", opponents, defaults.opponent);
  fillMenu("variant", variants, defaults.variant);
  describe();
  for (const id of ["opponent", "variant"]) {
    menu(id).addEventListener("change", describe);
    menu(id).addEventListener("change", changed);
  }
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // This holds until the page is left, so a double click makes one match.
    if (starting) return;
    starting = true;
    try {
      const match = await createMatch({ ...Object.fromEntries(new FormData(form)), ...(await formationFields()) });
      location.assign(`${SITE}/match/${match.id}`);
    } catch (error) {
      starting = false;
      report(error);
    }
  });
  addEventListener("pageshow", () => {
    starting = false;
  });
}
