/** The list of tournaments, and the form that makes one. */

/** @import {Catalogue, Profile, TournamentSummary} from "api" */
import { byId, html, input, onClick } from "./dom.js";
import { read } from "./plain-form.js";
import { load, refusal, report, request, SITE } from "./request.js";
import { mountTerms, nameAndReturn } from "./terms.js";
import { stage, systemOf } from "./tournament-tables.js";
import { tr, trc, trn } from "./words.js";

const MOST_FORMATIONS = 20;
const page = Number(new URLSearchParams(location.search).get("page")) || 1;
const addressOf = (/** @type {string} */ id) => `${SITE}/tournaments?id=${id}`;

/** @param {TournamentSummary} tournament */
function row(tournament) {
  const { id, name, players, organiser } = tournament;
  const facts = [stage(tournament), systemOf(tournament), trn("{count} player", "{count} players", players), organiser];
  const words = html(
    "div",
    { id: `about-${id}` },
    html("p", { dir: "auto" }, name),
    html("p", { class: "hint" }, facts.filter(Boolean).join(" · ")),
  );
  const open = html("a", { class: "button", href: addressOf(id), "aria-describedby": words.id }, trc("button", "Open"));
  return html(
    "li",
    { class: "card" },
    html("span", { class: "monogram", "aria-hidden": "true" }, [...name][0]),
    words,
    open,
  );
}

/** A menu for each round's formation. Gives their choices. @param {Catalogue} catalogue @param {string} first */
function mountFormations({ formations }, first) {
  const place = byId("formations");
  const menus = () => [...place.querySelectorAll("select")];

  function add() {
    const before = menus().at(-1);
    const entries = formations.map(({ id, title, maker }) =>
      html("option", { value: id }, maker ? tr("{formation}, by {maker}", { formation: title, maker }) : title),
    );
    const menu = /** @type {HTMLSelectElement} */ (html("select", {}, ...entries));
    if (before) menu.selectedIndex = (before.selectedIndex + 1) % entries.length;
    else menu.value = first;
    if (before) menu.append(html("option", { value: "" }, tr("None of its own")));
    place.append(
      html(
        "label",
        {},
        before ? tr("Formation for round {round}", { round: menus().length + 1 }) : tr("Formation"),
        menu,
      ),
    );
    byId("add-formation").hidden = menus().length === MOST_FORMATIONS;
    return menu;
  }

  add();
  onClick("add-formation", () => add().focus());
  return () => ({ each_round: menus().flatMap(({ value }) => (value ? [{ formation: value }] : [])) });
}

/** @param {Catalogue} catalogue @param {Profile} profile @param {string} formation */
function mountForm(catalogue, profile, formation) {
  const games = [.../** @type {NodeListOf<HTMLFieldSetElement>} */ (document.querySelectorAll("[data-game]"))];
  const chosen = () => games.find(({ dataset }) => dataset.game === input("game").value) ?? games[0];
  const formations = mountFormations(catalogue, formation);
  /** @type {ReturnType<typeof mountTerms>} */
  let terms;
  let isPosting = false;

  function showGame() {
    for (const game of games) game.hidden = game.disabled = game !== chosen();
    const { clocks, ratings } = chosen().dataset;
    terms = mountTerms(byId("terms"), catalogue.clocks, "", { listing: false, rating: false });
    byId("rated-field").hidden = ratings === undefined;
    terms.show(clocks !== undefined, true);
  }

  function showRounds() {
    byId("rounds-field").hidden = input("rounds").disabled = input("system").value !== "swiss";
  }

  async function make() {
    const plain = chosen().querySelector("[data-settings]");
    const { clock = null } = terms.fields();
    const { id } = await request("tournaments", {
      ...(plain ? read(plain) : formations()),
      ...(input("rounds").disabled ? {} : { rounds: Number(input("rounds").value) }),
      name: input("name").value,
      system: input("system").value,
      game: chosen().dataset.game,
      computer: /** @type {HTMLSelectElement} */ (chosen().querySelector("[data-computer]")).value,
      clock,
      rated: !byId("rated-field").hidden && input("rated").checked,
    });
    // If this fails, the tournament's page has a button that says why.
    if (profile.owner && input("roster").checked)
      await request(`tournaments/${id}/join`, { roster: true }).catch(refusal);
    location.assign(addressOf(id));
  }

  byId("organise").addEventListener("submit", (event) => {
    event.preventDefault();
    if (isPosting) return;
    isPosting = true;
    make().catch((error) => {
      isPosting = false;
      report(error);
      showList();
    });
  });
  byId("roster-field").hidden = !profile.owner;
  byId("game").addEventListener("change", showGame);
  byId("system").addEventListener("change", showRounds);
  showGame();
  showRounds();
}

function showList() {
  load(
    () => request(`tournaments?page=${page}`),
    ({ tournaments, more }) => {
      byId("list").replaceChildren(...tournaments.map(row));
      byId("none").hidden = tournaments.length > 0;
      byId("more").hidden = !more;
      byId("more").setAttribute("href", `?page=${page + 1}`);
    },
  );
}

showList();
load(
  () => Promise.all([request("catalogue"), request("profile"), request("player")]),
  ([catalogue, profile, { choices }]) => {
    const mayOrganise = Boolean(profile.name || profile.owner);
    byId("organise").hidden = !mayOrganise;
    byId("nameless").hidden = mayOrganise;
    byId("name-first").setAttribute("href", nameAndReturn());
    if (mayOrganise) mountForm(catalogue, profile, choices.formation);
    byId("tournaments").hidden = false;
  },
);
