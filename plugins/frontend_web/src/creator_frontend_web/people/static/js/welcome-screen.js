/** Where the owner's link leads. It asks only if this browser is somebody already. */

import { byId, onClick, pause, say } from "./dom.js";
import { changePlayer, load, refusal, report, request, SITE } from "./request.js";
import { listed, OWNER } from "./sign-in.js";

const SECOND_LOOK_MS = 700;

const code = location.hash.slice(1);
let isBusy = false;

/** In place of this page, so that Back never returns to the link. */
const goOn = () => location.replace(`${SITE}/`);

/** @param {string} id */
function showOnly(id) {
  for (const each of ["merging", "switching", "spent"]) byId(each).hidden = each !== id;
  byId(id).focus();
}

/** The history and the list of processes hold the link, so one that is not needed must end. */
const discard = () => request("profile/discard", { code }).catch(refusal).then(goOn);

/** @param {unknown} error */
async function refused(error) {
  if (refusal(error).code !== "forbidden") throw error;
  // Another tab may be using the same link just now.
  await pause(SECOND_LOOK_MS);
  if ((await request("profile")).owner) goOn();
  else showOnly("spent");
}

/** @param {object} how */
const signIn = (how) => changePlayer("profile/sign-in", { code, ...how }).then(goOn, refused);

/** In double quotes where they are safe, since Windows knows no others. @param {string} name */
function quoted(name) {
  if (/^[\p{L}\p{M}\p{N}_]+$/u.test(name)) return name;
  return /["$`\\!]/.test(name) ? `'${name.replace(/'/g, "'\\''")}'` : `"${name}"`;
}

/** @param {string} current @param {string | null} owner */
function askToSwitch(current, owner) {
  say("switching-title", `This browser is signed in as ${current}`);
  say("switching-text", `The link is for ${owner ? `${owner}, ` : ""}${OWNER}. Switching signs ${current} out here.`);
  const gain = owner ? `${owner} keeps what is theirs` : "with the desktop's matches and progress";
  say("command-text", `To make ${current} that player instead (${gain}), run this in a terminal:`);
  say("command", `creator players owner ${current.startsWith("-") ? "-- " : ""}${quoted(current)}`);
  showOnly("switching");
}

async function switchBrowser() {
  try {
    await signIn({ unless_last: true });
  } catch (error) {
    if (refusal(error).code !== "last_device") throw error;
    say("last-device", `${refusal(error).message} Only your recovery code can sign you in again.`);
    byId("guard").hidden = false;
  }
}

async function arrive() {
  if ((await request("profile")).owner) return discard();
  if (!code) return goOn();
  const preview = await request("profile/preview", { code }).catch(refused);
  if (!preview) return;
  // Anybody else's code signs in only once its player has been named and confirmed.
  if (!preview.owner) return location.replace(`${SITE}/profile#${code}`);
  if (preview.current) return askToSwitch(preview.current, preview.name);
  if (!preview.mergeable) return signIn({ unless_last: true });
  say("merging-text", `You are signing in as ${OWNER}. This browser has ${listed(preview.mergeable)} of its own.`);
  showOnly("merging");
}

/** One at a time, so that a second press does nothing. @param {string} id @param {() => Promise<unknown>} action */
function onAnswer(id, action) {
  onClick(id, async () => {
    if (isBusy) return;
    isBusy = true;
    await action().catch(report);
    isBusy = false;
  });
}

onAnswer("merge", () => signIn({ merge: true }));
onAnswer("keep-apart", () => signIn({ merge: false }));
onAnswer("stay", discard);
onAnswer("switch", switchBrowser);
onAnswer("switch-anyway", () => signIn({}));
addEventListener("hashchange", () => location.reload());
load(arrive, () => {});
