/** The routes of /api/v1 that CREATOR's screens read. */

/** @import {AgentMemory, Catalogue, Choices, Drawing, Formation, Imported, Listing, Player, Preview, Puzzles, Tiles} from "./setup-types.js" */
/** @import {Analysis, Attempt, Chances, Hint, Match, PlayedTurn, Review, StudyBoard, Team, Tried, Where} from "./types.js" */
import { ApiError, refusal, request } from "./request.js";

/** For what waits its turn for a worker. */
const LONG_MS = 600_000;

/** @returns {Promise<Catalogue>} */
export const fetchCatalogue = () => request("catalogue");

/** @returns {Promise<Player>} */
export const fetchPlayer = () => request("player");

/** @param {Partial<Choices>} changes @returns {Promise<Player>} */
export const saveChoices = (changes) => request("player/choices", changes);

/** @param {Partial<Player["switches"]>} changes @returns {Promise<Player>} */
export const saveSwitches = (changes) => request("player/switches", changes);

/** @param {string} id @param {Tried} tried @returns {Promise<Attempt>} */
export const fetchAttempt = (id, tried) => request(`exercises/${encodeURIComponent(id)}`, tried);

/** @param {string} after  The id of a puzzle to pass over. @returns {Promise<Puzzles>} */
export const fetchPuzzles = (after = "") => request(`puzzles?${new URLSearchParams({ after })}`);

/** @param {Record<string, string>} changes  To the player's choices. @returns {Promise<Tiles>} */
export const fetchTiles = (changes) => request(`gallery?${new URLSearchParams(changes)}`);

/** @param {string} q @returns {Promise<{formations: string[]}>} */
export const searchFormations = (q) => request(`formations?${new URLSearchParams({ q })}`);

/** @param {object} drawing @returns {Promise<Preview>} */
export const fetchPreview = (drawing) => request("formations/preview", drawing);

/** @param {string} name @returns {Promise<boolean>} */
export const isNameTaken = async (name) => (await request(`formations/taken?${new URLSearchParams({ name })}`)).taken;

/** The server refuses to touch a formation that is no longer as the page has it. @param {Drawing} formation */
const asSeen = ({ name, grid }) => ({ was: { name, grid } });

/** @param {Partial<Drawing>} drawing  Without a grid, `old` keeps its own. @param {Formation} [old] @returns {Promise<Formation>} */
export const saveFormation = (drawing, old) =>
  request("formations", { ...drawing, ...(old && { replacing: old.id, ...asSeen(old) }) });

/** @param {Formation | string} what  A formation, or a pack's name. */
export const deleteFormations = (what) =>
  request("formations/delete", typeof what === "string" ? { pack: what } : { id: what.id, ...asSeen(what) });

/** @param {File | string} source  A file or a share link. @param {boolean} keep @returns {Promise<Imported>} */
export function importFormations(source, keep) {
  const path = `formations/import?keep=${keep}`;
  if (typeof source === "string") return request(path, { link: source });
  return sendFile(`${path}&${new URLSearchParams({ file: source.name })}`, source, keep ? "added" : "opened");
}

/** @param {string} agent @returns {Promise<AgentMemory>} */
export const fetchMemory = (agent) => request(`memories/${encodeURIComponent(agent)}`);

/** @param {string} agent @returns {Promise<AgentMemory>} */
export const resetMemory = (agent) => request(`memories/${encodeURIComponent(agent)}/reset`, {});

/** @param {number} page @returns {Promise<Listing>} */
export const fetchMyMatches = (page) => request(`matches?page=${page}`);

/** @param {string} id @param {boolean} listed */
export const setListed = (id, listed) => request(`matches/${id}/${listed ? "restore" : "remove"}`, {});

/** @param {object} choices @returns {Promise<Match>} */
export const createMatch = (choices) => request("matches", { ...choices, auto: true });

/** @param {File} file @returns {Promise<Match>} */
export const importRecord = (file) => sendFile("matches/import?auto=true", file, "opened");

/** Sends the file's own bytes, so that the server can name what is wrong. @param {string} path @param {File} file @param {string} done */
async function sendFile(path, file, done) {
  try {
    return await request(path, file, LONG_MS);
  } catch (error) {
    const { code, message } = refusal(error);
    const cause = code === "unreachable" ? "The file is too large, or the server cannot be reached." : message;
    throw new ApiError(`${file.name} was not ${done}. ${cause}`, "invalid");
  }
}

/** @param {string} id @returns {Promise<Match>} */
export const fetchMatch = (id) => request(`matches/${id}`);

/** Starts the match against the next opponent. @param {string} id @returns {Promise<Match>} */
export const climb = (id) => request(`matches/${id}/climb`, {});

/** @param {string} id @returns {Promise<{text: string}>} */
export const fetchUncounted = (id) => request(`matches/${id}/uncounted`);

/** @param {string} id @param {number} ply @returns {Promise<Match>} */
export const fetchPast = (id, ply) => request(`matches/${id}?at=${ply}`);

/** @param {string} id @param {number} from @returns {Promise<{turns: PlayedTurn[]}>} */
export const fetchTurns = (id, from) => request(`matches/${id}/turns?from=${from}`);

/** @param {string} id @returns {Promise<Hint & {revision: number}>} */
export const fetchHint = (id) => request(`matches/${id}/hint`, undefined, LONG_MS);

/** @param {string} id @returns {Promise<Chances>} */
export const fetchChances = (id) => request(`matches/${id}/chances`, undefined, LONG_MS);

/** @param {string} id @returns {Promise<{leader: Team | null, text: string}>} */
export const fetchDecided = (id) => request(`matches/${id}/decided`);

/** @param {Where} where */
const query = ({ at, line, roll }) =>
  new URLSearchParams({ at: String(at), line: line.join(), ...(roll && { roll: String(roll) }) });

/** @param {string} id @param {Where} where @returns {Promise<StudyBoard>} */
export const fetchStudy = (id, where) => request(`matches/${id}/study?${query(where)}`);

/** @param {string} id @param {Where} where @returns {Promise<Analysis>} */
export const fetchAnalysis = (id, where) => request(`matches/${id}/analysis?${query(where)}`, undefined, LONG_MS);

/** @param {string} id @param {string} turn @param {Tried} tried @returns {Promise<Attempt>} */
export const fetchRetry = (id, turn, tried) => request(`matches/${id}/retry/${turn}`, tried, LONG_MS);

/** Fetches a review part by part. @param {string} id @param {(soFar: Review) => void} [onPart] */
export async function followReview(id, onPart) {
  for (let turns = /** @type {Review["turns"]} */ ([]); ; ) {
    /** @type {Review} */
    const part = await request(`matches/${id}/review?from=${turns.length}`, undefined, LONG_MS);
    turns = [...turns, ...part.turns];
    const review = { ...part, turns };
    onPart?.(review);
    if (turns.length >= part.total) return review;
  }
}

/** @returns {Promise<import("./company-types.js").Profile>} */
export const fetchProfile = () => request("profile");
