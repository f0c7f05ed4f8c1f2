import { pause, say } from "./elements.js";

/** @import {View} from "./types.js" */

export const HOME = new URL("..", import.meta.url);
const PATIENCE = 45_000;

/** A request that failed. The status is 0 if the server was not reached. */
export class Failure extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Get `path`, or post `body` to it. @param {string} path @param {object} [body] */
export async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(new URL(`api/${path}`, HOME), { ...post, signal: AbortSignal.timeout(PATIENCE) }).catch(
    () => {
      throw new Failure("The server cannot be reached.", 0);
    },
  );
  const data = await reply.json().catch(() => null);
  if (reply.ok && data) return data;
  throw new Failure(data?.error ?? `The server gave no usable answer (${reply.status}).`, reply.status);
}

/** Long-poll a game to its end, through any lost connection. @param {string} path @param {(view: View) => void} show */
export async function follow(path, show) {
  let query = "";
  let delay = 500;
  for (;;) {
    /** @type {View} */
    let view;
    try {
      view = await ask(path + query);
    } catch (error) {
      const { status, message } = /** @type {Failure} */ (error);
      if ([400, 404, 409].includes(status)) return say("connection", message);
      say("connection", `${status ? message : "The connection is lost."} Trying again…`);
      // Ask without waiting next, so that the warning goes as soon as the server is back.
      query = "";
      delay = Math.min(delay * 2, 5000);
      await pause(delay);
      continue;
    }
    if (query) delay = 500;
    say("connection", "");
    show(view);
    if (view.outcome) return;
    query = `?after=${view.revision}`;
  }
}
