/** The review's board: a turn of the match, or a line that the player tries. It touches no element and knows no rule. */

/** @import {Analysis, Candidate, MoveJson, Study as StudyBoard} from "api" */
/** @import {Square, Where} from "./types.js" */
import { fetchAnalysis, fetchStudy } from "./api.js";
import { refusal, serverIsBack } from "./request.js";
import { tr } from "./words.js";

export class Study {
  /** @type {Square | null} */
  selected = null;
  /** Of the position on show, once it has come. @type {Analysis | null} */
  analysis = null;
  problem = "";
  /** The listed move that has the mouse or the focus. @type {Candidate | null} */
  pointed = null;
  /** What is being fetched next. @type {Where | null} */
  #wanted = null;
  #seeks = 0;
  #seeking = false;
  #analysing = false;
  /** The board that was last analysed again to agree with the review. @type {StudyBoard | null} */
  #agreed = null;
  #id;
  #analyst;
  #onChange;

  /** @param {string} id  The match's. @param {string} analyst @param {StudyBoard} shown @param {() => void} onChange */
  constructor(id, analyst, shown, onChange) {
    this.#id = id;
    this.#analyst = analyst;
    this.shown = shown;
    this.#onChange = onChange;
    this.#analyse();
  }

  get busy() {
    return this.#seeking || this.#analysing;
  }

  /** Where it is, or is about to be. @returns {Where} */
  get where() {
    const { at, line, board } = this.shown;
    return this.#wanted ?? { at, line, roll: board.roll };
  }

  get ownPawns() {
    const { outcome, sides, to_move } = this.shown.board;
    return outcome ? [] : sides[to_move].pawns;
  }

  get reachable() {
    return (this.selected && this.shown.board.destinations[this.selected]) || [];
  }

  /** @param {number} at  How many of the match's turns to show played. */
  go(at) {
    this.#seek({ at: Math.max(0, at), line: [], roll: null });
  }

  /** Has another analyse the same board. @param {string} analyst */
  turnTo(analyst) {
    this.#analyst = analyst;
    this.analysis = this.#agreed = null;
    if (!this.#seeking) this.#analyse();
    this.complain("");
  }

  /** An analysis from before the review got here is made again, to start with its better move. @param {MoveJson | null} better */
  agreeWith(better) {
    const first = this.analysis?.candidates[0]?.move;
    if (!(better && first) || this.#seeking || this.#agreed === this.shown) return;
    if (first.origin === better.origin && first.destination === better.destination) return;
    this.#agreed = this.shown;
    this.analysis = null;
    this.#analyse();
  }

  back() {
    const { at, line } = this.where;
    if (line.length) this.#seek({ at, line: line.slice(0, -1), roll: Number.parseInt(line[line.length - 1], 10) });
    else this.go(at - 1);
  }

  /** @param {number} roll */
  setRoll(roll) {
    this.#seek({ ...this.where, roll });
  }

  /** Any move is sent, since the server says why one is illegal. @param {string} move  Such as "e2-e6" or "pass". */
  play(move) {
    const { at, line, roll } = this.where;
    if (this.#seeking) return;
    if (roll) this.#seek({ at, line: [...line, `${roll} ${move}`], roll: null });
    else this.complain(tr("Choose a roll first."));
  }

  /** @param {Square} origin @param {Square} destination */
  move(origin, destination) {
    this.play(`${origin}-${destination}`);
  }

  /** @param {Square} square */
  tap(square) {
    if (this.ownPawns.includes(square)) this.select(square === this.selected ? null : square);
    else if (this.selected) this.move(this.selected, square);
  }

  /** @param {Square | null} square */
  select(square) {
    this.selected = square;
    this.complain("");
  }

  /** @param {Candidate | null} candidate */
  pointAt(candidate) {
    this.pointed = candidate;
    this.#onChange();
  }

  /** @param {string} text */
  complain(text) {
    this.problem = text;
    this.#onChange();
  }

  /** One request at a time, so that a held key skips positions instead of queueing them. @param {Where} where */
  async #seek(where) {
    this.#wanted = where;
    this.#seeks++;
    if (this.#seeking) return;
    this.#seeking = true;
    this.complain("");
    try {
      for (let fetched = null; fetched !== this.#wanted; this.#onChange()) {
        fetched = this.#wanted;
        this.shown = await fetchStudy(this.#id, fetched);
        this.analysis = this.selected = null;
      }
    } catch (error) {
      const { code, message } = refusal(error);
      const wanted = this.#wanted;
      this.problem = code === "refused" ? tr("Not allowed: {reason}.", { reason: message }) : message;
      if (code === "unreachable") this.#onceBack(() => this.#seek(wanted));
    } finally {
      this.#wanted = null;
      this.#seeking = false;
      this.#analyse();
      this.#onChange();
    }
  }

  async #analyse() {
    if (this.#analysing || this.analysis) return;
    const { shown, where } = this;
    const analyst = this.#analyst;
    this.#analysing = true;
    const reply = await fetchAnalysis(this.#id, analyst, where).catch(refusal);
    this.#analysing = false;
    if (shown !== this.shown || analyst !== this.#analyst) return void (this.#seeking || this.#analyse());
    if (reply instanceof Error) {
      this.problem = reply.message;
      if (reply.code === "unreachable") this.#onceBack(() => this.turnTo(this.#analyst));
    } else this.analysis = reply;
    this.#onChange();
  }

  /** Unless the player has gone elsewhere by then. @param {() => void} again */
  async #onceBack(again) {
    const seeks = this.#seeks;
    await serverIsBack();
    if (seeks === this.#seeks) again();
  }
}
