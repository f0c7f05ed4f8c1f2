/** The requests of the setup screen, the editor and the rulebook. */

/** @import {AgentMemory, Catalogue, ListedMatch, Outlooks, Preview} from "./lobby-types.js" */
import { ApiError, request } from "./api.js";
import { say } from "./dom.js";

/** @returns {Promise<Catalogue>} */
export const fetchCatalogue = () => request("catalogue");

/** @param {string} variant @param {string} opponent @returns {Promise<Outlooks>} */
export const fetchOutlooks = (variant, opponent) => request(`outlooks?${new URLSearchParams({ variant, opponent })}`);

/** @param {string} agent @returns {Promise<AgentMemory>} */
export const fetchMemory = (agent) => request(`memories/${encodeURIComponent(agent)}`);

/** @param {string} agent @returns {Promise<AgentMemory>} */
export const resetMemory = (agent) => request(`memories/${encodeURIComponent(agent)}/reset`, {});

/** @param {object} choices @returns {Promise<{id: string}>} */
export const createMatch = (choices) => request("matches", choices);

/** @returns {Promise<{matches: ListedMatch[]}>} */
export const fetchMyMatches = () => request("matches");

/** @param {object} drawing @returns {Promise<Preview>} */
export const fetchPreview = (drawing) => request("formations/preview", drawing);

/** Sends the file's own bytes, so that the server can name what is wrong. @param {File} file @returns {Promise<{id: string}>} */
export async function importRecord(file) {
  const response = await fetch("/api/v1/matches/import", { method: "POST", body: file }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  const cause = reply?.error ?? "The file is too large, or the server cannot be reached.";
  throw new ApiError(`${file.name} was not opened. ${cause}`, reply?.code ?? "unreachable");
}

/** Shows a refusal. Anything else is a bug, and is thrown on. @param {unknown} error */
export function report(error) {
  if (!(error instanceof ApiError)) throw error;
  say("problem", error.message);
}
