/** Signing this browser in with a code, once it has been told whose the code is. */

/** @import {Holdings} from "api" */
import { byId, counted, dialog, input, onClick, say } from "./dom.js";
import { refusal, report, request } from "./request.js";

export const OWNER = "the player at this computer";

/** @param {Holdings} held */
export function listed({ matches, formations, progress }) {
  const parts = [
    matches && counted(matches, "match", "matches"),
    formations && counted(formations, "formation"),
    progress && "progress",
  ];
  return new Intl.ListFormat("en").format(parts.filter((part) => part !== 0));
}

/** @param {(body: object) => Promise<unknown>} signIn @returns {(code: string) => Promise<void>} What asks to confirm a code. */
export function mountSignIn(signIn) {
  let code = "";
  onClick("sign-in-now", () =>
    signIn({ code, merge: input("merge").checked }).catch((error) => {
      if (refusal(error).code !== "unreachable") return report(error);
      say("confirm-note", `${refusal(error).message} You may be signed in or not, so try again before you leave.`);
      dialog("confirm-sign-in").showModal();
    }),
  );

  return async (typed) => {
    // In turn, since the first may have to settle a sign-in whose reply was lost.
    const preview = await request("profile/preview", { code: typed });
    const you = await request("profile");
    const [name, current, mergeable] = [preview.name ?? OWNER, you.name ?? (you.owner && OWNER), preview.mergeable];
    code = typed;
    input("code").value = "";
    say("confirm-note", null);
    say("confirm-title", `Sign in as ${name}?`);
    const replaces = current && current !== name ? `This signs ${current} out of this browser. ` : "";
    say("confirm-text", `${replaces}Go on only if you are ${name}. On a shared computer, sign out when you leave.`);
    input("merge").checked = false;
    byId("merging").hidden = !mergeable;
    say("merge-text", mergeable && `Also make this browser's ${listed(mergeable)} mine`);
    dialog("confirm-sign-in").showModal();
  };
}
