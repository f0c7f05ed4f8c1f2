/**
 * The JSON of /api/v1. docs/building/http.md describes each field.
 *
 * @typedef {"BLUE" | "RED"} Team
 * @typedef {string} Square  Such as "e2".
 * @typedef {{id: string, name: string, category: string, grid: number[][]}} Formation
 * @typedef {{id: string, name: string, summary: string, rules: string[], base_rules: string[]}} Variant
 * @typedef {{square: Square, kind: string, label: string, description: string}} Mark
 *
 * @typedef {{origin: Square, destination: Square}} Move
 * @typedef {{move: Move, reason: string}} Hint
 * @typedef {{blue: number | null, red: number | null, caption: string}} Chances
 * @typedef {Hint & {chance: number | null, rank: number | null}} Candidate
 * @typedef {{chances: Chances, candidates: Candidate[]}} Analysis
 * @typedef {{at: number, line: string[], roll: number | null}} Where
 * @typedef {{at: number, line: string[], board: Frame, status: string, must_pass: boolean, played: PlayedTurn | null}} StudyBoard
 * @typedef {{turn: PlayedTurn, grade: string | null, label: string, remark: string, may_retry: boolean}} TurnReview
 *
 * @typedef {object} Review
 * @property {number} total
 * @property {string} summary
 * @property {string} note
 * @property {Record<string, string>} marks
 * @property {(number | null)[]} curve
 * @property {number[]} errors
 * @property {number[]} retries
 * @property {Record<Team, {grades: Record<string, number>}>} sides
 * @property {TurnReview[]} turns
 *
 * @typedef {object} Side
 * @property {string} name
 * @property {string} agent
 * @property {number[]} rolls
 * @property {boolean} yours
 * @property {Square[]} pawns
 * @property {Square[]} target
 * @property {Square[]} held
 * @property {number} score
 * @property {number} needed
 * @property {number} reserve
 * @property {number} captures_suffered
 * @property {boolean} near_win
 *
 * @typedef {object} PlayedTurn
 * @property {Team} team
 * @property {number} roll
 * @property {Move | null} move
 * @property {string} notation
 * @property {boolean} captured
 * @property {Square | null} returned_to
 * @property {string} description
 *
 * @typedef {object} Frame  What the board draws, of a match or of a lesson.
 * @property {number} ply
 * @property {Record<Team, Side>} sides
 * @property {Team} to_move
 * @property {number | null} roll
 * @property {Record<Square, Square[]>} destinations
 * @property {PlayedTurn | null} last
 * @property {Mark[]} marks
 * @property {string} notice
 * @property {{winner: Team | null, reason: string} | null} outcome
 *
 * @typedef {{headline: string, detail: string, lit: Square[], sound: string, next_opponent: {name: string} | null}} Finale
 *
 * @typedef {Frame & MatchDetails & import("./company-types.js").Company} Match
 * @typedef {object} MatchDetails
 * @property {string} id
 * @property {number} revision
 * @property {number} plies
 * @property {"computer" | "local" | "link"} mode
 * @property {boolean} auto
 * @property {string} failure
 * @property {boolean} waiting
 * @property {boolean} can_join
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_hint
 * @property {boolean} can_analyse
 * @property {boolean} may_be_decided
 * @property {boolean} finishing
 * @property {string | null} rematch
 * @property {Omit<Formation, "category">} formation
 * @property {Variant} variant
 * @property {string} title
 * @property {string} prompt
 * @property {string} warning
 * @property {Finale | null} finale
 * @property {"roll" | "move" | "computer" | "finish" | null} next
 * @property {Team | null} resigns_as
 *
 * @typedef {{moves?: string[], move?: string, reveal?: boolean}} Tried
 *
 * @typedef {object} Attempt
 * @property {string} id
 * @property {string} name
 * @property {string} theme
 * @property {number} difficulty
 * @property {Team} team
 * @property {boolean} both_targets
 * @property {string[]} moves
 * @property {boolean} solved
 * @property {string} text
 * @property {Square[]} ringed
 * @property {Move | null} hint
 * @property {Frame} board
 * @property {{correct: boolean, text: string, frames: Frame[]} | null} verdict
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
 * @typedef {{move: Move, rank: number, played: boolean}} Arrow  With rank 0 it has no number.
 * @typedef {{title: string, done: string, next: string, facts?: string}} Wording
 *
 * @typedef {object} Course  Lessons, puzzles or retries. The address holds the key of one of them.
 * @property {() => string} wanted
 * @property {(key: string, tried: Tried) => Promise<Attempt>} ask
 * @property {(key: string) => Promise<string>} next  The address to go on to.
 * @property {(key: string, attempt: Attempt, solved: boolean) => Wording} describe  It also draws its own parts.
 */

/** @type {Team[]} */
export const TEAMS = ["BLUE", "RED"];

/** @param {Team} team @returns {Team} */
export const opponentOf = (team) => (team === "BLUE" ? "RED" : "BLUE");

/** The teams whose seats are this visitor's. @param {Match} match */
export const ownTeams = (match) => TEAMS.filter((team) => match.sides[team].yours);

/** @param {Mark} mark */
export const isShade = ({ kind }) => kind === "shade";
