/** The list of turns and the buttons that step through it. */

import { byId, enable, html, onClick } from "./dom.js";
/** @import {Timeline} from "./timeline.js" */
/** @import {CreatorMatch, TurnJson} from "api" */
import { tr, trc } from "./words.js";

/** @type {Record<string, string>} */
const GRADES = { inaccuracy: tr("Inaccuracy"), mistake: tr("Mistake"), blunder: tr("Blunder") };

/** @param {number} ply @param {TurnJson} turn @param {string | null} grade @param {Record<string, string>} marks */
export function entry(ply, { team, roll, move, captured, description }, grade = null, marks = {}) {
  const text = move ? `${move.origin}${captured ? "×" : "–"}${move.destination}` : trc("move", "pass");
  return html(
    "button",
    { class: `ply ${team}`, "data-ply": ply, tabindex: -1, title: description },
    html("span", { class: "number" }, String(ply)),
    html("span", { class: "roll" }, String(roll)),
    text,
    grade && grade in marks
      ? html("span", { class: `grade ${grade}`, title: GRADES[grade] ?? grade }, marks[grade])
      : "",
  );
}

/** @param {number} ply @param {string} text */
const jump = (ply, text) => html("button", { class: "ply more", "data-ply": ply, tabindex: -1 }, text);

/** @param {HTMLElement} list */
function centreCurrent(list) {
  const current = list.querySelector("[aria-current]");
  const { offsetLeft = 0, offsetTop = 0, offsetWidth = 0 } = current instanceof HTMLElement ? current : {};
  list.scrollTo(offsetLeft + (offsetWidth - list.clientWidth) / 2, offsetTop - list.clientHeight / 2);
}

/** Says what the turns have room for, since Safari 15 has no container queries. */
function fitRecord() {
  const record = byId("record");
  const rems = record.offsetHeight / Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  record.classList.toggle("one-line", rems < 9);
  record.classList.toggle("no-field", rems < 5.5);
}

/** @param {number} ply */
export function markCurrent(ply) {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.querySelector(`[data-ply="${ply}"]`)?.setAttribute("aria-current", "step");
  centreCurrent(list);
}

/** @param {(ply: number) => void} go */
export function onTurnPicked(go) {
  byId("moves").addEventListener("click", ({ target }) => {
    const ply = target instanceof Element && target.closest("[data-ply]")?.getAttribute("data-ply");
    if (ply) go(Number(ply));
  });
}

/** @param {Timeline} timeline @returns {(match: CreatorMatch) => void} What draws it. */
export function mountMoveList(timeline) {
  const list = byId("moves");
  let drawn = "";
  new ResizeObserver(() => {
    fitRecord();
    centreCurrent(list);
  }).observe(byId("record"));
  onTurnPicked((ply) => timeline.go(ply));
  onClick("first", () => timeline.go(0));
  onClick("back", () => timeline.step(-1));
  onClick("forward", () => timeline.step(1));
  onClick("latest", () => timeline.go(Infinity));

  return ({ plies, sides }) => {
    const { shown, turns, range, past, branch } = timeline;
    const state = [shown.ply, plies, turns.size, branch, sides.BLUE.label, sides.RED.label].join();
    if (state === drawn) return;
    drawn = state;
    const entries = range.start ? [jump(range.start, tr("Earlier turns"))] : [];
    for (let index = range.start; index < range.end; index++) {
      const turn = turns.get(index);
      // The list's descriptions are the same for every reader, and so speak of colours.
      if (turn) entries.push(entry(index + 1, { ...turn, description: sides[turn.team].label }));
    }
    if (range.end < plies) entries.push(jump(range.end + 1, tr("Later turns")));
    list.replaceChildren(...(plies ? entries : [html("p", { class: "hint" }, tr("No turns yet."))]));
    markCurrent(shown.ply);
    for (const id of ["first", "back"]) enable(id, shown.ply > 0);
    for (const id of ["forward", "latest"]) enable(id, Boolean(past));
    byId("latest").classList.toggle("primary", Boolean(past));
  };
}
