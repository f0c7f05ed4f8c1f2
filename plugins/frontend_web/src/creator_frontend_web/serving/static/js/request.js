/** How every page, a plugin's too, talks to the server. */

/** @import {Reply} from "api" */
import { pause, say } from "./dom.js";
import * as unanswered from "./unanswered.js";
import { LANGUAGE, tr } from "./words.js";

/** The path under which the site is served; empty at the root. */
export const SITE = new URL("../../..", import.meta.url).pathname.slice(0, -1);
/** On a match's screens, its id. */
export const MATCH_ID = location.pathname.slice(SITE.length).split("/")[2] ?? "";

/** Whether the address names the page's language, which then becomes the choice of whoever signs in on it. */
const askedLanguage = new URLSearchParams(location.search).has("language");

/** An address of a page that names that language, or none. @param {string} language */
export function addressIn(language, from = location.href) {
  const address = new URL(from);
  if (language) address.searchParams.set("language", language);
  else if (address.searchParams.has("language")) address.searchParams.delete("language");
  return address;
}

const NO_CONTENT = 204;
const CONFLICT = 409;
const TOO_MANY = 429;
const OTHER_PLAYER = "other_player";
const PATIENCE_MS = 30_000;
/** An action is stored in milliseconds, so after this its request has probably been lost. */
const ACTION_PATIENCE_MS = 5000;
const ATTEMPTS = 3;
const RETRY_MS = 400;
const PROBE_MS = 1500;

export class ApiError extends Error {
  /**
   * @param {string} message  A sentence for the player.
   * @param {string} code
   * @param {number} status  0 if there was no reply.
   * @param {any} [match]  The match as it stands, when the server sent it.
   * @param {number} [line]  The line of a refused list that is at fault.
   */
  constructor(message, code, status = 0, match = undefined, line = undefined) {
    super(message);
    this.code = code;
    this.status = status;
    this.match = match;
    this.line = line;
  }
}

/** Whose page this is, as the server tags them. */
let player = "";
export const pagesPlayer = () => player;
/** Settles once the browser has the cookie of its latest change of player. @type {Promise<unknown>} */
let settled;

// Back may bring out a page that was another player's, and a reload is answered before the last page's last post.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const enclosure = arrival?.type === "navigate" ? document.getElementById("enclosed") : null;
/** Replies that came with the page, by path. Each serves once, and none after a post. */
const enclosed = new Map(Object.entries(JSON.parse(enclosure?.textContent ?? "{}")));

/**
 * Gives the reply's JSON, or null if it has no content. If the browser has become somebody else, the page loads again.
 * @template {string} Path
 * @template {object | undefined} [Body=undefined]
 * @param {Path} path  Under /api/v1/.
 * @param {Body} [body]  Makes it a POST. A file is sent as it is, and anything else as JSON.
 * @param {number} patience  Milliseconds.
 * @returns {Promise<Reply<Path, Body>>}
 */
export async function request(path, body, patience = PATIENCE_MS) {
  const awaited = settled;
  await awaited;
  try {
    const { reply, tag } = await send(path, body, patience);
    if (awaited === settled) player ||= tag;
    return reply;
  } catch (error) {
    if (refusal(error).code !== OTHER_PLAYER) throw error;
    // It may have crossed this page's own change, or met a cookie that an unanswered one ended.
    return awaited !== settled || (await settleChange()) ? request(path, body, patience) : reload();
  }
}

/** @param {string} path @param {object | undefined} body @param {number} patience */
async function send(path, body, patience) {
  if (body) enclosed.clear();
  const route = path.replace(/\?$/, "");
  const known = enclosed.get(route);
  if (enclosed.delete(route)) return { reply: known, tag: enclosure?.dataset.player ?? "" };
  const options = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const headers = {
    "Creator-Player": player,
    "Accept-Language": LANGUAGE,
    ...(body && { "Content-Type": "application/json" }),
  };
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), patience);
  let response, reply;
  try {
    response = await fetch(`${SITE}/api/v1/${path}`, { ...options, headers, signal: waiting.signal });
    reply = response.status === NO_CONTENT ? null : await response.json();
  } catch {
    throw new ApiError(tr("The server cannot be reached."), "unreachable");
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new ApiError(reply.error, reply.code, response.status, reply.match, reply.line);
  return { reply, tag: response.headers.get("Creator-Player") ?? "" };
}

/** Once, since a second reload would cancel the first. @returns {Promise<never>} */
function reload() {
  if (!document.body.style.visibility) location.reload();
  document.body.style.visibility = "hidden";
  return new Promise(() => {});
}

/**
 * Posts what makes the browser somebody else, and so ends its cookie. Until a reply brings the new one, the request's
 * key is kept, with which this or another page can have that reply again.
 * @param {string} path @param {object} body
 */
export async function changePlayer(path, body) {
  const changing = settled.then(async () => {
    if (!unanswered.is(path, body)) await settleChange();
    for (let attempt = 1; ; attempt++) {
      try {
        const patience = attempt * ACTION_PATIENCE_MS;
        const key = unanswered.keep(path, body, patience + 2 * RETRY_MS);
        const { reply, tag } = await sendChange(path, { ...body, key }, patience);
        player = tag;
        return reply;
      } catch (error) {
        if (isUnreachable(error) && attempt < ATTEMPTS) await pause(RETRY_MS);
        else {
          unanswered.stopWaiting();
          throw error;
        }
      }
    }
  });
  settled = changing.catch(refusal);
  const reply = await changing.catch((error) => (error.code === OTHER_PLAYER ? reload() : Promise.reject(error)));
  // The new cookie's first use is what makes the old one worthless.
  checkPlayer();
  if (askedLanguage && path === "profile/sign-in") {
    await request("profile/language", { language: LANGUAGE }, ACTION_PATIENCE_MS).catch(refusal);
    history.replaceState(history.state, "", addressIn(""));
  }
  return reply;
}

/** @param {string} path @param {object} body */
async function sendChange(path, body, patience = ATTEMPTS * ACTION_PATIENCE_MS) {
  try {
    const answer = await send(path, body, patience);
    unanswered.forget();
    return answer;
  } catch (error) {
    const { status } = refusal(error);
    if (status && status < TOO_MANY) unanswered.forget();
    throw error;
  }
}

/**
 * Ends the doubt about a change that got no reply. Once its maker has stopped waiting they may have left, believing
 * that it failed: so it is then undone, lest the next person be them.
 * @returns {Promise<string | undefined>} Its path, if it had been made.
 */
async function settleChange() {
  const change = unanswered.get();
  if (!change) return undefined;
  const lost = Date.now() < change.awaitedUntil ? "finish" : "abandon";
  return sendChange(change.path, { key: change.key, lost }).then(
    () => change.path,
    (error) => (unanswered.get() ? Promise.reject(error) : undefined),
  );
}

const checkPlayer = () => request("profile").catch(refusal);

/** The path of a change that was settled only as this page opened. */
export const lateChange = settleChange().catch(refusal);
settled = lateChange;

addEventListener("pagehide", unanswered.stopWaiting);
unanswered.onForgottenElsewhere(() => player && checkPlayer());
document.addEventListener("visibilitychange", () => document.hidden || (player && checkPlayer()));
// Back may restore a page as it was, to whoever sits here by then.
addEventListener("pagehide", ({ persisted }) => persisted && document.body.style.setProperty("visibility", "hidden"));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** @typedef {(action: string, body: object) => Promise<object | "refused" | "lost">} Shortcut */
/** By a match's path, what sends an action on its open socket. @type {Map<string, Shortcut>} */
export const shortcuts = new Map();

/**
 * Posts an action, again if there is no reply, and gives the match.
 * The body must name its moment, as a revision does: then the server takes only one of the copies.
 * @param {string} id @param {string} action @param {object} body @returns {Promise<any>}
 */
export async function act(id, action, body) {
  const waits = ["computer", "finish"].includes(action);
  const patience = waits ? 4 * PATIENCE_MS : ACTION_PATIENCE_MS;
  enclosed.clear();
  const answer = waits || action === "join" ? undefined : await shortcuts.get(`matches/${id}`)?.(action, body);
  if (typeof answer === "object") return answer;
  for (let attempt = answer === "lost" ? 2 : 1; ; attempt++) {
    try {
      return await request(`matches/${id}/${action}`, body, patience);
    } catch (error) {
      const { code, status, match } = refusal(error);
      // The copy whose reply was lost got there first.
      if (attempt > 1 && status === CONFLICT && match) return match;
      if (code !== "unreachable" || attempt === ATTEMPTS) throw error;
      await pause(RETRY_MS);
    }
  }
}

/** Passes on a fault of the page's own, which no message should hide. @param {unknown} error */
export function refusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** @type {Promise<void> | null} */
let probing = null;

/** Resolves once the server answers again. */
export function serverIsBack() {
  probing ??= (async () => {
    do await pause(PROBE_MS);
    while (await request("matches?games=", undefined, ACTION_PATIENCE_MS).then(() => false, isUnreachable));
    probing = null;
  })();
  return probing;
}

/** @param {unknown} error */
function isUnreachable(error) {
  return refusal(error).code === "unreachable";
}

document.getElementById("dismiss")?.addEventListener("click", () => say("problem", null));

/** Shows a refusal in #problem. One about the connection goes when that is back. @param {unknown} error */
export function report(error) {
  const { message } = refusal(error);
  say("problem", message);
  if (!isUnreachable(error)) return;
  serverIsBack().then(() => document.getElementById("problem")?.textContent === message && say("problem", null));
}

/**
 * Reads something that a page needs, and does so again once a lost server is back.
 * @template T @param {() => Promise<T>} read @param {(value: T) => unknown} use @param {(error: unknown) => void} complain
 */
export function load(read, use, complain = report) {
  read().then(use, (error) => {
    complain(error);
    if (isUnreachable(error)) serverIsBack().then(() => load(read, use, complain));
  });
}
