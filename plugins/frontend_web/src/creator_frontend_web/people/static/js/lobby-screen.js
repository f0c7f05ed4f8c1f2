/** The lobby: challenges to accept, matches to watch, and a challenge of one's own. */

/** @import {Catalogue, Lobby, LobbyEntry, Player, Profile, Standing} from "api" */
import { fetchCatalogue, fetchPlayer, fetchProfile } from "./api.js";
import { fillMenu, menu, startOnSubmit } from "./choices.js";
import { byId, html, input, onClick, say } from "./dom.js";
import { watch } from "./live.js";
import { playerLink, ratingOf, termsText } from "./people.js";
import { act, load, refusal, report, request } from "./request.js";
import { remember } from "./saved-choices.js";
import { thumbnail } from "./shapes.js";
import { startMatch } from "./starting.js";
import { mountTerms, nameAndReturn } from "./terms.js";
import { tr, trc, trNodes, trn } from "./words.js";

/** @type {ReturnType<typeof mountTerms>} */
let terms;

const match = () => ({ formation: menu("formation").value, variant: "recommended", side: "random" });
const byLink = () => ({ ...match(), opponent: "link", ...terms.fields() });

/** @param {object} body */
const start = (body) => startMatch(() => body).catch(report);

/** @param {Standing | null} player */
const named = (player) =>
  player ? [playerLink(player), ...(player.games ? [` (${ratingOf(player)})`] : [])] : [tr("Anonymous")];

/** @param {LobbyEntry} entry */
async function accept({ id, revision, url }) {
  try {
    await act(id, "join", { revision });
    location.assign(url);
  } catch (error) {
    const { code, match } = refusal(error);
    // In a game for several, another seat may still be open.
    if (code === "stale" && (match.can_join || match.may_accept)) accept({ ...match, url });
    else if (code === "stale" || code === "refused") say("problem", tr("That challenge has been taken, or withdrawn."));
    else if (code === "forbidden") location.assign(nameAndReturn());
    else report(error);
  }
}

/** @param {LobbyEntry} entry @param {boolean} isOpen */
function row(entry, isOpen) {
  const { players, formation, game_name, title, variant_name, yours, present, turns, url } = entry;
  const sides = players.map((player) => html("span", {}, ...named(player)));
  const who =
    sides.length === 2
      ? trNodes("{first} against {second}", { first: sides[0], second: sides[1] })
      : sides.flatMap((side, at) => (at ? [", ", side] : side));
  const whereabouts = present ? trc("presence", "here") : trc("presence", "away");
  const presence = html("span", { class: `presence ${present ? "here" : "away"}` }, whereabouts);
  const state = isOpen ? presence : trn("{count} turn", "{count} turns", turns);
  const what = formation ? `${title} · ${variant_name}` : `${game_name} · ${title}`;
  const lines = [
    html("p", {}, ...who),
    html("p", { class: "hint" }, what),
    html("p", { class: "hint" }, termsText(entry), " · ", state),
  ];
  const words = html("div", { id: `about-${entry.id}` }, ...lines);
  const facts = { id: `go-${entry.id}`, "aria-describedby": words.id };
  const action =
    isOpen && !yours
      ? html("button", { ...facts, class: "button primary" }, tr("Accept"))
      : html("a", { ...facts, class: "button", href: url }, yours ? tr("Go to it") : tr("Watch"));
  if (action instanceof HTMLButtonElement) action.addEventListener("click", () => accept(entry));
  const picture = formation ? thumbnail(formation) : html("span", { class: "monogram" }, game_name[0]);
  return html("li", { class: "card BLUE" }, picture, words, action);
}

/** @param {Standing} bot */
function botRow(bot) {
  const label = tr("Challenge {name}", { name: bot.name });
  const button = html(
    "button",
    { id: `go-${bot.name}`, class: "button", "aria-label": label },
    trc("button", "Challenge"),
  );
  button.addEventListener("click", () => start({ ...byLink(), rated: false, invite: bot.name }));
  const picture = html("span", { class: "monogram", "aria-hidden": "true" }, [...bot.name][0]);
  return html("li", { class: "card" }, picture, html("p", {}, ...named(bot)), button);
}

/** What each list last showed. @type {Record<string, string>} */
const shown = {};

/** @template {{id: string}} Entry @param {string} id @param {Entry[]} entries @param {(entry: Entry) => Node} draw */
function list(id, entries, draw) {
  // The server's order changes with every move, and a row must not slip from under a finger.
  const before = [...byId(id).querySelectorAll(".button")].map((button) => button.id);
  const place = (/** @type {Entry} */ entry) => before.indexOf(`go-${entry.id}`) + 1 || before.length + 1;
  entries.sort((a, b) => place(a) - place(b));
  if (shown[id] === JSON.stringify(entries)) return;
  shown[id] = JSON.stringify(entries);
  const focused = document.activeElement?.id ?? "";
  byId(id).replaceChildren(...entries.map(draw));
  document.getElementById(focused)?.focus({ preventScroll: true });
}

/** The ids of the visitor's own challenges, as last listed. @type {string[]} */
let own = [];

/** @param {Lobby} lobby */
function show({ challenges, matches, bots }) {
  const taken = matches.find(({ id }) => own.includes(id));
  if (taken) location.assign(taken.url);
  own = challenges.filter(({ yours }) => yours).map(({ id }) => id);
  // A bot's rated challenge is for bots.
  const open = challenges.filter(({ rated, players }) => !(rated && players[0]?.bot));
  list("challenges", open, (entry) => row(entry, true));
  list("matches", matches, (entry) => row(entry, false));
  list(
    "bots",
    bots.map((bot) => ({ ...bot, id: bot.name })),
    botRow,
  );
  byId("empty").hidden = open.length > 0;
  byId("online").hidden = !bots.length;
  byId("live").hidden = !matches.length;
}

/** @param {[Catalogue, Player, Profile]} replies */
function mount([catalogue, { choices }, profile]) {
  say("you", profile.name ?? tr("Your name"));
  const formations = catalogue.formations.map(({ id, title, maker }) => ({
    id,
    name: maker ? tr("{formation}, by {maker}", { formation: title, maker }) : title,
  }));
  fillMenu("formation", formations, choices.formation);
  terms = mountTerms(byId("terms"), catalogue.clocks, choices.clock, { listing: false });
  terms.show(true, true);
  terms.menu.addEventListener("change", () => remember({ clock: terms.menu.value }));
  const invite = () => input("invitee").value.trim();
  const wordButton = () => say("post", invite() ? tr("Send the challenge") : tr("Post the challenge"));
  input("invitee").value = new URLSearchParams(location.search).get("invite") ?? "";
  input("invitee").addEventListener("input", wordButton);
  wordButton();
  startOnSubmit(byId("challenge"), async () => ({
    ...byLink(),
    ...(invite() ? { invite: invite() } : { public: true }),
  }));
  onClick("invite", () => start(byLink()));
  const computer = catalogue.ladder.find(({ id }) => id === choices.opponent) ?? catalogue.ladder[0];
  byId("computer").hidden = !computer;
  onClick("computer", () => start({ ...match(), opponent: computer.id }));
  byId("lobby").hidden = false;
  if (invite()) byId("post").focus();
}

load(() => Promise.all([fetchCatalogue(), fetchPlayer(), fetchProfile()]), mount);
load(
  () => request("lobby"),
  (lobby) => {
    show(lobby);
    watch("lobby", lobby.revision, show, { onAside: () => request("lobby").then(show, refusal) });
  },
);
