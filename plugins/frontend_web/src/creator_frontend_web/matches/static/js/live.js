/** Follows a match of any game, or a list, and says in #connection when the server is out of reach. */

import { say } from "./dom.js";
import { refusal, request, SITE, shortcuts } from "./request.js";
import { LANGUAGE, tr } from "./words.js";

/** Without a WebSocket. These polls do not wait, since a browser has only six connections for all its tabs. */
const POLL_MS = 400;
const HIDDEN_POLL_MS = 3000;
const POLLS_A_ROLL_CALL = 8;
const POLL_PATIENCE_MS = 8000;
const LONGEST_RETRY_MS = 5000;
const FIRST_REOPEN_MS = 1000;
const LONGEST_REOPEN_MS = 300_000;
/** The server is never silent for 7 s, so a longer silence is a dead connection. */
const SILENCE_MS = 9500;
const ANSWER_PATIENCE_MS = 5000;
const LARGEST_MESSAGE = 1024;
const LOST = tr("Connection lost. Reconnecting…");
const GONE = ["closed", "no_match", "no_tournament", "needs_plugin", "damaged", "page_failed"];
const CROWDED = ["busy", "too_many"];

/**
 * Follows a match.
 * @param {{id: string, revision: number}} opened
 * @param {(match: any) => void} onMatch  Gets each new revision; perhaps twice, and perhaps not every one.
 * @param {(message: string) => void} onGone
 * @param {(present: string[] | null) => unknown} onPresent  Gets the seats whose players are there; or null, when it is time to ask.
 */
export function follow({ id, revision }, onMatch, onGone, onPresent = () => {}) {
  watch(`matches/${id}`, revision, onMatch, { onGone, onAside: (aside) => onPresent(aside?.present ?? null) });
}

/**
 * Follows whatever has a revision.
 * @param {string} address  Its route under /api/v1/, with any query.
 * @param {number} revision
 * @param {(news: any) => void} onNews
 * @param {object} more
 * @param {(message: string) => void} [more.onGone]
 * @param {(aside: any) => unknown} [more.onAside]  Gets what changes with no revision; or null, when it is time to ask.
 * @param {boolean} [more.inBackground]  Whether it is beside the page's own business: it then polls seldom, and says nothing.
 */
export function watch(address, revision, onNews, { onGone = () => {}, onAside = () => {}, inBackground = false } = {}) {
  const tell = (/** @type {string | null} */ text) => inBackground || say("connection", text);
  const [path, query = ""] = address.split("?");
  /** @type {WebSocket | null} */
  let socket = null;
  let pushed = false;
  let reopenAfter = FIRST_REOPEN_MS;
  let reopenAt = 0;
  let failures = 0;
  let timer = 0;
  let polling = false;
  let polls = 0;
  let tickets = 0;
  /** By ticket, the actions that were sent on the socket. @type {Map<number, (answer: any) => void>} */
  const awaited = new Map();

  /** @param {{revision?: number} | null} news */
  function hear(news) {
    failures = 0;
    tell(null);
    if (news?.revision !== undefined) {
      revision = Math.max(revision, news.revision);
      onNews(news);
    } else if (news && Object.keys(news).length) onAside(news);
  }

  /** @param {() => unknown} next @param {number} milliseconds */
  function later(next, milliseconds) {
    clearTimeout(timer);
    timer = window.setTimeout(next, milliseconds);
  }

  function open() {
    socket = new WebSocket(
      `${location.origin.replace(/^http/, "ws")}${SITE}/api/v1/${path}/live?language=${LANGUAGE}${query && `&${query}`}`,
    );
    socket.onclose = fallBack;
    socket.onmessage = ({ data }) => {
      pushed = true;
      reopenAfter = FIRST_REOPEN_MS;
      later(giveUp, SILENCE_MS);
      const { answers, ...news } = JSON.parse(data);
      awaited.get(answers)?.(news.revision === undefined ? "refused" : news);
      awaited.delete(answers);
      hear(news);
      shortcuts.set(path, post);
    };
  }

  /** @type {import("./request.js").Shortcut} */
  function post(action, body) {
    const ticket = ++tickets;
    const message = JSON.stringify({ post: action, body, ticket });
    if (new Blob([message]).size > LARGEST_MESSAGE) return Promise.resolve("refused");
    socket?.send(message);
    return new Promise((resolve) => {
      awaited.set(ticket, resolve);
      setTimeout(() => awaited.has(ticket) && fallBack(), ANSWER_PATIENCE_MS);
    });
  }

  function giveUp() {
    tell(LOST);
    fallBack();
  }

  function fallBack() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
      reopenAt = performance.now() + reopenAfter * (1 + Math.random());
      reopenAfter = Math.min(reopenAfter * 4, LONGEST_REOPEN_MS);
    }
    socket = null;
    pushed = false;
    shortcuts.delete(path);
    for (const resolve of awaited.values()) resolve("lost");
    awaited.clear();
    poll();
  }

  async function poll() {
    if (pushed || polling) return;
    polling = true;
    let delay = document.hidden || inBackground ? HIDDEN_POLL_MS : POLL_MS;
    try {
      // After an outage the clocks have been credited, which is no new revision.
      const waiting = failures ? "" : `after=${revision}&wait=0`;
      const asked = [query, waiting].filter(Boolean).join("&");
      const news = await request(asked ? `${path}?${asked}` : path, undefined, POLL_PATIENCE_MS);
      hear(/** @type {{revision: number} | null} */ (news));
      if (++polls % POLLS_A_ROLL_CALL === 0) onAside(null);
      if (!socket && performance.now() >= reopenAt) open();
    } catch (error) {
      const { code, message } = refusal(error);
      if (GONE.includes(code)) return onGone(message);
      const crowded = CROWDED.includes(code);
      if (!pushed) tell(crowded ? tr("The server is busy, so moves may show late.") : LOST);
      delay = Math.min(POLL_MS * 2 ** failures++, LONGEST_RETRY_MS);
    } finally {
      polling = false;
    }
    if (!pushed) later(poll, delay);
  }

  document.addEventListener("visibilitychange", poll);
  window.addEventListener("online", fallBack);
  window.addEventListener("offline", fallBack);
  open();
  later(poll, POLL_MS);
}
