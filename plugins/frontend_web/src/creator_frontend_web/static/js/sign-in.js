/** Signing this browser in with a code, once it has been told whose the code is. */

/** @import {Profile} from "./company-types.js" */
import { counted } from "./choices.js";
import { byId, dialog, input, onClick, say } from "./dom.js";
import { report, request } from "./request.js";

/** @param {{matches: number, formations: number, progress: number}} held */
function listed({ matches, formations, progress }) {
  const parts = [
    matches && `${matches} ${matches === 1 ? "match" : "matches"}`,
    formations && counted(formations, "formation"),
    progress && "progress",
  ];
  return new Intl.ListFormat("en").format(parts.filter((part) => part !== 0));
}

/** @param {(profile: Profile) => void} onSignedIn @returns {(code: string) => Promise<void>} What asks to confirm a code. */
export function mountSignIn(onSignedIn) {
  let code = "";
  onClick("sign-in-now", () =>
    request("profile/sign-in", { code, merge: input("merge").checked }).then(onSignedIn, report),
  );

  return async (typed) => {
    const { name, current, mergeable } = await request("profile/preview", { code: typed });
    code = typed;
    say("confirm-title", `Sign in as ${name}?`);
    const replaces = current && current !== name ? `This signs ${current} out of this browser. ` : "";
    say("confirm-text", `${replaces}Go on only if you are ${name}. On a shared computer, sign out when you leave.`);
    input("merge").checked = false;
    byId("merging").hidden = !mergeable;
    say("merge-text", mergeable && `Also make this browser's ${listed(mergeable)} mine`);
    dialog("confirm-sign-in").showModal();
  };
}
