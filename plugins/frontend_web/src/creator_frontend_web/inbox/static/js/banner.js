/** On any page, tells a player of a challenge, of its answer or of a pairing, and takes them to the last. */

/** @import {Inbox, InboxEntry} from "api" */
import { html } from "./dom.js";
import { watch } from "./live.js";
import { termsText } from "./people.js";
import { act, pagesPlayer, refusal, SITE } from "./request.js";
import { listed, tr } from "./words.js";

/** @typedef {{key: string, text: string, actions: () => HTMLElement[], later?: string, match?: string}} Notice */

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

/** They have been to a match, or have put it off: so nothing takes them there again. @param {string} id */
const markTaken = (id) => mark(`taken ${id}`, 100 * DAY_MS);

/** Keeps a sentence in order around a name in another script. @param {string} name */
const isolated = (name) => `\u2068${name}\u2069`;

/** @param {InboxEntry} entry */
const isHere = ({ url }) => location.pathname.replace(/\/$/, "") === url;

/** @param {InboxEntry} entry */
const opponent = ({ opponents }) => (opponents.length ? isolated(listed(opponents)) : "");

/** @param {string} words @param {() => unknown} action */
function button(words, action, kind = "") {
  const element = html("button", { type: "button", class: kind }, words);
  // A double click's second half would land on the next notice.
  element.addEventListener("click", ({ detail: clicks }) => clicks < 2 && action());
  return element;
}

/** @param {Inbox} inbox */
export function mountBanner(inbox) {
  const banner = html("aside", { id: "inbox-banner", "aria-label": tr("Inbox"), "aria-live": "polite", hidden: "" });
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
      problem = { key: `problem ${Date.now()}`, text: refusal(error).message, actions: () => [], later: tr("Close") };
    }
    isAnswering = false;
    draw();
  }

  /** @param {InboxEntry} entry @returns {Notice} */
  function challenge(entry) {
    const [name, match] = [opponent(entry), `${entry.game_name} · ${entry.title} · ${termsText(entry)}`];
    return {
      // By its sender, so that sending it anew does not bring it back.
      key: `challenge ${entry.opponents}`,
      text: name
        ? tr("{name} challenges you: {match}", { name, match })
        : tr("A visitor challenges you: {match}", { match }),
      actions: () => [
        button(tr("Accept"), () => answer(entry, "join"), "go"),
        button(tr("Decline"), () => answer(entry, "decline")),
      ],
    };
  }

  /** The first challenge and the first match, so that neither kind waits behind the other. */
  function notices() {
    const elsewhere = (/** @type {InboxEntry[]} */ entries) => entries.filter((entry) => !isHere(entry));
    const ready = elsewhere(inbox.matches).filter(({ unplayed }) => unplayed);
    const toAnswer = [...(problem ? [problem] : []), ...elsewhere(inbox.challenges).map(challenge)];
    const toKnow = [
      ...ready.filter(({ tournament }) => tournament).map(begun),
      ...ready.filter(({ tournament }) => !tournament).map(begun),
      ...elsewhere(inbox.declined).map(declined),
    ];
    return [toAnswer, toKnow].flatMap((kind) => kind.find(({ key }) => !isMarked(key)) ?? []);
  }

  /** @param {Notice} notice */
  function row({ key, text, actions, later = tr("Later"), match }) {
    const putOff = button(later, () => {
      if (match) markTaken(match);
      mark(key, 10 * MINUTE_MS);
      draw();
    });
    return html("div", {}, html("p", {}, text), html("span", {}, ...actions(), putOff));
  }

  function draw() {
    for (const { id } of inbox.matches.filter(isHere)) markTaken(id);
    for (const entry of inbox.declined.filter(isHere)) mark(declined(entry).key, DAY_MS);
    if (takeToPairing(inbox)) return;
    const due = notices();
    banner.hidden = !due.length;
    const identity = JSON.stringify([due, inbox.challenges.map(({ id }) => id)]);
    if (!due.length || identity === shown) return;
    shown = identity;
    if (!banner.isConnected) {
      document.head.append(styles);
      document.body.prepend(banner);
    }
    banner.replaceChildren(...due.map(row));
  }

  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--banner", `${banner.offsetHeight}px`);
  }).observe(banner);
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
  const name = opponent(entry);
  const ready = name ? tr("Your match against {name} is ready.", { name }) : tr("Your match is ready.");
  return {
    key: `begun ${entry.id}`,
    match: entry.id,
    text: entry.tournament_name ? `${isolated(entry.tournament_name)}: ${ready}` : ready,
    actions: () => [html("a", { class: "go", href: entry.url }, tr("Play it"))],
  };
}

/** @param {InboxEntry} entry @returns {Notice} */
function declined(entry) {
  const name = opponent(entry);
  const text = name ? tr("{name} declined your challenge.", { name }) : tr("A former player declined your challenge.");
  return { key: `declined ${entry.id}`, text, actions: () => [], later: tr("Close") };
}

/** Once for each, so that Back is no trap, and only from where nothing would be lost. @param {Inbox} inbox */
function takeToPairing({ matches }) {
  const isIdle = WAITING_ROOMS.includes(PLACE) || document.body.classList.contains("match-over");
  const pairing = matches.find(({ id, tournament, unplayed }) => tournament && unplayed && !isMarked(`taken ${id}`));
  if (!pairing || !isIdle || document.hidden || !markTaken(pairing.id)) return false;
  location.assign(pairing.url);
  return true;
}
