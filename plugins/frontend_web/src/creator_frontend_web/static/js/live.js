/** Follows a match by long poll, and says when the server is out of reach. */

/** @import {Controller} from "./controller.js" */
import { fetchMatch, fetchNews, refusal } from "./api.js";
import { say } from "./dom.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;
/** The server answers a poll within 25 s, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;
const GONE = ["no_match", "needs_plugin"];
const CROWDED = ["busy", "too_many"];

/** @param {Controller} controller @param {(message: string) => void} onGone */
export function follow(controller, onGone) {
  const { id } = controller.match;
  let poll = new AbortController();
  let heard = 0;
  let failures = 0;
  let timer = 0;

  /** @param {AbortSignal} signal */
  async function ask(signal) {
    // After a failure, a plain request tells at once whether the server is back.
    if (failures || controller.problem?.code === "unreachable") return fetchMatch(id);
    const revision = Math.max(heard, controller.match.revision);
    return fetchNews(id, revision, AbortSignal.any([signal, AbortSignal.timeout(SILENCE_MS)]));
  }

  async function listen() {
    clearTimeout(timer);
    poll.abort();
    poll = new AbortController();
    const { signal } = poll;
    // A browser allows six connections to a host: hidden tabs keep theirs only for a friend's move.
    if (document.hidden && (controller.match.mode !== "link" || controller.match.outcome)) return;
    try {
      const match = await ask(signal);
      if (signal.aborted) return;
      failures = 0;
      say("connection", null);
      if (match) {
        heard = match.revision;
        controller.receive(match);
      }
      if (controller.problem?.code === "unreachable") controller.retry();
      timer = window.setTimeout(listen);
    } catch (error) {
      if (signal.aborted) return;
      const { code, message } = refusal(error);
      if (GONE.includes(code)) return onGone(message);
      say(
        "connection",
        CROWDED.includes(code) ? "The server is busy, so moves may show late." : "Connection lost. Reconnecting…",
      );
      timer = window.setTimeout(listen, Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
    }
  }

  function probe() {
    failures = 1;
    listen();
  }

  document.addEventListener("visibilitychange", listen);
  window.addEventListener("online", probe);
  window.addEventListener("offline", probe);
  listen();
}
