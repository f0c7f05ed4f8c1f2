/** The visitor's matches, and the button that opens a match record. */

import { fetchMyMatches, importRecord } from "./api.js";
/** @import {ListedMatch, Listing} from "./lobby-types.js" */
import { counted } from "./choices.js";
import { byId, html, say } from "./dom.js";
import { load, report, SITE } from "./request.js";
import { thumbnail } from "./shapes.js";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {ListedMatch} match */
function state({ finished, result, status, waiting, your_turn }) {
  if (finished || result) return result ?? status;
  if (waiting) return "Waiting for a friend";
  return your_turn ? "Your turn" : "Their turn";
}

/** Another game's match has no formation, and the game's own words. @param {ListedMatch} match */
function entry(match) {
  const { url, formation, opponent, variant_name, game_name, title, status, ply, updated, finished, your_turn } = match;
  const progress = formation ? [variant_name, counted(ply, "turn")] : finished ? [] : [status];
  const facts = html(
    "div",
    {},
    html("p", {}, html("strong", {}, formation?.name ?? game_name), ` · ${opponent ?? title}`),
    html("p", {}, state(match)),
    html("p", { class: "hint" }, [...progress, DATES.format(updated * 1000)].join(" · ")),
  );
  const link = html(
    "a",
    { class: your_turn ? "card yours" : "card", href: url },
    formation
      ? thumbnail(formation)
      : html("span", { class: "monogram", "aria-hidden": "true" }, game_name.slice(0, 2)),
    facts,
  );
  return html("li", {}, link);
}

/** @param {Listing} listing */
function list({ matches, damaged = [] }) {
  say("damaged", damaged.map(({ error }) => error).join(" "));
  const unfinished = matches.filter(({ finished }) => !finished);
  for (const [id, group] of Object.entries({ unfinished, finished: matches.filter(({ finished }) => finished) })) {
    byId(id).hidden = !group.length;
    byId(id).lastElementChild?.replaceChildren(...group.map(entry));
  }
  byId("no-matches").hidden = matches.length > 0;
  const only = unfinished.length === 1;
  say("resume", only ? "Continue my match" : unfinished.length ? `${unfinished.length} unfinished matches` : null);
  byId("resume").setAttribute("href", only ? unfinished[0].url : "#mine");
}

export function mountMyMatches() {
  const picker = /** @type {HTMLInputElement} */ (byId("record"));
  byId("open-record").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Otherwise the same file, once mended, could not be picked again.
    picker.value = "";
    if (file) importRecord(file).then(({ id }) => location.assign(`${SITE}/match/${id}`), report);
  });
  // This covers the Back button too, and a friend who moved while the tab was hidden.
  document.addEventListener("visibilitychange", () => document.hidden || load(fetchMyMatches, list));
  byId("mine").hidden = false;
  load(fetchMyMatches, list);
}
