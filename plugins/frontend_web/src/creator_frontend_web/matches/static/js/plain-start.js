/** Starts a match of a game that brings no screen for that. */

import { byId } from "./dom.js";
import { start } from "./match.js";
import { read } from "./plain-form.js";
import { load, request } from "./request.js";
import { mountTerms } from "./terms.js";

const [hasClocks, rating] = ["clocks", "ratings"].map((name) => name in byId("terms").dataset);
/** @type {ReturnType<typeof mountTerms> | undefined} */
let terms;

byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  start({ ...read(byId("settings")), ...terms?.fields() });
});

if (hasClocks || rating)
  load(
    () => request("catalogue"),
    ({ clocks }) => {
      // Only the game knows which settings leave a seat open, so an invitation is listed from its own screen.
      terms = mountTerms(byId("terms"), hasClocks ? clocks : [], "", { listing: false, rating });
      terms.show(true, true);
    },
  );
