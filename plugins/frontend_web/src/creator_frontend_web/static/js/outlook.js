/** Tells the player whether the chosen match is likely to end, and offers other rules if not. */

/** @import {Outlooks, Variant} from "./types.js" */
import { fetchOutlooks } from "./api.js";
import { byId, say } from "./dom.js";

/** @param {HTMLFormElement} form @param {Outlooks} known */
function labelTiles(form, { outlooks, formations }) {
  for (const tile of form.querySelectorAll(".tile")) {
    const id = /** @type {HTMLInputElement} */ (tile.querySelector("input")).value;
    const label = /** @type {HTMLElement} */ (tile.querySelector(".verdict"));
    const verdict = outlooks[formations[id]]?.verdict ?? "unknown";
    label.dataset.verdict = verdict;
    label.textContent = verdict === "unknown" ? "" : verdict;
  }
}

/** @param {HTMLFormElement} form @param {Variant[]} variants @param {(error: unknown) => void} report */
export function mountOutlook(form, variants, report) {
  const variantMenu = /** @type {HTMLSelectElement} */ (byId("variant"));
  const opponentMenu = /** @type {HTMLSelectElement} */ (byId("opponent"));
  const offer = /** @type {HTMLButtonElement} */ (byId("outlook-switch"));
  /** @type {Outlooks | null} */
  let known = null;
  let latestRequest = 0;

  function describe() {
    const outlook = known?.outlooks[known.formations[String(new FormData(form).get("formation"))]];
    byId("outlook").hidden = !outlook;
    if (!outlook) return;
    const { verdict, description, suggestion } = outlook;
    const better = variants.find(({ id }) => id === suggestion);
    byId("outlook").dataset.verdict = verdict;
    say("outlook-verdict", `${verdict.charAt(0).toUpperCase()}${verdict.slice(1)}.`);
    say("outlook-description", description);
    say("outlook-switch", better ? `Use the ${better.name} rules` : null);
    offer.value = better?.id ?? "";
  }

  async function refresh() {
    const request = ++latestRequest;
    const reply = await fetchOutlooks(variantMenu.value, opponentMenu.value);
    if (request !== latestRequest) return;
    known = reply;
    labelTiles(form, reply);
    describe();
  }

  offer.addEventListener("click", () => {
    variantMenu.value = offer.value;
    variantMenu.dispatchEvent(new Event("change", { bubbles: true }));
    // The button is about to vanish, and would take the keyboard's place with it.
    byId("play").focus();
  });
  form.addEventListener("change", ({ target }) => {
    if (target === variantMenu || target === opponentMenu) refresh().catch(report);
    else describe();
  });
  form.addEventListener("tilesdrawn", () => known && labelTiles(form, known));
  describe();
  refresh().catch(report);
}
