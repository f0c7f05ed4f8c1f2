/** The players, rules and side of a new match, and the button that starts it. */

/** @import {Catalogue, Choices} from "api" */
import { byId, html, say } from "./dom.js";
import { mountMemory } from "./memory.js";
import { computers, introduction, OpponentMenu, opponentNamed } from "./opponent-menu.js";
import { report } from "./request.js";
import { remember, saved } from "./saved-choices.js";
import { startMatch } from "./starting.js";
import { mountTerms } from "./terms.js";
import { tr } from "./words.js";

/** @param {string} id */
export const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** @param {string} menuId @param {{id: string, name: string}[]} items @param {string} chosenId */
export function fillMenu(menuId, items, chosenId) {
  menu(menuId).replaceChildren(...items.map(({ id, name }) => html("option", { value: id }, name)));
  menu(menuId).value = chosenId;
}

function fetchMatchScreen() {
  const ahead = /** @type {HTMLTemplateElement | null} */ (document.getElementById("ahead"));
  for (const link of ahead?.content.querySelectorAll("link") ?? []) {
    document.head.append(link);
    if (!link.relList.supports("prefetch")) fetch(link.href).catch(() => {}); // Safari.
  }
}

/** Has a form start a match and go to it. @param {HTMLElement} form @param {() => Promise<object | null>} settings */
export function startOnSubmit(form, settings) {
  // Once this page is drawn, which it would otherwise hold up.
  requestAnimationFrame(() => setTimeout(fetchMatchScreen));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    startMatch(async () => (await Promise.all([settings(), saved()]))[0]).catch(report);
  });
}

/**
 * @param {Catalogue} catalogue
 * @param {Choices} first
 * @param {() => Promise<object | null>} formationFields  Names the formation, as a new match's body does; or is null for the journey's step.
 * @param {() => void} changed  Called when a player or the rules change.
 */
export function mountChoices(catalogue, first, formationFields, changed) {
  const form = /** @type {HTMLFormElement} */ (byId("setup"));
  const side = /** @type {RadioNodeList} */ (form.elements.namedItem("team"));
  const opponents = new OpponentMenu(catalogue, first.opponent, () => {
    if (!opponents.chosen.agent) menu("player").value = "human";
    changePlayers();
  });
  const showMemory = mountMemory();
  const terms = mountTerms(byId("terms"), catalogue.clocks, first.clock);
  terms.menu.addEventListener("change", () => remember({ clock: terms.menu.value }));
  const players = () => ({ variant: menu("variant").value, opponent: opponents.id, player: menu("player").value });
  /** The computer that plays in the person's place, if one does. */
  const standIn = () => catalogue.ladder.find(({ id }) => id === menu("player").value);

  const playLabel = () => (standIn() ? tr("Watch") : tr("Play"));

  function changePlayers() {
    remember({ opponent: opponents.id, player: menu("player").value });
    showPlayers();
    changed();
  }

  function lineUp() {
    const [first, second] = [standIn(), opponents.chosen];
    return first ? tr("{first} against {second}", { first: first.name, second: second.name }) : introduction(second);
  }

  function showPlayers() {
    const computer = standIn();
    byId("who-plays").hidden = !opponents.chosen.agent;
    say("side-name", computer ? tr("{name}'s side", { name: computer.name }) : tr("Your side"));
    say("play", playLabel());
    byId("side").toggleAttribute("disabled", opponents.chosen.id === "human");
    showMemory(opponents.chosen);
    terms.show(!opponents.chosen.agent, opponents.chosen.id === "link");
  }

  fillMenu("variant", catalogue.rules, first.variant);
  menu("variant").addEventListener("change", () => {
    remember({ variant: menu("variant").value });
    changed();
  });
  side.value = first.side;
  byId("side").addEventListener("change", () => remember({ side: side.value }));
  menu("player").append(html("option", { value: "human" }, tr("You")), ...computers(catalogue));
  if (opponents.chosen.agent) menu("player").value = opponentNamed(catalogue, first.player).id;
  menu("player").addEventListener("change", changePlayers);
  showPlayers();
  // What is not as usual must not be hidden.
  if (first.variant !== catalogue.rules[0].id || standIn()) byId("more-choices").setAttribute("open", "");
  startOnSubmit(form, async () => {
    const formation = await formationFields();
    return formation && { ...players(), side: side.value, ...terms.fields(), ...formation };
  });
  return { players, lineUp, playLabel };
}
