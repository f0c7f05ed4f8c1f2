/** Signing this browser in with a code, once it has been told whose the code is. */

/** @import {Holdings, Profile} from "api" */
import { byId, dialog, input, onClick, say } from "./dom.js";
import { refusal, report, request } from "./request.js";
import { listed, tr, trn } from "./words.js";

/** Such as `2 matches and progress`. @param {Holdings} held */
export function holdingsText({ matches, formations, progress }) {
  const parts = [
    matches && trn("{count} match", "{count} matches", matches),
    formations && trn("{count} formation", "{count} formations", formations),
    progress && tr("progress"),
  ];
  return listed(parts.filter((part) => typeof part === "string"));
}

/** What to ask before signing in. @param {string | null} name  Null for an owner who has none. @param {Profile} you */
export function confirmation(name, you) {
  const title = name ? tr("Sign in as {name}?", { name }) : tr("Sign in as the player at this computer?");
  const text = [
    you.name && you.name !== name && tr("This signs {name} out of this browser.", { name: you.name }),
    !you.name && you.owner && name && tr("This signs the player at this computer out of this browser."),
    name ? tr("Go on only if you are {name}.", { name }) : tr("Go on only if you are the player at this computer."),
    tr("On a shared computer, sign out when you leave."),
  ];
  return { title, text: text.filter(Boolean).join(" ") };
}

/** @param {(body: object) => Promise<unknown>} signIn @returns {(code: string) => Promise<void>} What asks to confirm a code. */
export function mountSignIn(signIn) {
  let code = "";
  onClick("sign-in-now", () =>
    signIn({ code, merge: input("merge").checked }).catch((error) => {
      if (refusal(error).code !== "unreachable") return report(error);
      const doubt = tr("You may be signed in or not, so try again before you leave.");
      say("confirm-note", `${refusal(error).message} ${doubt}`);
      dialog("confirm-sign-in").showModal();
    }),
  );

  return async (typed) => {
    // In turn, since the first may have to settle a sign-in whose reply was lost.
    const { name, mergeable } = await request("profile/preview", { code: typed });
    const { title, text } = confirmation(name, await request("profile"));
    code = typed;
    input("code").value = "";
    say("confirm-note", null);
    say("confirm-title", title);
    say("confirm-text", text);
    input("merge").checked = false;
    byId("merging").hidden = !mergeable;
    say(
      "merge-text",
      mergeable && tr("Also make this browser's play mine: {holdings}", { holdings: holdingsText(mergeable) }),
    );
    dialog("confirm-sign-in").showModal();
  };
}
