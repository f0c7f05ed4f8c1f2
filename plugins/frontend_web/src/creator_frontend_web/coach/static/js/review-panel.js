/** A review as it comes in: its summary, graph, totals and turns, and the ways from one mistake to the next. */

/** @import {Study} from "./study.js" */
/** @import {CreatorMatch, Review} from "api" */
import { followReview } from "./api.js";
import { drawChart, turnUnder } from "./chart.js";
import { byId, enable, onClick, say } from "./dom.js";
import { entry, markCurrent, onTurnPicked } from "./move-list.js";
import { refusal } from "./request.js";
import { teamTable } from "./team-table.js";

export class ReviewPanel {
  /** @type {Review | null} */
  #review = null;
  #drawnAt = NaN;
  /** How many reviews have been asked for. Only the last is shown. */
  #asked = 0;
  #match;
  #study;

  /** @param {CreatorMatch} match @param {Study} study */
  constructor(match, study) {
    this.#match = match;
    this.#study = study;
    onTurnPicked((turn) => this.#show(turn));
    byId("chart").addEventListener("click", (event) => this.#review && this.#show(turnUnder(this.#review, event)));
    onClick("previous-error", () => this.stepToError(-1));
    onClick("next-error", () => this.stepToError(1));
  }

  /** Shows this analyst's review, in place of any other. @param {string} analyst */
  async follow(analyst) {
    const asked = ++this.#asked;
    const isWanted = () => asked === this.#asked;
    this.#clear();
    try {
      await followReview(this.#match.id, analyst, (part) => {
        if (isWanted()) this.#take(part);
        return isWanted();
      });
    } catch (error) {
      if (isWanted()) this.#fail(refusal(error).message);
    }
  }

  #clear() {
    this.#review = null;
    for (const id of ["totals", "moves"]) byId(id).replaceChildren();
    for (const id of ["graph", "review-note", "retry-all"]) byId(id).hidden = true;
    byId("progress").hidden = false;
    byId("progress").removeAttribute("value");
    say("summary", "Reviewing…");
    this.draw();
  }

  /** @param {Review} review */
  #take(review) {
    const { turns, total, marks, retries, sides } = review;
    const listed = this.#review?.turns.length ?? 0;
    this.#review = review;
    this.#drawnAt = NaN;
    const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
    Object.assign(progress, { max: total, value: turns.length, hidden: turns.length === total });
    // A screen reader is spared each step of the progress.
    byId("summary").ariaBusy = String(!progress.hidden);
    say("summary", review.summary);
    say("review-note", review.note);
    say("retry-all", retries.length && progress.hidden ? `Retry your mistakes (${retries.length})` : null);
    const grades = Object.keys(marks);
    const headings = grades.map((grade) => `${marks[grade]} ${grade}`);
    const table = teamTable(this.#match, headings, (team) => grades.map((grade) => sides[team].grades[grade]));
    byId("totals").replaceChildren(table);
    const entries = turns.slice(listed).map(({ turn, grade }, place) => entry(listed + place + 1, turn, grade, marks));
    byId("moves").append(...entries);
    this.draw();
  }

  /** @param {string} reason */
  #fail(reason) {
    byId("progress").hidden = true;
    byId("summary").ariaBusy = null;
    say("summary", `The review has stopped. ${reason}`);
  }

  /** @param {number} direction */
  stepToError(direction) {
    const turn = this.#error(direction);
    if (turn) this.#show(turn);
  }

  draw() {
    const { at, played } = this.#study.shown;
    const judged = played && this.#review?.turns[at];
    say("remark", judged?.remark ?? null);
    byId("remark").className = `notice ${judged?.grade ?? ""}`;
    byId("retry-turn").hidden = !judged?.may_retry;
    byId("retry-turn").setAttribute("href", `retry#${at + 1}`);
    for (const [id, direction] of Object.entries({ "previous-error": -1, "next-error": 1 })) {
      const label = this.#review?.turns[(this.#error(direction) ?? 0) - 1]?.label;
      enable(id, Boolean(label));
      byId(id).children[1].textContent = label ?? "None";
    }
    if (!this.#review || at === this.#drawnAt) return;
    this.#drawnAt = at;
    drawChart(this.#review, at + 1);
    markCurrent(at + 1);
  }

  /** The next mistake that way. Past the last turn, the next is the first. @param {number} direction */
  #error(direction) {
    const { errors = [], total = 0 } = this.#review ?? {};
    const turn = this.#study.where.at + 1;
    if (direction < 0) return errors.findLast((error) => error < turn);
    return errors.find((error) => error > turn || turn > total);
  }

  /** As its mover saw it. @param {number} turn */
  #show(turn) {
    this.#study.go(turn - 1);
  }
}
