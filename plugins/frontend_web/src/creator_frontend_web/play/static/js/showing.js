/** What a finished match offers to show: a picture, a replay, and a link to play its shape. */

import { fetchCatalogue } from "./api.js";
import { byId, copyFrom, dialog, input, onClick, say } from "./dom.js";
import { editorLink } from "./formation-sharing.js";
import { refusal, request, SITE } from "./request.js";
/** @import {CreatorMatch} from "api" */
import { tr } from "./words.js";

/** One that everybody has opens on the first page. Any other's link holds the drawing. @param {CreatorMatch} match */
async function linkTo({ formation }) {
  const { formations } = await fetchCatalogue();
  const isEverybodys = formations.some(
    ({ id, own, grid }) => id === formation.id && !own && `${grid}` === `${formation.grid}`,
  );
  const first = `${location.origin}${SITE}/?${new URLSearchParams({ formation: formation.id })}`;
  const own = isEverybodys ? first : editorLink(formation);
  // That of a large drawing is too long to be made over for others.
  return request("share", { url: own }).catch(() => ({ url: own, reachable: true }));
}

/** @param {CreatorMatch} match */
export async function show(match) {
  const files = `${SITE}/api/v1/matches/${match.id}`;
  byId("picture").setAttribute("src", `${files}/picture.png`);
  byId("save-picture").setAttribute("href", `${files}/picture.png`);
  byId("save-replay").setAttribute("href", `${files}/replay.gif`);
  if (!dialog("sharing").open) dialog("sharing").showModal();
  try {
    const { url, reachable } = await linkTo(match);
    input("shape-link").value = url;
    say("shape-note", reachable ? null : tr("The link works only on this computer."));
  } catch (error) {
    say("shape-note", refusal(error).message);
  }
}

onClick("copy-shape", () => copyFrom("shape-link") && say("copy-shape", tr("Copied")));
