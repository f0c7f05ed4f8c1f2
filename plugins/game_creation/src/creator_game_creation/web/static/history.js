/** Every phase of the game, latest first. A view brings the last few, and the rest are asked for once it is opened. */

import { byId, html } from "../../js/dom.js";
import { load, request } from "../../js/request.js";

/** @import {CreationMatch, LogEntry} from "api" */

/** As many as the server sends at once. */
const PAGE = 500;

let gameId = "";
/** The list holds the steps from `first` up to `next`. */
let first = 0;
let next = 0;

/** @param {LogEntry} entry */
export const told = ({ title, words }) => [html("b", {}, `${title}: `), `${words} `];
/** @param {LogEntry[]} entries */
const items = (entries) => entries.map((entry) => html("li", {}, ...told(entry)));

/** @param {CreationMatch} view */
export function extendHistory({ id, log, steps }) {
  gameId = id;
  if (steps - next > log.length) {
    first = next = steps - log.length;
    byId("log").replaceChildren();
  }
  byId("log").prepend(...items(log.slice(0, steps - next)));
  next = steps;
  byId("history").hidden = first === next;
  reachBack();
}

function reachBack() {
  if (first === 0 || !byId("history").hasAttribute("open")) return;
  const [from, until] = [Math.max(0, first - PAGE), first];
  load(
    () => request(`matches/${gameId}/turns?from=${from}`),
    ({ turns }) => {
      // Another reply has filled this gap.
      if (until !== first) return;
      byId("log").append(...items(/** @type {LogEntry[]} */ (turns).slice(0, until - from).reverse()));
      first = from;
      reachBack();
    },
  );
}

byId("history").addEventListener("toggle", reachBack);
