/** Keeps the player's choices on the server, as they are made. */

/** @import {Choices} from "api" */
import { saveChoices } from "./api.js";
import { report, SITE } from "./request.js";

/** @type {Partial<Choices>} What the server is not yet known to have. */
let unsaved = {};
let saving = Promise.resolve();

async function save() {
  const sent = unsaved;
  if (!Object.keys(sent).length) return;
  await saveChoices(sent);
  if (unsaved === sent) unsaved = {};
}

/** One request at a time, so that the last choice wins and a newcomer gets one cookie. @param {Partial<Choices>} changes */
export function remember(changes) {
  unsaved = { ...unsaved, ...changes };
  saving = saving.then(save).catch(report);
}

/** Resolves when nothing is being saved any more, whether or not that worked. */
export const saved = () => saving;

// The next page reads the choices, so a link waits until they are saved.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href]:not([download], [href^='#'])");
  if (!(link instanceof HTMLAnchorElement) || !Object.keys(unsaved).length) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  saving.then(() => location.assign(link.href));
});

// An ordinary request ends with its page.
addEventListener("pagehide", () => {
  if (Object.keys(unsaved).length) navigator.sendBeacon(`${SITE}/api/v1/player/choices`, JSON.stringify(unsaved));
});

/** What starts a match of the player's own on the remembered choices. Their clock is only a menu's entry. @param {object} choices */
export const matchFrom = (choices) => ({ ...choices, player: "human", clock: null });
