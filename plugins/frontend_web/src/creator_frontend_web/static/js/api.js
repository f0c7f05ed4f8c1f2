/** The only module that talks to the server. */

/** @import {AgentMemory, Catalogue, Hint, Match, Outlooks, PlayedTurn, Review} from "./types.js" */

export class ApiError extends Error {
  /**
   * @param {string} message  A sentence for the player.
   * @param {string} code
   * @param {Match} [match]  The match as it stands, when the server sent it.
   */
  constructor(message, code, match) {
    super(message);
    this.code = code;
    this.match = match;
  }
}

const NO_CONTENT = 204;

/**
 * Gives the reply's JSON, or null if it has no content.
 * @param {string} path
 * @param {object} [body]  Makes it a POST. A file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
export async function request(path, body, signal) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  let response, reply;
  try {
    response = await fetch(`/api/v1/${path}`, { ...options, signal });
    reply = response.status === NO_CONTENT ? null : await response.json();
  } catch {
    throw new ApiError("The server cannot be reached.", "unreachable");
  }
  if (!response.ok) throw new ApiError(reply.error, reply.code, reply.match);
  return reply;
}

/** Passes on a fault of the page's own, which no message should hide. @param {unknown} error */
export function refusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** @returns {Promise<Catalogue>} */
export const fetchCatalogue = () => request("catalogue");

/** @param {string} variant @param {string} opponent @returns {Promise<Outlooks>} */
export const fetchOutlooks = (variant, opponent) => request(`outlooks?${new URLSearchParams({ variant, opponent })}`);

/** @param {string} agent @returns {Promise<AgentMemory>} */
export const fetchMemory = (agent) => request(`memories/${encodeURIComponent(agent)}`);

/** @param {string} agent @returns {Promise<AgentMemory>} */
export const resetMemory = (agent) => request(`memories/${encodeURIComponent(agent)}/reset`, {});

/** @param {object} choices @returns {Promise<Match>} */
export const createMatch = (choices) => request("matches", choices);

/** @param {string} id @returns {Promise<Match>} */
export const fetchMatch = (id) => request(`matches/${id}`);

/** @param {Match} match @param {string} action @param {object} details @returns {Promise<Match>} */
export const act = (match, action, details) =>
  request(`matches/${match.id}/${action}`, { ...details, revision: match.revision });

/** Waits for a later revision; null means none yet.
 * @param {string} id @param {number} revision @param {AbortSignal} signal @returns {Promise<Match | null>} */
export const fetchNews = (id, revision, signal) => request(`matches/${id}?after=${revision}`, undefined, signal);

/** @param {string} id @param {number} ply @returns {Promise<Match>} */
export const fetchPast = (id, ply) => request(`matches/${id}?at=${ply}`);

/** @param {string} id @param {number} from @returns {Promise<{turns: PlayedTurn[]}>} */
export const fetchTurns = (id, from) => request(`matches/${id}/turns?from=${from}`);

/** @param {string} id @returns {Promise<Hint & {revision: number}>} */
export const fetchHint = (id) => request(`matches/${id}/hint`);

/** @param {string} id @returns {Promise<{blue: number | null, text: string}>} */
export const fetchChances = (id) => request(`matches/${id}/chances`);

/** @param {string} id @returns {Promise<Review>} */
export const fetchReview = (id) => request(`matches/${id}/review`);
