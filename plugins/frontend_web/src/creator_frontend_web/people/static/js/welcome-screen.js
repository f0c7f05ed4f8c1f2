/** Where a sign-in card and the owner's link lead, and what a closed server shows to a stranger. */

/** @import {Profile} from "api" */
import { byId, input, onClick, pause, say } from "./dom.js";
import { changePlayer, load, refusal, report, request, SITE } from "./request.js";
import { confirmation, holdingsText } from "./sign-in.js";
import { tr } from "./words.js";

const SECOND_LOOK_MS = 700;
const CODE_LENGTHS = [8, 20];

/** It stands in for another page, which is shown once that is allowed. */
const isInPlace = byId("typing").hasAttribute("data-in-place");
const code = isInPlace ? "" : location.hash.slice(1);
let isBusy = false;

/** In place of this page, so that Back never returns to the link. */
const goOn = () => (isInPlace ? location.reload() : location.replace(`${SITE}/`));

/** @param {string} id */
function showOnly(id) {
  for (const each of ["merging", "switching", "spent", "confirming"]) byId(each).hidden = each !== id;
  byId("typing").hidden = id !== "spent";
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
  const names = { name: current, owner: owner ?? "" };
  const whose = owner
    ? tr("The link is for {owner}, the player at this computer.", names)
    : tr("The link is for the player at this computer.");
  say("switching-title", tr("This browser is signed in as {name}", names));
  say("switching-text", `${whose} ${tr("Switching signs {name} out here.", names)}`);
  say(
    "command-text",
    owner
      ? tr("To make {name} that player instead ({owner} keeps what is theirs), run this in a terminal:", names)
      : tr(
          "To make {name} that player instead (with the desktop's matches and progress), run this in a terminal:",
          names,
        ),
  );
  say("command", `creator players owner ${current.startsWith("-") ? "-- " : ""}${quoted(current)}`);
  showOnly("switching");
}

async function switchBrowser() {
  try {
    await signIn({ unless_last: true });
  } catch (error) {
    if (refusal(error).code !== "last_device") throw error;
    say("last-device", `${refusal(error).message} ${tr("Only your recovery code can sign you in again.")}`);
    byId("guard").hidden = false;
  }
}

/** Anybody can send a link, so its player is named first. @param {string | null} name @param {Profile} you */
function askToConfirm(name, you) {
  // A card's code lasts, so the next person must not find it in the address.
  history.replaceState(null, "", location.pathname);
  const { title, text } = confirmation(name, you);
  say("confirming-title", title);
  say("confirming-text", text);
  showOnly("confirming");
  byId("confirm").focus();
}

async function signInAsTyped() {
  const typed = input("code").value;
  const { length } = typed.replace(/.*#|[^a-z0-9]/gi, "");
  say("code-note", null);
  // Not sent, since a class at one address shares a limit on wrong codes.
  if (!CODE_LENGTHS.includes(length))
    return say("code-note", tr("A code has 8 or 20 characters, and that has {length}.", { length }));
  await changePlayer("profile/sign-in", { code: typed });
  input("code").value = "";
  goOn();
}

async function arrive() {
  const you = await request("profile");
  if (you.name)
    say("current", tr("This browser is signed in as {name}. Another code signs them out here.", { name: you.name }));
  else if (you.owner)
    say("current", tr("This browser is signed in as the player at this computer. Another code signs them out here."));
  if (!code) {
    byId("typing").hidden = false;
    return input("code").focus();
  }
  const preview = await request("profile/preview", { code }).catch(refused);
  if (!preview) return;
  if (!preview.owner) return askToConfirm(preview.name, you);
  if (you.owner) return discard();
  if (preview.current) return askToSwitch(preview.current, preview.name);
  if (!preview.mergeable) return signIn({ unless_last: true });
  const holdings = holdingsText(preview.mergeable);
  say(
    "merging-text",
    tr("You are signing in as the player at this computer. This browser has play of its own: {holdings}.", {
      holdings,
    }),
  );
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

byId("signing-in").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  await signInAsTyped().catch((error) => say("code-note", refusal(error).message));
  isBusy = false;
});
onAnswer("confirm", () => signIn({}));
onAnswer("merge", () => signIn({ merge: true }));
onAnswer("keep-apart", () => signIn({ merge: false }));
onAnswer("stay", discard);
onAnswer("switch", switchBrowser);
onAnswer("switch-anyway", () => signIn({}));
addEventListener("hashchange", () => location.reload());
load(arrive, () => {});
