/** What CREATOR's screens share, beside the server's own types. */

/** @import {Attempt, CreatorMatch, FormationJson, MarkJson, MoveJson, Team, Try} from "api" */

/**
 * @typedef {string} Square  Such as "e2".
 * @typedef {Omit<FormationJson, "id">} Drawing
 * @typedef {{at: number, line: string[], roll: number | null}} Where
 */

/**
 * @typedef {object} Hand  What the pointer and the keyboard play through: a match's controller, a study or an exercise.
 * @property {Square | null} selected
 * @property {Square[]} ownPawns
 * @property {Square[]} reachable
 * @property {(square: Square | null) => void} select
 * @property {(square: Square) => void} tap
 * @property {(origin: Square, destination: Square) => void} move
 */

/**
 * @typedef {{move: MoveJson, rank: number, played: boolean}} Arrow  With rank 0 it has no number.
 * @typedef {{title: string, done: string, next: string, facts?: string, played?: MoveJson | null}} Wording  A retry speaks of the move `played`.
 *
 * @typedef {object} Course  Lessons, puzzles or retries. The address holds the key of one of them.
 * @property {() => string} wanted
 * @property {(key: string, tried: Try) => Promise<Attempt>} ask
 * @property {(key: string) => Promise<string>} next  The address to go on to.
 * @property {(key: string, attempt: Attempt, solved: boolean) => Wording} describe  It also draws its own parts.
 * @property {(redraw: () => void) => void} [follow]  For one that changes by itself.
 */

/** @type {Team[]} */
export const TEAMS = ["BLUE", "RED"];

/** @param {Team} team @returns {Team} */
export const opponentOf = (team) => (team === "BLUE" ? "RED" : "BLUE");

/** The teams whose seats are this visitor's. @param {CreatorMatch} match */
export const ownTeams = (match) => TEAMS.filter((team) => match.sides[team].yours);

/** Whether a side is the visitor's only one, and so is called "you". @param {CreatorMatch} match @param {Team} team */
export const isYou = (match, team) => ownTeams(match).join() === team;

/** Whether two computers play it. @param {CreatorMatch} match */
export const isExhibition = ({ seats }) => seats.every(({ agent }) => agent);

/** @param {MarkJson} mark */
export const isShade = ({ kind }) => kind === "shade";
