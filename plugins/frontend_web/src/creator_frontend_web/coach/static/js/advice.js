/** What the analyst says during play: a hint, the chances, and that one side is far ahead. */

/** @import {Controller} from "./controller.js" */
/** @import {Help} from "./help.js" */
/** @import {Timeline} from "./timeline.js" */
/** @import {Analysts, Chances, CreatorMatch, Hint} from "api" */
import { mountAnalystMenu, tellOfStandIn } from "./analyst-menu.js";
import { fetchChances, fetchDecided, fetchHint } from "./api.js";
import { drawChances } from "./chances-bar.js";
import { byId, onClick, say } from "./dom.js";
import { fetchPlayerOnce, mountSwitch } from "./preferences.js";
import { load, refusal } from "./request.js";
import { tr } from "./words.js";

/** @param {CreatorMatch} match */
const isAdvised = ({ can_analyse, mode, outcome }) => can_analyse && mode === "computer" && !outcome;

export class Advice {
  /** @type {(Hint & {chances: string}) | null} */
  #hint = null;
  #seeking = false;
  /** @type {Chances | null} */
  #chances = null;
  /** Why there are none. */
  #failure = "";
  #chancesAsked = -1;
  /** Rises when the player chooses another analyst, so that the last one's answers are dropped. */
  #changes = 0;
  /** The latest offer of a quick finish. @type {{ply: number, text: string} | null} */
  #offer = null;
  #offerAsked = -1;
  /** The player's lasting choice, which waits while a win in this match would count. */
  #wantsBar = false;
  #barSwitch;
  #help;
  #controller;
  #timeline;
  #onChange;

  /** @param {Controller} controller @param {Timeline} timeline @param {Help} help @param {() => void} onChange */
  constructor(controller, timeline, help, onChange) {
    this.#controller = controller;
    this.#timeline = timeline;
    this.#onChange = onChange;
    this.#help = help;
    const switched = () => {
      this.#wantsBar = box.checked;
      onChange();
    };
    const box = mountSwitch("chances-bar", "chances_bar", (text) => controller.complain(text), switched);
    this.#barSwitch = box;
    box.addEventListener("click", (event) => {
      if (help.isFree) return;
      event.preventDefault();
      help.take(() => box.checked || box.click());
    });
    onClick("hint", () => this.askHint());
    onClick("finish", () => {
      timeline.wake();
      if (controller.unsettled) controller.complain(tr("A quick finish has to wait for your turn."));
      else help.take(() => controller.perform("finish"));
    });
    onClick("stop", () => this.stop());
    load(fetchPlayerOnce, ({ analyst }) => this.#offerAnalysts(analyst), refusal);
  }

  /** The hint for the position on show. */
  get hint() {
    const hint = this.#hint;
    return !this.#timeline.past && hint?.revision === this.#controller.match.revision ? hint : null;
  }

  /** Draws what it has, and asks for what a new turn calls for. */
  draw() {
    const { match } = this.#controller;
    const [hint, offer] = [this.hint, match.outcome || match.finishing ? null : this.#offer];
    const advised = isAdvised(match);
    this.#barSwitch.checked = this.#wantsBar && this.#help.isFree;
    const showsBar = advised && this.#barSwitch.checked;
    const wording = hint && `${hint.text} ${hint.chances}`;
    say("advice", this.#seeking ? tr("Looking for a hint…") : wording || (showsBar ? this.#failure : null));
    say("decided", offer?.ply === match.ply && !wording ? offer.text : null);
    byId("finish").hidden = !offer || Boolean(this.#timeline.past);
    byId("stop").hidden = match.next !== "finish";
    byId("chances-switch").hidden = byId("analyst-choice").hidden = !advised;
    drawChances(showsBar && !this.#timeline.past && !match.finishing ? this.#chances : null);
    if (this.#controller.unsettled) return;
    if (showsBar) this.#askChances();
    this.#askOffer();
  }

  stop() {
    if (this.#controller.match.next === "finish") this.#controller.perform("stop");
  }

  askHint() {
    const controller = this.#controller;
    const { match, mustRoll, unsettled } = controller;
    // Not asked of the server, where it would count as help although it came too late to be shown.
    if (unsettled) return controller.complain(tr("A hint has to wait for your turn."));
    if (mustRoll && match.mode === "computer") return controller.complain(tr("Roll the die first, for a hint."));
    this.#help.take(() => this.#seekHint());
  }

  async #seekHint() {
    const controller = this.#controller;
    const { match } = controller;
    if (this.#seeking) return;
    this.#seeking = true;
    this.#timeline.wake();
    controller.dismiss();
    const changes = this.#changes;
    try {
      const hint = await fetchHint(match.id);
      const { blue, caption } = await fetchChances(match.id);
      // Why there are none is for the review to say: with every hint, it would fill a phone's panel.
      if (changes === this.#changes) this.#hint = { ...hint, chances: blue === null ? "" : caption };
    } catch (error) {
      controller.complain(refusal(error).message);
    } finally {
      this.#seeking = false;
      this.#onChange();
    }
  }

  /** @param {Analysts} analysts */
  #offerAnalysts(analysts) {
    const controller = this.#controller;
    const forget = () => {
      this.#changes += 1;
      this.#hint = this.#chances = this.#offer = null;
      this.#chancesAsked = this.#offerAsked = -1;
      this.#failure = "";
      controller.dismiss();
    };
    mountAnalystMenu(analysts, forget, (text) => controller.complain(text));
    if (isAdvised(controller.match)) tellOfStandIn(analysts);
  }

  async #askChances() {
    const { id, ply } = this.#controller.match;
    // Two computers go fast, and once a turn is enough.
    const moment = this.#controller.drives ? ply : this.#controller.match.revision;
    if (moment === this.#chancesAsked) return;
    this.#chancesAsked = moment;
    const changes = this.#changes;
    const reply = await fetchChances(id).catch(refusal);
    if (moment !== this.#chancesAsked || changes !== this.#changes) return;
    this.#chances = reply instanceof Error ? null : reply;
    this.#failure = reply instanceof Error && reply.code === "agent_failed" ? reply.message : "";
    this.#onChange();
  }

  /** Nobody asked for this, so a failure is passed over. */
  async #askOffer() {
    const { id, ply, may_be_decided } = this.#controller.match;
    if (ply === this.#offerAsked || !(may_be_decided || this.#offer)) return;
    this.#offerAsked = ply;
    const reply = await fetchDecided(id).catch((error) => void refusal(error));
    if (ply !== this.#offerAsked) return;
    this.#offer = reply?.leader ? { ply, text: reply.text } : null;
    this.#onChange();
  }
}
