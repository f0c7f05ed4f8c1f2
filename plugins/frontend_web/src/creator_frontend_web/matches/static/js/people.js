/** Who sits in a match by link: whether they are there, and their ratings. */

/** @import {Match, Seated, Standing} from "api" */
import { html } from "./dom.js";
import { refusal, request, SITE } from "./request.js";
import { tr, trc, trNodes } from "./words.js";

/** @param {Standing} player */
export const ratingOf = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {{name: string, bot?: boolean}} player */
export function playerLink({ name, bot }) {
  const shown = html("bdi", {}, name);
  const label = bot ? trNodes("[bot] {name}", { name: shown }) : [shown];
  return html("a", { href: `${SITE}/players?${new URLSearchParams({ name })}` }, ...label);
}

/** Such as "Rated · 5 min + 5 s a move". @param {{rated: boolean, clock: {name: string} | null}} terms */
export const termsText = ({ rated, clock }) =>
  `${rated ? tr("Rated") : tr("Unrated")} · ${clock?.name ?? tr("no clock")}`;

export class People {
  /** @type {string[] | null} */
  #present = null;
  /** @type {Record<string, Seated>} */
  #players = {};
  /** @type {Match | null} */
  #match = null;
  #stage = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Match} match @param {string} stage  It changes when someone takes a seat, and at the end. */
  set(match, stage) {
    this.#match = match;
    if (stage !== this.#stage) this.hear(null);
    this.#stage = stage;
  }

  /** @param {string[] | null} present  Null if the server has not said, so that it must be asked. */
  async hear(present) {
    if (this.#match?.mode !== "link") return;
    if (present) this.#present = present;
    else {
      const before = this.#present;
      const reply = await request(`matches/${this.#match.id}/people`).catch(refusal);
      if (reply instanceof Error) return;
      this.#players = reply.players;
      if (this.#present === before) this.#present = reply.present;
    }
    this.#onChange();
  }

  /** What goes beside another player's name. @param {string} seat */
  presence(seat) {
    if (!this.#present) return [];
    return this.#present.includes(seat)
      ? [html("span", { class: "presence here" }, trc("presence", "here"))]
      : [html("span", { class: "presence away" }, trc("presence", "away"))];
  }

  /** In a rated match, with what it has done to the rating. @param {string} seat */
  rating(seat) {
    const player = this.#players[seat];
    if (!player || !this.#match?.rated) return [];
    const change = player.change === null ? "" : ` ${signed(player.change)}`;
    return [html("span", { class: "hint rating", title: tr("Rating") }, ratingOf(player) + change)];
  }
}
