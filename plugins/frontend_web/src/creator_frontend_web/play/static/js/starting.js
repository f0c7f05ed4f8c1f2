/** Starts a match and goes to it: one, however often its button is pressed. */

import { createMatch, fetchMatch, playStep } from "./api.js";
import { refusal, SITE } from "./request.js";

/** It holds until the page is left. One that Back restores loads again. */
let isStarting = false;

/** After Back, the invitation that this page made with these settings, if it is still open. @param {object} settings */
async function openInvitation(settings) {
  const made = history.state?.invitation;
  if (made?.settings !== JSON.stringify(settings)) return null;
  const match = await fetchMatch(made.id).catch((error) => void refusal(error));
  return match?.waiting && !match.outcome && !match.can_join ? match : null;
}

/** @param {() => object | null | Promise<object | null>} readSettings  With none, it is the journey's next step. */
export async function startMatch(readSettings) {
  if (isStarting) return;
  isStarting = true;
  try {
    const settings = await readSettings();
    const { id, waiting } = settings
      ? ((await openInvitation(settings)) ?? (await createMatch(settings)))
      : await playStep();
    const invitation = waiting ? { id, settings: JSON.stringify(settings) } : null;
    history.replaceState({ ...history.state, invitation }, "");
    location.assign(`${SITE}/match/${id}`);
  } catch (error) {
    isStarting = false;
    throw error;
  }
}
