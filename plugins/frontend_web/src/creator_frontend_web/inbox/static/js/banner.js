/** On any page, tells a player of a challenge, of its answer or of a pairing, and takes them to the last. */

/** @import {Inbox, InboxEntry} from "api" */
import { html } from "./dom.js";
import { watch } from "./live.js";
import { termsText } from "./people.js";
import { act, pagesPlayer, refusal, SITE } from "./request.js";

/** @typedef {{key: string, text: string, actions: () => HTMLElement[], later?: string}} Notice */

const PLACE = location.pathname.slice(SITE.length).replace(/\/$/, "");
const WAITING_ROOMS = ["", "/lobby", "/tournaments"];
const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000];
const STORED = "creator-inbox";

/** What this browser has done already, and until when that holds. @type {Record<string, number>} */
let marks = {};

/** @param {string} key */
function isMarked(key) {
  try {
    marks = { ...marks, ...JSON.parse(localStorage.getItem(STORED) ?? "{}") };
  } catch {
    // Without storage, they last as long as the page.
  }
  return marks[`${pagesPlayer()} ${key}`] > Date.now();
}

/** @param {string} key @param {number} milliseconds @returns {boolean} Whether other pages will know. */
function mark(key, milliseconds) {
  isMarked(key);
  const kept = Object.entries(marks).filter(([, until]) => until > Date.now());
  marks = { ...Object.fromEntries(kept), [`${pagesPlayer()} ${key}`]: Date.now() + milliseconds };
  try {
    localStorage.setItem(STORED, JSON.stringify(marks));
    return true;
  } catch {
    return false;
  }
}

/** @param {InboxEntry} entry */
const isHere = ({ url }) => location.pathname.replace(/\/$/, "") === url;

/** Isolated, so that a name in another script leaves the sentence in order. @param {InboxEntry} entry */
const opponent = ({ opponents }) => opponents.length > 0 && `\u2068${opponents.join(", ")}\u2069`;

/** @param {string} words @param {() => unknown} action */
function button(words, action, kind = "") {
  const element = html("button", { type: "button", class: kind }, words);
  element.addEventListener("click", action);
  return element;
}

/** @param {Inbox} inbox */
export function mountBanner(inbox) {
  const text = html("p", { role: "status" });
  const actions = html("div");
  const banner = html("aside", { id: "inbox-banner", "aria-label": "Inbox", hidden: "" }, text, actions);
  const styles = html("link", { rel: "stylesheet", href: new URL("../css/inbox.css", import.meta.url).href });
  /** @type {Notice | null} */
  let problem = null;
  let shown = "";
  let isAnswering = false;

  /** @param {InboxEntry} entry @param {"join" | "decline"} action */
  async function answer(entry, action) {
    if (isAnswering) return;
    isAnswering = true;
    try {
      await act(entry.id, action, { revision: entry.revision });
      inbox.challenges = inbox.challenges.filter(({ id }) => id !== entry.id);
      if (action === "join") return location.assign(entry.url);
    } catch (error) {
      problem = { key: `problem ${Date.now()}`, text: refusal(error).message, actions: () => [], later: "Close" };
    }
    isAnswering = false;
    draw();
  }

  /** @param {InboxEntry} entry @returns {Notice} */
  function challenge(entry) {
    const who = opponent(entry) || "A visitor";
    return {
      // By its sender, so that sending it anew does not bring it back.
      key: `challenge ${who}`,
      text: `${who} challenges you: ${entry.game_name} · ${entry.title} · ${termsText(entry)}`,
      actions: () => [
        button("Accept", () => answer(entry, "join"), "go"),
        button("Decline", () => answer(entry, "decline")),
      ],
    };
  }

  /** @returns {Notice[]} The most pressing first. */
  function notices() {
    const elsewhere = (/** @type {InboxEntry[]} */ entries) => entries.filter((entry) => !isHere(entry));
    const ready = elsewhere(inbox.matches).filter(({ unplayed }) => unplayed);
    return [
      ...(problem ? [problem] : []),
      ...ready.filter(({ tournament }) => tournament).map(begun),
      ...elsewhere(inbox.challenges).map(challenge),
      ...ready.filter(({ tournament }) => !tournament).map(begun),
      ...elsewhere(inbox.declined).map(declined),
    ];
  }

  function draw() {
    for (const { id } of inbox.matches.filter(isHere)) mark(`taken ${id}`, 100 * DAY_MS);
    for (const entry of inbox.declined.filter(isHere)) mark(declined(entry).key, DAY_MS);
    if (takeToPairing(inbox)) return;
    const notice = notices().find(({ key }) => !isMarked(key));
    banner.hidden = !notice;
    const identity = JSON.stringify([notice, inbox.challenges.map(({ id }) => id)]);
    if (!notice || identity === shown) return;
    shown = identity;
    if (!banner.isConnected) {
      document.head.append(styles);
      document.body.prepend(banner);
    }
    text.textContent = notice.text;
    const putOff = () => {
      mark(notice.key, 10 * MINUTE_MS);
      draw();
    };
    actions.replaceChildren(...notice.actions(), button(notice.later ?? "Later", putOff));
  }

  // The lobby is where to find again what was put off.
  if (PLACE === "/lobby") for (const entry of inbox.challenges) mark(challenge(entry).key, 0);
  new MutationObserver(draw).observe(document.body, { attributeFilter: ["class"] });
  document.addEventListener("visibilitychange", draw);
  draw();
  const hear = (/** @type {Inbox} */ news) => {
    inbox = news;
    draw();
  };
  watch("inbox", inbox.revision, hear, { inBackground: true });
}

/** @param {InboxEntry} entry @returns {Notice} */
function begun(entry) {
  const match = entry.tournament ? "Your tournament match" : "Your match";
  return {
    key: `begun ${entry.id}`,
    text: opponent(entry) ? `${match} against ${opponent(entry)} is ready.` : `${match} is ready.`,
    actions: () => [html("a", { class: "go", href: entry.url }, "Play it")],
  };
}

/** @param {InboxEntry} entry @returns {Notice} */
function declined(entry) {
  const text = `${opponent(entry) || "A former player"} declined your challenge.`;
  return { key: `declined ${entry.id}`, text, actions: () => [], later: "Close" };
}

/** Once for each, so that Back is no trap, and only from where nothing would be lost. @param {Inbox} inbox */
function takeToPairing({ matches }) {
  const isIdle = WAITING_ROOMS.includes(PLACE) || document.body.classList.contains("match-over");
  const pairing = matches.find(({ id, tournament, unplayed }) => tournament && unplayed && !isMarked(`taken ${id}`));
  if (!pairing || !isIdle || document.hidden || !mark(`taken ${pairing.id}`, 100 * DAY_MS)) return false;
  location.assign(pairing.url);
  return true;
}
