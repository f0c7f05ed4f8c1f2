/** @import {Listing} from "api" */
import { byId, html, input, onClick } from "../../js/dom.js";
import { seatLabel, start } from "../../js/match.js";
import { load, request } from "../../js/request.js";
import { mountTerms } from "../../js/terms.js";

/** Each seat's name and initials, by "axes/players". @type {Record<string, string[][]>} */
const NAMES = JSON.parse(byId("seats").dataset.names ?? "");
const GUIDED = { size: [5, 5], life: 5, seats: ["here", "tutor"] };

/** @param {string} id */
const number = (id) => Number(input(id).value);

const seats = () => Array.from({ length: number("players") }, (_, seat) => input(`seat-${seat}`).value);
/** @type {ReturnType<typeof mountTerms> | undefined} */
let terms;

function showFields() {
  const people = seats().filter((kind) => kind === "here" || kind === "link");
  terms?.show(people.length > 1, people.includes("link"));
  byId("levels-field").hidden = number("axes") === 2;
  const names = NAMES[`${number("axes")}/${number("players")}`];
  for (const [seat, label] of byId("seats").querySelectorAll("label").entries()) {
    const [name = "", initials = ""] = names[seat] ?? [];
    label.hidden = !name;
    label.children[0].replaceChildren(
      html("span", { class: "initials", "aria-hidden": "true" }, initials),
      ` ${seatLabel(name)}`,
    );
  }
}

/** @param {Listing} listing */
function listGames({ matches, more }) {
  const latest = matches.find(({ finished, out }) => !finished && !out);
  byId("continue").hidden = !latest;
  if (latest) byId("continue").setAttribute("href", latest.url);
  byId("all-games").hidden = !more;
  byId("mine").hidden = matches.length === 0;
  const rows = matches.map(({ url, title, status }) =>
    html("li", {}, html("a", { href: url }, title), " ", html("span", { class: "hint" }, status)),
  );
  byId("games").replaceChildren(...rows);
}

byId("setup").addEventListener("change", showFields);
byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  const size = ["columns", "rows", "levels"].slice(0, number("axes")).map(number);
  start({ size, seats: seats(), life: number("life"), ...terms?.fields() });
});
load(
  () => request("catalogue"),
  ({ clocks }) => {
    terms = mountTerms(byId("terms"), clocks, "", { rating: false });
    showFields();
  },
);
onClick("learn", () => start(GUIDED));
// By now the browser has filled the form in again, after Back.
addEventListener("pageshow", () => {
  showFields();
  load(() => request("matches?games=creation&page=1"), listGames);
});
