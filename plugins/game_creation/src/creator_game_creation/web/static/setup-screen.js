import { byId, html, input } from "../../../static/js/dom.js";
import { load, report, request } from "../../../static/js/request.js";

/** @param {string} id */
const number = (id) => Number(input(id).value);

function showFields() {
  byId("levels-field").hidden = number("axes") === 2;
  for (const [seat, label] of byId("seats").querySelectorAll("label").entries())
    label.hidden = seat >= number("players");
}

async function start() {
  const size = ["columns", "rows", "levels"].slice(0, number("axes")).map(number);
  const seats = Array.from({ length: number("players") }, (_, seat) => input(`seat-${seat}`).value);
  const { id } = await request("matches", { game: "creation", auto: true, size, seats, life: number("life") });
  location.assign(new URL(`../games/${id}`, import.meta.url));
}

/** @param {{matches: {url: string, title: string, status: string}[]}} listing */
function listGames({ matches }) {
  byId("mine").hidden = matches.length === 0;
  const rows = matches.map(({ url, title, status }) =>
    html("li", {}, html("a", { href: url }, title), " ", html("span", { class: "hint" }, status)),
  );
  byId("games").replaceChildren(...rows);
}

byId("setup").addEventListener("change", showFields);
byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  input("start").disabled = true;
  start().catch((error) => {
    input("start").disabled = false;
    report(error);
  });
});
// Unlike loading, this also happens on coming back with the Back button.
addEventListener("pageshow", () => {
  input("start").disabled = false;
  showFields();
  load(() => request("matches?games=creation"), listGames);
});
