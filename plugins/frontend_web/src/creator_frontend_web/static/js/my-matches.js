/** The visitor's matches, and the button that opens a match record. */

/** @import {ListedMatch} from "./lobby-types.js" */
import { counted } from "./choices.js";
import { byId, html, say } from "./dom.js";
import { fetchMyMatches, importRecord, report } from "./lobby-api.js";
import { thumbnail } from "./shapes.js";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {ListedMatch} match */
function state({ finished, result, waiting, your_turn }) {
  if (finished) return result;
  if (waiting) return "Waiting for a friend";
  return your_turn ? "Your turn" : "Their turn";
}

/** @param {ListedMatch} match */
function entry(match) {
  const { id, formation, opponent, variant_name, ply, updated, your_turn } = match;
  const facts = html(
    "div",
    {},
    html("p", {}, html("strong", {}, formation.name), ` · ${opponent}`),
    html("p", {}, state(match)),
    html("p", { class: "hint" }, `${variant_name} · ${counted(ply, "turn")} · ${DATES.format(updated * 1000)}`),
  );
  const link = html(
    "a",
    { class: your_turn ? "card yours" : "card", href: `/match/${id}` },
    thumbnail(formation),
    facts,
  );
  return html("li", {}, link);
}

async function list() {
  const { matches } = await fetchMyMatches();
  const unfinished = matches.filter(({ finished }) => !finished);
  for (const [id, group] of Object.entries({ unfinished, finished: matches.filter(({ finished }) => finished) })) {
    byId(id).hidden = !group.length;
    byId(id).lastElementChild?.replaceChildren(...group.map(entry));
  }
  byId("no-matches").hidden = matches.length > 0;
  const only = unfinished.length === 1;
  say("resume", only ? "Continue my match" : unfinished.length ? `${unfinished.length} unfinished matches` : null);
  byId("resume").setAttribute("href", only ? `/match/${unfinished[0].id}` : "#mine");
}

export function mountMyMatches() {
  const picker = /** @type {HTMLInputElement} */ (byId("record"));
  byId("open-record").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Otherwise the same file, once mended, could not be picked again.
    picker.value = "";
    if (file) importRecord(file).then(({ id }) => location.assign(`/match/${id}`), report);
  });
  // This covers the Back button too, and a friend who moved while the tab was hidden.
  document.addEventListener("visibilitychange", () => document.hidden || list().catch(report));
  byId("mine").hidden = false;
  list().catch(report);
}
