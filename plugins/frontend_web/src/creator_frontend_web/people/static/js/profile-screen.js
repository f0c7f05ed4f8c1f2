/** The visitor's name, their devices and their data. */

/** @import {Profile} from "api" */
import { fetchProfile } from "./api.js";
import { byId, dialog, input, onClick, say } from "./dom.js";
import { forgetToken, showBots, watchBots } from "./own-bots.js";
import { changePlayer, lateChange, load, refusal, report, request, SITE } from "./request.js";
import { share } from "./sharing.js";
import { holdingsText, mountSignIn } from "./sign-in.js";
import { tr, trc, trn } from "./words.js";

const WATCH_MS = 2000;
const SLOW_MS = 500;

/** How many the player is signed in on. */
let devices = 0;

/** @param {number} count */
function showDevices(count) {
  devices = count;
  say("devices", trn("You are signed in on {count} device.", "You are signed in on {count} devices.", devices));
  byId("sign-others-out").hidden = devices < 2;
}

async function askAboutWork() {
  const { own, waiting } = await request("profile/work");
  const hasOwn = Boolean(own?.matches || own?.formations);
  say(
    "claim-text",
    own && hasOwn ? tr("Keep this browser's play as mine: {holdings}", { holdings: holdingsText(own) }) : null,
  );
  byId("claiming").hidden = !hasOwn;
  const holdings = waiting && holdingsText(waiting);
  const told = [
    hasOwn ? tr("Somebody else played here too.") : tr("Somebody played here without a name."),
    holdings && tr("What they left: {holdings}.", { holdings }),
    tr("If that was not you, just leave it be."),
  ];
  say("waiting-text", waiting && told.filter(Boolean).join(" "));
  byId("waiting").hidden = !waiting;
}

function forgetSecrets() {
  for (const id of ["recovery-code", "link-code", "link-typed"]) byId(id).replaceChildren();
  for (const id of ["link", "code"]) input(id).value = "";
  for (const id of ["recovery", "linking"]) byId(id).hidden = true;
  forgetToken();
}

/** @param {Profile} profile @param {string} [news] */
function show(profile, news = "") {
  const [isNamed, isOwner] = [profile.name !== null, Boolean(profile.owner)];
  const shown = {
    nameless: !isNamed,
    "signed-in": isNamed || isOwner,
    named: isNamed,
    locked: Boolean(profile.locked),
    unlocked: isNamed && !profile.locked,
    owner: isOwner,
    visitor: !isOwner,
  };
  for (const [kind, isShown] of Object.entries(shown))
    for (const part of document.querySelectorAll(`[data-for="${kind}"]`)) part.toggleAttribute("hidden", !isShown);
  forgetSecrets();
  say("title", profile.name ?? (isOwner ? tr("The player at this computer") : tr("Your name")));
  say("problem", null);
  say("news", news);
  const code = profile.name === null ? null : (profile.recovery_code ?? null);
  say("recovery-code", code);
  byId("recovery").hidden = !code;
  if (news) byId(code ? "recovery" : "news").focus();
  for (const id of ["name", "delete-name"]) input(id).value = "";
  byId("waiting").hidden = byId("claiming").hidden = true;
  input("claim").checked = true;
  if (shown["signed-in"]) showBots().catch(refusal);
  if (!profile.devices) return void askAboutWork().catch(refusal);
  showDevices(profile.devices);
  const label = document.querySelector('[for="delete-name"]');
  label?.replaceChildren(
    isNamed ? tr("Type your name") : tr("Type the word {word}", { word: trc("typed to confirm", "everything") }),
  );
  if (profile.name === null) return;
  input("new-name").value = profile.name;
  byId("own-page").setAttribute("href", `${SITE}/players?${new URLSearchParams({ name: profile.name })}`);
}

let isPosting = false;

/** One at a time, so that a second press does nothing. @param {string} path @param {object} body @param {string} news */
async function post(path, body, news, send = changePlayer) {
  if (isPosting) return;
  isPosting = true;
  const slow = setTimeout(() => say("news", tr("Waiting for the server…")), SLOW_MS);
  try {
    show(await send(path, body), news);
  } catch (error) {
    say("news", null);
    throw error;
  } finally {
    clearTimeout(slow);
    isPosting = false;
  }
}

/** A refusal is told beside its field. @param {string} id @param {() => Promise<unknown>} action */
function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    say(`${id}-note`, null);
    say("news", null);
    action().catch((error) => say(`${id}-note`, refusal(error).message));
  });
}

async function linkDevice() {
  const { code } = await request("profile/link", {});
  // After the #, which a browser sends to no server, so that no log can hold it.
  const isReachable = await share(`${location.origin}${SITE}/profile#${code}`, "link", byId("link-code"));
  say("link-typed", code);
  byId("local-link").hidden = isReachable;
  byId("linking").hidden = false;
}

/** Not through `show`, which would hide a recovery code that is yet to be written down. */
async function watchForDevice() {
  if (byId("linking").hidden || document.hidden) return;
  const profile = await fetchProfile();
  if (!profile.devices || profile.devices <= devices) return;
  showDevices(profile.devices);
  byId("linking").hidden = true;
  say("news", tr("The other device is signed in."));
  byId("news").focus();
}

/** Unlike `report`, it stays when the server is back. @param {unknown} error */
const notDone = (error) => say("problem", `${refusal(error).message} ${tr("That may not have been done.")}`);

/** Only the server knows whether this is the last device. @param {boolean} unless_last */
const signOut = (unless_last) =>
  post("profile/sign-out", { unless_last }, tr("This browser is signed out.")).catch((error) =>
    refusal(error).code === "last_device" ? dialog("confirm-sign-out").showModal() : notDone(error),
  );
const confirm = mountSignIn((body) => post("profile/sign-in", body, tr("You are signed in.")));

function takeCodeFromAddress() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  if (code) confirm(code).catch(report);
}

const sentFrom = new URLSearchParams(location.search).get("next");
const next = new URL(sentFrom ?? `${SITE}/lobby`, location.origin);
byId("why-name").hidden = !sentFrom;
setInterval(() => watchForDevice().catch(refusal), WATCH_MS);
setInterval(watchBots, WATCH_MS);
if (next.origin === location.origin) byId("onward").setAttribute("href", next.href);
onSubmit("naming", () =>
  post("profile", { name: input("name").value, merge: input("claim").checked }, tr("The name is yours.")),
);
onSubmit("renaming", () => post("profile", { name: input("new-name").value }, tr("Your name is changed."), request));
onSubmit("signing-in", () => confirm(input("code").value));
onSubmit("deleting", async () => {
  await post("profile/delete", { name: input("delete-name").value }, tr("Your name and your data are deleted."));
  dialog("confirm-delete").close();
});
onClick("make-link", () => linkDevice().catch(report));
onClick("make-recovery", () => dialog("confirm-recovery").showModal());
onClick("make-recovery-now", () =>
  post("profile/recovery", {}, tr("The code before no longer works."), request).catch((error) => {
    if (refusal(error).code !== "unreachable") return report(error);
    forgetSecrets();
    say("problem", tr("No answer came, so your recovery code may no longer work. Make a new one."));
  }),
);
onClick("sign-out", () => signOut(true));
onClick("sign-out-now", () => signOut(false));
onClick("return", () => post("profile/return", {}, tr("You are that player again.")).catch(report));
onClick("sign-others-out", () =>
  post("profile/sign-out", { others: true }, tr("The others are signed out.")).catch(notDone),
);
onClick("delete", () => dialog("confirm-delete").showModal());
onClick("keep", () => dialog("confirm-delete").close());
addEventListener("hashchange", takeCodeFromAddress);
addEventListener("pagehide", forgetSecrets);
load(fetchProfile, async (profile) => {
  const lacksCode = (await lateChange) === "profile" && profile.name;
  show(profile, lacksCode ? tr("The name is yours, but its recovery code never arrived. Make a new one.") : "");
  takeCodeFromAddress();
});
