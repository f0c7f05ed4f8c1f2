/** Keeps the player's choice of language, and shows the page again in it. */

import { dialog, say } from "./dom.js";
import { addressIn, refusal, request } from "./request.js";

const menu = dialog("languages");

/** @param {string} language */
async function choose(language) {
  if (document.getElementById("signing-in")) {
    // The player whom the choice is for has yet to sign in, so the address holds it until then.
    // It is the one that the page was opened at, which may have had a card's code.
    const opened = performance.getEntriesByType("navigation")[0]?.name;
    history.replaceState(history.state, "", addressIn(language, opened));
  } else {
    await request("profile/language", { language });
    history.replaceState(history.state, "", addressIn(""));
  }
  location.reload();
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-opens-languages]")) menu.showModal();
});
menu.addEventListener("click", ({ target, detail: clicks }) => {
  // The second half of a double click on the opener is no choice.
  if (clicks > 1) return;
  if (target === menu) menu.close();
  const language = target instanceof Element && target.closest("button")?.value;
  if (language) choose(language).catch((error) => say("languages-problem", refusal(error).message));
});
