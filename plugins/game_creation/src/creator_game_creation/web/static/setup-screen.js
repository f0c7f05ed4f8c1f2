import { byId, field, html, say } from "./elements.js";
import { ask, HOME } from "./server.js";

/** @param {string} id */
const number = (id) => Number(field(id).value);
/** @param {string} id */
const address = (id) => new URL(`games/${id}`, HOME).href;
/** @param {Error} error */
const complain = (error) => say("problem", error.message);

function showFields() {
  byId("levels-field").hidden = number("axes") === 2;
  for (const [seat, label] of byId("seats").querySelectorAll("label").entries())
    label.hidden = seat >= number("players");
}

async function start() {
  const size = ["columns", "rows", "levels"].slice(0, number("axes")).map(number);
  const seats = Array.from({ length: number("players") }, (_, seat) => field(`seat-${seat}`).value);
  location.assign(address((await ask("games", { size, seats, life: number("life") })).id));
}

async function listGames() {
  /** @type {{games: {id: string, title: string, status: string}[]}} */
  const { games } = await ask("games");
  byId("mine").hidden = games.length === 0;
  const rows = games.map(({ id, title, status }) =>
    html("li", {}, html("a", { href: address(id) }, title), " ", html("span", { class: "hint" }, status)),
  );
  byId("games").replaceChildren(...rows);
}

byId("setup").addEventListener("change", showFields);
byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  field("start").disabled = true;
  start().catch((error) => {
    field("start").disabled = false;
    complain(error);
  });
});
// Unlike loading, this also happens on coming back with the Back button.
addEventListener("pageshow", () => {
  field("start").disabled = false;
  showFields();
  listGames().catch(complain);
});
