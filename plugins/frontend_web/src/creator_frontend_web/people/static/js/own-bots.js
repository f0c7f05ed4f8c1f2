/** The visitor's bots. A token is shown once. */

/** @import {BotToken, OwnBot, OwnBots} from "api" */
import { byId, copyFrom, html, input, onClick, say } from "./dom.js";
import { playerLink } from "./people.js";
import { ask } from "./question.js";
import { refusal, request, SITE } from "./request.js";
import { tr } from "./words.js";

let isBusy = false;

export function forgetToken() {
  input("token").value = "";
  byId("new-token").hidden = true;
}

/** @param {BotToken} reply */
async function showToken({ name, token }) {
  say(
    "token-note",
    tr("This is the token of {name}. Whoever has it can play as that bot, and it is not shown again.", { name }),
  );
  input("token").value = token;
  say("copy-token", tr("Copy"));
  byId("new-token").hidden = false;
  byId("new-token").focus();
  const { url } = await request("share", { url: location.origin + SITE });
  say("connect", `creator connect ${url} AGENT`);
}

/** One at a time. The list is read again even after a failure, which may have been only the reply's. @param {() => Promise<unknown>} action */
async function attempt(action) {
  if (isBusy) return;
  isBusy = true;
  say("making-bot-note", null);
  await action().catch((error) => say("making-bot-note", refusal(error).message));
  await showBots().catch(refusal);
  isBusy = false;
}

/** @param {OwnBot} bot */
function row(bot) {
  const { name, online, revoked } = bot;
  /** @param {string} text @param {() => Promise<unknown>} action */
  function button(text, action) {
    const made = html("button", { id: `${text} ${name}`, class: "button", "aria-label": `${text}: ${name}` }, text);
    made.addEventListener("click", () => attempt(action));
    return made;
  }
  /** @param {"revoke" | "delete"} path @param {Parameters<typeof ask>} question */
  async function end(path, ...question) {
    if (!(await ask(...question))) return;
    await request(`profile/bots/${path}`, { name });
    forgetToken();
    byId("bots-title").focus();
  }
  const stops = tr("Its token stops working. It keeps its rating and its matches.");
  const goes = tr("Its name and rating go for good, and it resigns any match that is under way.");
  const buttons = [
    button(tr("New token"), async () => {
      if (revoked || (await ask(tr("Give {name} a new token?", { name }), stops, tr("Replace it"))))
        await showToken(await request("profile/bots/token", { name }));
    }),
    revoked
      ? ""
      : button(tr("Revoke"), () => end("revoke", tr("Revoke the token of {name}?", { name }), stops, tr("Revoke it"))),
    button(tr("Delete"), () => end("delete", tr("Delete {name}?", { name }), goes, tr("Delete it"))),
  ];
  const state = revoked ? tr("no token") : online ? tr("online") : tr("offline");
  const presence = html("span", { class: `presence ${online ? "here" : "away"}` }, state);
  return html("li", {}, html("p", {}, playerLink(bot), " ", presence), html("div", { class: "ways" }, ...buttons));
}

let listed = "";

export async function showBots() {
  /** @type {OwnBots} */
  const { bots } = await request("profile/bots");
  if (listed === JSON.stringify(bots)) return;
  listed = JSON.stringify(bots);
  const focused = document.activeElement?.id ?? "";
  byId("bots").replaceChildren(...bots.map(row));
  document.getElementById(focused)?.focus({ preventScroll: true });
}

/** So that its maker sees a bot come online. */
export function watchBots() {
  if (byId("bots").hasChildNodes() && !(document.hidden || isBusy)) showBots().catch(refusal);
}

byId("making-bot").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    const made = await request("profile/bots", { name: input("bot-name").value });
    input("bot-name").value = "";
    await showToken(made);
  });
});
onClick("copy-token", () => copyFrom("token") && say("copy-token", tr("Copied")));
