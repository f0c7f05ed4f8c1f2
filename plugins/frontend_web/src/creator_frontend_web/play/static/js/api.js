/** The routes of /api/v1 that CREATOR's screens read. */

/** @import {Choices, CreatorMatch, GalleryEntry, Match, Player, Review, Try, TurnJson} from "api" */
/** @import {Drawing, Where} from "./types.js" */
import { ApiError, refusal, request } from "./request.js";
import { tr } from "./words.js";

/** For what waits its turn for a worker. */
const LONG_MS = 600_000;

/** These screens meet no other game's match. @param {Promise<Match>} reply */
const ours = (reply) => /** @type {Promise<CreatorMatch>} */ (reply);

export const fetchCatalogue = () => request("catalogue");

export const fetchPlayer = () => request("player");

/** @param {Partial<Choices>} changes */
export const saveChoices = (changes) => request("player/choices", changes);

/** @param {Partial<Player["switches"]>} changes */
export const saveSwitches = (changes) => request("player/switches", changes);

/** @param {string} id */
export const saveAnalyst = (id) => request("player/analyst", { id });

/** The player's own date, as `2027-01-31`. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Calls back after each of the player's midnights. A timer set for one would sleep with the device. @param {() => void} changed */
export function onNewDay(changed) {
  let known = today();
  function check() {
    if (known === today()) return;
    known = today();
    changed();
  }
  setInterval(check, 10_000);
  document.addEventListener("visibilitychange", check);
}

/** @param {string} id @param {Try} tried */
export const fetchAttempt = (id, tried) => request(`exercises/${encodeURIComponent(id)}`, { ...tried, today: today() });

/** @param {string} after  The id of a puzzle to pass over. */
export const fetchPuzzles = (after = "") => request(`puzzles?${new URLSearchParams({ after, today: today() })}`);

/** @param {Record<string, string>} changes  To the player's choices. */
export const fetchTiles = (changes) => request(`gallery?${new URLSearchParams(changes)}`);

/** @param {string} q */
export const searchFormations = (q) => request(`formations?${new URLSearchParams({ q })}`);

/** @param {object} drawing */
export const fetchPreview = (drawing) => request("formations/preview", drawing);

/** @param {string} name */
export const isNameTaken = async (name) => (await request(`formations/taken?${new URLSearchParams({ name })}`)).taken;

/** The server refuses to touch a formation that is no longer as the page has it. @param {Drawing} formation */
const asSeen = ({ name, grid }) => ({ was: { name, grid } });

/** @param {Partial<Drawing>} drawing  Without a grid, `old` keeps its own. @param {GalleryEntry} [old] */
export const saveFormation = (drawing, old) =>
  request("formations", { ...drawing, ...(old && { replacing: old.id, ...asSeen(old) }) });

/** @param {GalleryEntry | string} what  A formation, or a pack's name. */
export const deleteFormations = (what) =>
  request("formations/delete", typeof what === "string" ? { pack: what } : { id: what.id, ...asSeen(what) });

/** @param {File | string} source  A file or a share link. @param {boolean} keep */
export function importFormations(source, keep) {
  const path = /** @type {const} */ (`formations/import?keep=${keep}`);
  if (typeof source === "string") return request(path, { link: source });
  return sendFile(`${path}&${new URLSearchParams({ file: source.name })}`, source, keep);
}

/** @param {string} agent */
export const fetchMemory = (agent) => request(`memories/${encodeURIComponent(agent)}`);

/** @param {string} agent */
export const resetMemory = (agent) => request(`memories/${encodeURIComponent(agent)}/reset`, {});

/** @param {number} page */
export const fetchMyMatches = (page) => request(`matches?page=${page}`);

/** @param {string} id @param {boolean} listed */
export const setListed = (id, listed) => request(`matches/${id}/${listed ? "restore" : "remove"}`, {});

/** @param {object} choices */
export const createMatch = (choices) => ours(request("matches", { ...choices, auto: true }));

/** @param {File} file */
export const importRecord = (file) => ours(sendFile("matches/import?auto=true", file, false));

/**
 * Sends the file's own bytes, so that the server can name what is wrong.
 * @template {string} Path @param {Path} path @param {File} file @param {boolean} isToAdd
 */
async function sendFile(path, file, isToAdd) {
  try {
    return await request(path, file, LONG_MS);
  } catch (error) {
    const { code, message } = refusal(error);
    const cause = code === "unreachable" ? tr("The file is too large, or the server cannot be reached.") : message;
    const values = { file: file.name };
    const fate = isToAdd ? tr("{file} was not added.", values) : tr("{file} was not opened.", values);
    throw new ApiError(`${fate} ${cause}`, "invalid");
  }
}

/** @param {string} id */
export const fetchMatch = (id) => ours(request(`matches/${id}`));

export const fetchJourney = () => request("journey");

/** Starts the match of the journey's next step, or gives the one begun already. */
export const playStep = () => ours(request("journey/play", {}));

export const fetchStrength = () => request("strength");

/** The same, after a win. @param {string} id */
export const climb = (id) => ours(request(`matches/${id}/climb`, {}));

/** @param {string} id */
export const fetchUncounted = (id) => request(`matches/${id}/uncounted`);

/** @param {string} id */
export const acceptHelp = (id) => request(`matches/${id}/help/accept`, {});

/** @param {string} id @param {number} ply */
export const fetchPast = (id, ply) => ours(request(`matches/${id}?at=${ply}`));

/** @param {string} id @param {number} from */
export const fetchTurns = async (id, from) =>
  /** @type {TurnJson[]} */ ((await request(`matches/${id}/turns?from=${from}`)).turns);

/** @param {string} id */
export const fetchHint = (id) => request(`matches/${id}/hint`, undefined, LONG_MS);

/** @param {string} id */
export const fetchChances = (id) => request(`matches/${id}/chances`, undefined, LONG_MS);

/** @param {string} id */
export const fetchDecided = (id) => request(`matches/${id}/decided`);

/** @param {Where} where */
const query = ({ at, line, roll }) =>
  new URLSearchParams({ at: String(at), line: line.join(), ...(roll && { roll: String(roll) }) });

/** @param {string} id @param {Where} where */
export const fetchStudy = (id, where) => request(`matches/${id}/study?${query(where)}`);

/** Names the analyst, since another tab may choose another meanwhile. @param {string} analyst */
const by = (analyst) => new URLSearchParams({ analyst });

/** @param {string} id @param {string} analyst @param {Where} where */
export const fetchAnalysis = (id, analyst, where) =>
  request(`matches/${id}/analysis?${query(where)}&${by(analyst)}`, undefined, LONG_MS);

/** @param {string} id @param {string} analyst @param {string} turn @param {Try} tried */
export const fetchRetry = (id, analyst, turn, tried) =>
  request(`matches/${id}/retry/${turn}?${by(analyst)}`, tried, LONG_MS);

/**
 * Fetches a review part by part.
 * @param {string} id @param {string} analyst @param {(soFar: Review) => boolean} onPart  Says whether more is wanted.
 */
export async function followReview(id, analyst, onPart = () => true) {
  for (let turns = /** @type {Review["turns"]} */ ([]); ; ) {
    const part = await request(`matches/${id}/review?from=${turns.length}&${by(analyst)}`, undefined, LONG_MS);
    turns = [...turns, ...part.turns];
    const review = { ...part, turns };
    if (!onPart(review) || turns.length >= part.total) return review;
  }
}

export const fetchProfile = () => request("profile");
