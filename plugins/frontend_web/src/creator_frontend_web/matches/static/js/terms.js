/** The fields for a new match's clock, and for whether it is public and rated, in any game. */

/** @import {ClockChoice, Profile} from "api" */
import { html } from "./dom.js";
import { refusal, request, SITE } from "./request.js";
import { tr } from "./words.js";

/** @param {string} id @param {string} text */
function checkbox(id, text) {
  const box = /** @type {HTMLInputElement} */ (html("input", { id, type: "checkbox" }));
  return { box, label: html("label", { class: "tick" }, box, text) };
}

/** The address at which to choose a name, and then come back here. */
export const nameAndReturn = () =>
  `${SITE}/profile?${new URLSearchParams({ next: location.pathname + location.search })}`;

/**
 * @param {HTMLElement} place
 * @param {ClockChoice[]} clocks
 * @param {string} chosen  A clock's id, or nothing.
 * @param {{listing?: boolean, rating?: boolean}} offered  Which of the two boxes there are.
 */
export function mountTerms(place, clocks, chosen, { listing = true, rating = true } = {}) {
  const entries = [{ id: "", name: tr("No clock") }, ...clocks].map(({ id, name }) =>
    html("option", { value: id }, name),
  );
  const menu = /** @type {HTMLSelectElement} */ (html("select", { id: "clock" }, ...entries));
  menu.value = chosen;
  const [listed, rated] = [checkbox("public", tr("List it in the lobby")), checkbox("rated", tr("Rated"))];
  const nameless = html("a", { class: "hint", href: nameAndReturn(), hidden: "" }, tr("Choose a name to be rated"));
  const boxes = html("div", {}, ...(listing ? [listed.label] : []), ...(rating ? [rated.label, nameless] : []));
  place.replaceChildren(html("label", { class: "label", for: "clock" }, tr("Clock")), menu, boxes);
  place.classList.add("terms");
  let hasAsked = false;

  /** @param {Profile} profile */
  function offerRating({ name }) {
    rated.label.hidden = !name;
    nameless.hidden = Boolean(name);
  }

  return {
    menu,
    /** Someone alone with the computer sees none of this. @param {boolean} hasPeople @param {boolean} byLink */
    show(hasPeople, byLink) {
      place.hidden = !hasPeople;
      boxes.hidden = !byLink;
      if (!byLink || !rating || hasAsked) return;
      hasAsked = true;
      request("profile").then(offerRating, refusal);
    },
    /** What a new match's body needs. */
    fields() {
      if (place.hidden) return {};
      const clock = clocks.find(({ id }) => id === menu.value)?.clock ?? null;
      return boxes.hidden ? { clock } : { clock, public: listed.box.checked, rated: rated.box.checked };
    },
  };
}
