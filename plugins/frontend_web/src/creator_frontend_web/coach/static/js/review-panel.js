/** A review as it comes in: its summary, graph, totals and turns, and the ways from one mistake to the next. */

/** @import {Study} from "./study.js" */
/** @import {CreatorMatch, Review} from "api" */
import { followReview } from "./api.js";
import { drawChart, turnUnder } from "./chart.js";
import { byId, enable, onClick, say } from "./dom.js";
import { entry, markCurrent, onTurnPicked } from "./move-list.js";
import { load, refusal } from "./request.js";
import { teamTable } from "./team-table.js";
import { tr, trc } from "./words.js";

export class ReviewPanel {
  /** @type {Review | null} */
  #review = null;
  #drawnAt = NaN;
  /** How many reviews have been asked for. Only the last is shown. */
  #asked = 0;
  #analyst = "";
  /** The turn to which a step has last led. */
  #toured = 0;
  #match;
  #study;
  #onChange;

  /** @param {CreatorMatch} match @param {Study} study @param {() => void} onChange */
  constructor(match, study, onChange) {
    this.#onChange = onChange;
    this.#match = match;
    this.#study = study;
    onTurnPicked((turn) => this.#show(turn));
    byId("chart").addEventListener("click", (event) => this.#review && this.#show(turnUnder(this.#review, event)));
    onClick("previous-error", () => this.stepToError(-1));
    onClick("next-error", () => this.stepToError(1));
    onClick("review-again", () => {
      byId("report").focus();
      study.turnTo(this.#analyst);
      this.follow(this.#analyst);
    });
  }

  /** Shows this analyst's review, in place of any other. It goes on once a lost server is back. @param {string} analyst */
  follow(analyst) {
    const asked = ++this.#asked;
    const isWanted = () => asked === this.#asked;
    const take = (/** @type {Review} */ part) => {
      if (isWanted()) this.#take(part);
      return isWanted();
    };
    this.#analyst = analyst;
    this.#clear();
    load(
      async () => isWanted() && followReview(this.#match.id, analyst, take),
      () => {},
      (error) => isWanted() && this.#fail(refusal(error)),
    );
  }

  #clear() {
    this.#review = null;
    for (const id of ["totals", "moves"]) byId(id).replaceChildren();
    for (const id of ["graph", "review-note", "retry-all", "review-again"]) byId(id).hidden = true;
    byId("progress").hidden = false;
    byId("progress").removeAttribute("value");
    say("summary", tr("Reviewing…"));
    this.draw();
  }

  /** @param {Review} review */
  #take(review) {
    const { turns, total, marks, retries, sides } = review;
    const listed = byId("moves").childElementCount;
    this.#review = review;
    this.#drawnAt = NaN;
    const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
    Object.assign(progress, { max: total, value: turns.length, hidden: turns.length === total });
    // A screen reader is spared each step of the progress.
    byId("summary").ariaBusy = String(!progress.hidden);
    say("summary", review.summary);
    say("review-ending", review.ending);
    say("review-note", review.note);
    const retry = tr("Retry your mistakes ({number})", { number: retries.length });
    say("retry-all", retries.length && progress.hidden ? retry : null);
    const grades = Object.keys(marks);
    const headings = grades.map((grade) => `${marks[grade]} ${review.grade_names[grade]}`);
    const table = teamTable(this.#match, headings, (team) => grades.map((grade) => sides[team].grades[grade]));
    byId("totals").replaceChildren(table);
    const entries = turns.slice(listed).map(({ turn, grade }, place) => entry(listed + place + 1, turn, grade, marks));
    byId("moves").append(...entries);
    this.#onChange();
  }

  /** @param {{code: string, message: string}} refused */
  #fail({ code, message }) {
    const waits = code === "unreachable";
    byId("progress").hidden = !waits;
    byId("review-again").hidden = waits;
    byId("summary").ariaBusy = null;
    const parts = waits
      ? [message, tr("The review goes on when it is back.")]
      : [tr("The review has stopped."), message];
    say("summary", parts.join(" "));
  }

  /** The review of the turn on show, once it has come. */
  get judged() {
    const { at, played } = this.#study.shown;
    return played && this.#review?.turns[at];
  }

  /** @param {number} direction */
  stepToError(direction) {
    const turn = this.#error(direction);
    if (!turn) return;
    this.#toured = turn;
    this.#show(turn);
  }

  draw() {
    const [{ at }, judged] = [this.#study.shown, this.judged];
    const { grading, fault, better } = judged?.comment ?? {};
    say("remark", [grading, fault].filter(Boolean).join(" "));
    say("better", better ?? null);
    byId("remark").className = `notice ${judged?.grade ?? ""}`;
    byId("retry-turn").hidden = !judged?.may_retry;
    byId("retry-turn").setAttribute("href", `retry#${at + 1}`);
    for (const [id, direction] of Object.entries({ "previous-error": -1, "next-error": 1 })) {
      const label = this.#review?.turns[(this.#error(direction) ?? 0) - 1]?.label;
      enable(id, Boolean(label));
      byId(id).children[1].textContent = label ?? trc("mistake", "None");
    }
    if (!this.#review || at === this.#drawnAt) return;
    this.#drawnAt = at;
    drawChart(this.#review, at + 1, this.#study.shown.board.sides.BLUE.name);
    markCurrent(at + 1);
  }

  /** The next mistake that way. @param {number} direction */
  #error(direction) {
    const { at } = this.#study.where;
    const steps = (this.#toured === at + 1 && this.#review?.tour[at + 1]) || this.#review?.steps[at];
    return direction < 0 ? steps?.earlier : steps?.later;
  }

  /** As its mover saw it. @param {number} turn */
  #show(turn) {
    this.#study.go(turn - 1);
  }
}
