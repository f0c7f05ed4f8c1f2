/** The setup screen: choose a formation, rules and an opponent, then go to the new match. */

/** @import {Catalogue} from "./types.js" */
import { ApiError, createMatch, fetchCatalogue } from "./api.js";
import { byId, html, say } from "./dom.js";
import { mountGallery } from "./gallery.js";
import { mountMemory } from "./memory.js";
import { mountOutlook } from "./outlook.js";
import { thumbnail } from "./shapes.js";

const FRIEND = { id: "human", name: "A friend at this screen", description: "Take turns on this device." };

const form = /** @type {HTMLFormElement} */ (byId("setup"));
const choices = () => Object.fromEntries(new FormData(form));

/** @param {string} menuId @param {{id: string, name: string}[]} items @param {string} chosenId */
function fillMenu(menuId, items, chosenId) {
  const menu = /** @type {HTMLSelectElement} */ (byId(menuId));
  menu.replaceChildren(...items.map(({ id, name }) => html("option", { value: id }, name)));
  menu.value = chosenId;
}

/** @param {Catalogue} catalogue */
function describeChoices({ formations, variants, agents }) {
  const chosen = choices();
  const formation = formations.find(({ id }) => id === chosen.formation) ?? formations[0];
  const opponent = agents.find(({ id }) => id === chosen.opponent) ?? FRIEND;
  const cells = formation.grid.flat().filter(Boolean).length;
  byId("chosen-picture").replaceChildren(thumbnail(formation));
  say("chosen-name", formation.name);
  say("chosen-size", cells === 1 ? "1 square" : `${cells} squares`);
  say("opponent-hint", opponent.description);
  say("variant-hint", variants.find(({ id }) => id === chosen.variant)?.summary ?? null);
  byId("side").toggleAttribute("disabled", opponent === FRIEND);
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof ApiError)) throw error;
  say("problem", error.message);
  byId("problem").scrollIntoView({ block: "nearest" });
}

/** @param {SubmitEvent} event */
async function startMatch(event) {
  event.preventDefault();
  byId("play").toggleAttribute("disabled", true);
  try {
    location.assign(`/match/${(await createMatch(choices())).id}`);
  } catch (error) {
    report(error);
  } finally {
    byId("play").toggleAttribute("disabled", false);
  }
}

/** @param {Catalogue} catalogue */
function mount(catalogue) {
  const { formations, variants, agents, defaults } = catalogue;
  fillMenu("opponent", [...agents, FRIEND], defaults.opponent);
  fillMenu("variant", variants, defaults.variant);
  const filter = mountGallery(byId("gallery"), formations, defaults.formation);
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  search.addEventListener("input", () => (byId("no-results").hidden = filter(search.value)));
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Enter picks the first result; left alone, it would start a match on the earlier choice.
    event.preventDefault();
    /** @type {HTMLElement | null} */ (form.querySelector(".tile:not([hidden]) input"))?.click();
  });
  form.addEventListener("change", () => describeChoices(catalogue));
  mountMemory(agents, report);
  mountOutlook(form, variants, report);
  form.addEventListener("submit", startMatch);
  describeChoices(catalogue);
  form.hidden = false;
}

fetchCatalogue().then(mount, report);
