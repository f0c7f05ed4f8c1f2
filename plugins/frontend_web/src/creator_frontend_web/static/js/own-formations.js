/** What the first page and the editor both say and ask about a visitor's own formations. */

/** @import {Catalogue} from "./setup-types.js" */
import { deleteFormations } from "./api.js";
import { byId, dialog, say } from "./dom.js";
import { exportLink } from "./formation-sharing.js";
import { refusal } from "./request.js";

/** @param {Catalogue} catalogue */
export function room({ formations, most_own_formations: most }) {
  const used = formations.filter(({ own }) => own).length;
  return `You can keep ${most} formations here, and have ${used}. Only this browser sees them.`;
}

/** The rules word a refusal to follow a file's name. @param {unknown} error */
export function sentence(error) {
  const { message } = refusal(error);
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}${/[.?]$/.test(message) ? "" : "."}`;
}

/** @param {string} name */
export const folded = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

/** Says under a field what is wrong with its name, or with null that nothing is. @param {string} id @param {string | null} text */
export function flag(id, text) {
  byId(id).ariaInvalid = text ? "true" : null;
  say(`${id}-note`, text);
}

/** Asks first. @param {string} name @param {{id: string} | {pack: string}} what @returns {Promise<boolean>} Whether it went. */
export async function deleteIfSure(name, what) {
  const question = dialog("delete-dialog");
  say("delete-title", `Delete ${name}?`);
  byId("delete-export").setAttribute("href", exportLink(what));
  question.returnValue = "";
  question.showModal();
  // A double click's second half may land on the button that has just appeared.
  byId("delete-now").onclick = ({ detail: clicks }) => clicks < 2;
  await new Promise((closed) => question.addEventListener("close", closed, { once: true }));
  if (question.returnValue !== "delete") return false;
  await deleteFormations(what);
  return true;
}
