/** A table with a row for each side. */

import { html } from "./dom.js";
import { TEAMS } from "./types.js";
/** @import {CreatorMatch, Team} from "api" */
import { tr } from "./words.js";

/** @param {CreatorMatch} match @param {string[]} headings @param {(team: Team) => (string | number)[]} cells */
export function teamTable({ sides }, headings, cells) {
  const head = html("tr", {}, ...[tr("Side"), ...headings].map((text) => html("th", { scope: "col" }, text)));
  const rows = TEAMS.map((team) =>
    html(
      "tr",
      { class: team },
      html("th", { scope: "row" }, html("span", { class: "emblem" }), sides[team].label),
      ...cells(team).map((value) => html("td", {}, String(value))),
    ),
  );
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
}
