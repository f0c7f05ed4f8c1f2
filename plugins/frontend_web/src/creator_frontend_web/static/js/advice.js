/** What the analyst says: a hint and the chances for the present, and a review of the turns so far. */

/** @import {Controller} from "./controller.js" */
/** @import {Timeline} from "./timeline.js" */
/** @import {Hint, Move, Review} from "./types.js" */
import { fetchChances, fetchHint, fetchReview } from "./api.js";
import { refusal } from "./request.js";
import { showReview } from "./review-dialog.js";

/** @param {Hint} hint */
const wording = ({ move, reason }) => `${move.origin}–${move.destination}. ${reason}`;

export class Advice {
  /** @type {(Hint & {revision: number, chances: string}) | null} */
  #hint = null;
  /** @type {{branch: number, review: Review} | null} */
  #reviewed = null;
  /** What the analyst is working on, or "". */
  #work = "";
  #controller;
  #timeline;
  #onChange;

  /** @param {Controller} controller @param {Timeline} timeline @param {() => void} onChange */
  constructor(controller, timeline, onChange) {
    this.#controller = controller;
    this.#timeline = timeline;
    this.#onChange = onChange;
  }

  get review() {
    return this.#reviewed?.branch === this.#timeline.branch ? this.#reviewed.review : null;
  }

  /** What to say and draw about the position on show. @returns {{text: string, move: Move | null}} */
  get remark() {
    if (this.#work) return { text: this.#work, move: null };
    const hint = this.#hint;
    if (!this.#timeline.past && hint?.revision === this.#controller.match.revision) {
      return { text: `Hint: ${wording(hint)} ${hint.chances}`, move: hint.move };
    }
    const turn = this.review?.turns[this.#timeline.shown.ply - 1];
    if (!turn?.better || !turn.grade) return { text: "", move: null };
    const grade = turn.grade[0].toUpperCase() + turn.grade.slice(1);
    return { text: `${grade}. Better was ${wording(turn.better)}`, move: turn.better.move };
  }

  askHint() {
    const { match, mustRoll, unsettled } = this.#controller;
    const { id } = match;
    // Not asked of the server, where it would count as help although it came too late to be shown.
    if (unsettled) return this.#controller.complain("A hint has to wait for your turn.");
    if (mustRoll && match.mode === "computer") return this.#controller.complain("Roll the die first, for a hint.");
    this.#timeline.wake();
    this.#ask("Looking for a good move…", async () => {
      const hint = await fetchHint(id);
      const { blue, text } = await fetchChances(id);
      // Why there are none is for the review to say: with every hint, it would fill a phone's panel.
      this.#hint = { ...hint, chances: blue === null ? "" : text };
    });
  }

  askReview() {
    const { match } = this.#controller;
    const { branch } = this.#timeline;
    this.#ask("Reviewing the match…", async () => {
      const review = this.review?.turns.length === match.plies ? this.review : await fetchReview(match.id);
      this.#reviewed = { branch, review };
      showReview(review, match, (ply) => this.#timeline.go(ply));
    });
  }

  /** @param {string} work @param {() => Promise<void>} question */
  async #ask(work, question) {
    if (this.#work) return;
    this.#work = work;
    this.#controller.dismiss();
    try {
      await question();
    } catch (error) {
      this.#controller.complain(refusal(error).message);
    } finally {
      this.#work = "";
      this.#onChange();
    }
  }
}
