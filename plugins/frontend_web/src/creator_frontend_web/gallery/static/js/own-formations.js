/** What the first page and the editor both say and ask about a visitor's own formations. */

/** @import {Catalogue, GalleryEntry} from "api" */
/** @import {Drawing} from "./types.js" */
import { deleteFormations, saveFormation } from "./api.js";
import { byId, dialog, say } from "./dom.js";
import { exportLink } from "./formation-sharing.js";
import { refusal, serverIsBack } from "./request.js";
import { figure, tr, trn } from "./words.js";

/** @param {Catalogue} catalogue */
export function room({ formations, most_own_formations: most }) {
  if (most === null) return tr("Only you see the formations that you keep here.");
  const used = formations.filter(({ own }) => own).length;
  return trn(
    "You can keep {count} formation here, and have {used}. Only you see it.",
    "You can keep {count} formations here, and have {used}. Only you see them.",
    most,
    { used: figure(used) },
  );
}

/** The rules word a refusal to follow a file's name. @param {unknown} error */
export function sentence(error) {
  const { message } = refusal(error);
  const reason = `${message.charAt(0).toUpperCase()}${message.slice(1)}`;
  return /\p{Sentence_Terminal}$/u.test(reason) ? reason : tr("{reason}.", { reason });
}

/** @param {string} name */
export const folded = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

/** Says under a field what is wrong with its name, or with null that nothing is. @param {string} id @param {string | null} text */
export function flag(id, text) {
  byId(id).ariaInvalid = text ? "true" : null;
  say(`${id}-note`, text);
}

/**
 * A save that gets no reply may have been made. It is repeated, which does no harm, until that is known.
 * @param {Partial<Drawing>} drawing @param {GalleryEntry | undefined} old @param {(text: string) => void} warn
 */
export async function saveUntilAnswered(drawing, old, warn) {
  for (;;) {
    try {
      return await saveFormation(drawing, old);
    } catch (error) {
      if (refusal(error).code !== "unreachable") throw error;
      warn(`${sentence(error)} ${tr("Still trying to save…")}`);
      await serverIsBack();
    }
  }
}

/** Asks first. @param {string} title @param {GalleryEntry | string} what  Or a pack's name. @returns {Promise<boolean>} Whether it went. */
export async function deleteIfSure(title, what) {
  const question = dialog("delete-dialog");
  say("delete-title", title);
  byId("delete-export").setAttribute("href", exportLink(typeof what === "string" ? { pack: what } : { id: what.id }));
  question.returnValue = "";
  question.showModal();
  // A double click's second half may land on the button that has just appeared.
  byId("delete-now").onclick = ({ detail: clicks }) => clicks < 2;
  await new Promise((closed) => question.addEventListener("close", closed, { once: true }));
  if (question.returnValue !== "delete") return false;
  await deleteFormations(what);
  return true;
}
