/**
 * The JSON of playing people, in any game. docs/building/http.md describes it.
 *
 * @typedef {{name: string, rating: number, games: number, provisional: boolean}} Standing
 * @typedef {{name: string, left: Record<string, number>, running: string[]}} Clock
 * @typedef {{kind: string, by: string, yours: boolean, asks_you: boolean, text: string}} Offer
 *
 * @typedef {object} Company  What every game's match says of its players and its terms.
 * @property {string} id
 * @property {number} revision
 * @property {"computer" | "local" | "link"} mode
 * @property {Record<string, string>} names
 * @property {boolean} public
 * @property {boolean} rated
 * @property {Clock | null} clock
 * @property {boolean} aborted
 * @property {boolean} can_abort
 * @property {Offer | null} offer
 * @property {boolean} declined
 * @property {string[]} can_offer
 * @property {string | null} rematch
 *
 * @typedef {{id: string, name: string, clock: object}} ClockChoice
 * @typedef {{name: null} | Standing & {devices: number, recovery_code?: string}} Profile
 * @typedef {{number: number, ended: number, score: number, rating: number, change: number, opponent: string | null, match: string | null}} Result
 *
 * @typedef {object} LobbyEntry
 * @property {string} id
 * @property {number} revision
 * @property {string} url
 * @property {string} game_name
 * @property {string} title
 * @property {number} turns
 * @property {(Standing | null)[]} players
 * @property {{name: string} | null} clock
 * @property {boolean} rated
 * @property {boolean} yours
 * @property {boolean} present
 * @property {import("./types.js").Formation} [formation]
 * @property {string} [variant_name]
 */
export {};
