/** Asks before the first help, which stops a win from counting, and shows when it does not count. */

import { acceptHelp, fetchUncounted } from "./api.js";
import { say } from "./dom.js";
import { choose } from "./question.js";
import { load, refusal } from "./request.js";
import { ownTeams } from "./types.js";
/** @import {Controller} from "./controller.js" */
/** @import {Uncounted} from "api" */
import { tr } from "./words.js";

export class Help {
  /** @type {Uncounted | null} */
  #known = null;
  /** Whether the match was over when the server was last asked. @type {boolean | null} */
  #askedWhenOver = null;
  #isAsking = false;
  #controller;
  #onChange;

  /** @param {Controller} controller @param {() => void} onChange */
  constructor(controller, onChange) {
    this.#controller = controller;
    this.#onChange = onChange;
  }

  /** Whether help is known to cost nothing. */
  get isFree() {
    return !this.#isContest || Boolean(this.#controller.match.outcome) || this.#known?.warning === "";
  }

  /** Does something that is help, once the player has agreed to what that costs. @param {() => unknown} action */
  async take(action) {
    if (this.isFree) return void action();
    if (this.#isAsking) return;
    this.#isAsking = true;
    const { id } = this.#controller.match;
    try {
      // Afresh, since they may have agreed in another tab.
      const now = await fetchUncounted(id);
      this.#learn(now);
      const accept = async () => this.#learn(await acceptHelp(id));
      if (this.isFree || (await choose(tr("Take help?"), now.warning, [[tr("Take help"), accept]]))) action();
    } catch (error) {
      this.#controller.complain(refusal(error).message);
    } finally {
      this.#isAsking = false;
    }
  }

  draw() {
    const { id, outcome } = this.#controller.match;
    const isOver = Boolean(outcome);
    if (this.#isContest && this.#askedWhenOver !== isOver) {
      this.#askedWhenOver = isOver;
      this.#known = null;
      const use = (/** @type {Uncounted} */ reply) => this.#askedWhenOver === isOver && this.#learn(reply);
      load(() => fetchUncounted(id), use, refusal);
    }
    say("uncounted", this.#known?.text || null);
  }

  get #isContest() {
    const { match } = this.#controller;
    return match.mode === "computer" && ownTeams(match).length > 0;
  }

  /** @param {Uncounted} reply */
  #learn(reply) {
    // A match never counts again, so such a reply is a late one.
    if (reply.warning && this.isFree) return;
    this.#known = reply;
    this.#onChange();
  }
}
