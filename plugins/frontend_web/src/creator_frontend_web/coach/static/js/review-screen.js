/** The review's screen: a match's turns judged, on a board where any move can be tried. The address names the turn. */

/** @import {Analysts, CreatorMatch, Study as StudyBoard} from "api" */
import { mountAnalystMenu, tellOfStandIn } from "./analyst-menu.js";
import { fetchMatch, fetchPlayer, fetchStudy } from "./api.js";
import { Board } from "./board.js";
import { Cursor } from "./board-cursor.js";
import { mountPointer } from "./board-pointer.js";
import { byId, enable, onClick, say, showInstead } from "./dom.js";
import { Preference } from "./preferences.js";
import { load, MATCH_ID, refusal } from "./request.js";
import { askBeforeReview } from "./review-consent.js";
import { ReviewPanel } from "./review-panel.js";
import { mountShortcuts } from "./shortcuts.js";
import { Study } from "./study.js";
import { drawingOf, mountStudyPanel, ROLLS } from "./study-panel.js";
import { ownTeams } from "./types.js";
import { trc } from "./words.js";

/** How many turns lead to the one in the address; without one, all. @param {CreatorMatch} match */
const wanted = ({ plies }) =>
  Math.min(Math.max(0, (Number.parseInt(location.hash.slice(1), 10) || Infinity) - 1), plies);

/** @param {{match: CreatorMatch, analysts: Analysts, opened: StudyBoard}} start */
function mount({ match, analysts, opened }) {
  const analyst = analysts.chosen ?? "";
  const study = new Study(match.id, analyst, opened, draw);
  const board = new Board(byId("board"));
  const flip = new Preference("flip", false);
  const [team] = ownTeams(match);
  const flipped = () => flip.on !== (team === "RED");
  const cursor = new Cursor(() => study, team, { shown: () => study.shown.board, flipped, moved: draw });
  const drawStudy = mountStudyPanel(study);
  const review = new ReviewPanel(match, study, draw);
  let named = "";

  function draw() {
    study.agreeWith(review.judged?.better?.move ?? null);
    const { at, line, board: frame } = study.shown;
    const focused = document.activeElement;
    const { winner, reason } = frame.outcome ?? {};
    board.draw(frame, {
      targets: [winner ?? frame.to_move],
      lit: winner && reason === "formation" ? frame.sides[winner].held : [],
      selected: study.selected,
      advised: null,
      ...drawingOf(study, review.judged?.explained ?? null),
      cursor: cursor.square,
      flipped: flipped(),
    });
    board.root.setAttribute("aria-busy", String(study.busy));
    drawStudy(review.judged?.comment);
    review.draw();
    for (const id of ["first", "back"]) enable(id, frame.ply > 0);
    enable("forward", at < match.plies && !line.length);
    enable("latest", at < match.plies || line.length > 0);
    if (focused?.closest("[hidden]")) byId("turn").focus();
    // Safari refuses a page that rewrites its address too often.
    if (study.busy || named === `#${at + 1}`) return;
    named = `#${at + 1}`;
    history.replaceState(null, "", named);
  }

  function turnOver() {
    flip.toggle();
    draw();
  }

  /** @param {string} other */
  function turnTo(other) {
    study.turnTo(other);
    review.follow(other);
  }

  /** @type {Record<string, [string, () => unknown]>} By key, a button and what it does. */
  const controls = {
    Home: ["first", () => study.go(0)],
    ArrowLeft: ["back", () => study.back()],
    ArrowRight: ["forward", () => study.where.line.length || study.go(Math.min(study.where.at + 1, match.plies))],
    End: ["latest", () => study.go(match.plies)],
    f: ["flip", turnOver],
  };
  for (const [id, action] of Object.values(controls)) onClick(id, action);
  mountShortcuts({
    ...Object.fromEntries(Object.entries(controls).map(([key, [, action]]) => [key, action])),
    ...Object.fromEntries(ROLLS.map((roll) => [roll, () => study.setRoll(roll)])),
    Escape() {
      if (study.selected) study.select(null);
      else if (document.activeElement === byId("board-frame")) byId("turn").focus();
      else if (study.shown.line.length) study.go(study.shown.at);
    },
    b: () => byId("board-frame").focus(),
    j: () => review.stepToError(-1),
    k: () => review.stepToError(1),
  });
  mountPointer(board, () => study);
  addEventListener("hashchange", () => study.go(wanted(match)));
  const heading = trc("heading", "Review");
  document.title = `${heading} · ${match.title} · CREATOR`;
  say("review-title", `${heading} · ${match.title} · ${match.variant.name}`);
  showInstead("study", null);
  draw();
  review.follow(analyst);
  mountAnalystMenu(analysts, turnTo, (text) => study.complain(text));
  tellOfStandIn(analysts);
}

async function fetchStart() {
  const [match, { analyst: analysts }] = await Promise.all([fetchMatch(MATCH_ID), fetchPlayer()]);
  await askBeforeReview(match);
  return { match, analysts, opened: await fetchStudy(match.id, { at: wanted(match), line: [], roll: null }) };
}

load(fetchStart, mount, (error) => showInstead("study", refusal(error).message));
