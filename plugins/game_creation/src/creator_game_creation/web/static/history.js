/** Every phase of the game, latest first. A view brings only the last few. */

import { byId, html } from "../../../static/js/dom.js";

/** @import {Entry, View} from "./types.js" */

/** The list holds the steps from `first` up to `next`. */
let first = 0;
let next = 0;

/** @param {Entry} entry */
export const told = ({ title, words }) => [html("b", {}, `${title}: `), `${words} `];
/** @param {Entry[]} entries */
const items = (entries) => entries.map((entry) => html("li", {}, ...told(entry)));

/** @param {View} view */
export function extendHistory({ log, steps }) {
  if (steps - next > log.length) {
    first = next = steps - log.length;
    byId("log").replaceChildren();
  }
  byId("log").prepend(...items(log.slice(0, steps - next)));
  next = steps;
  byId("history").hidden = first === next;
}
