/** The only module that talks to the server. */

/** @import {AgentMemory, Catalogue, Match, Outlooks} from "./types.js" */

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

/** @param {string} path @param {object} [body] */
async function request(path, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, reply;
  try {
    response = await fetch(`/api/v1/${path}`, options);
    reply = await response.json();
  } catch {
    throw new ApiError("The server cannot be reached.", "unreachable");
  }
  if (!response.ok) throw new ApiError(reply.error, reply.code, reply.match);
  return reply;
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
