/**
 * The JSON that the setup screen, the editor and the rulebook read. docs/http.md describes it.
 *
 * @typedef {import("./types.js").Team} Team
 * @typedef {import("./types.js").Formation} Formation
 * @typedef {{verdict: string, description: string, suggestion: string | null}} Outlook
 * @typedef {{outlooks: Outlook[], formations: Record<string, number>}} Outlooks
 * @typedef {{sentence: string, empty: boolean}} AgentMemory
 *
 * @typedef {object} Example
 * @property {Record<Team, {pawns: string[], target: string[], held: string[]}>} sides
 * @property {Team} to_move
 * @property {import("./types.js").Mark[]} marks
 * @property {string} notice
 *
 * @typedef {import("./types.js").Variant & {example: Example | null}} Variant
 *
 * @typedef {object} Catalogue
 * @property {Formation[]} formations
 * @property {Variant[]} variants
 * @property {{id: string, name: string, description: string}[]} agents
 * @property {{name: string, description: string, url: string}[]} pages
 * @property {{formation: string, variant: string, opponent: string}} defaults
 *
 * @typedef {object} ListedMatch
 * @property {string} id
 * @property {string} url
 * @property {string} game_name
 * @property {string} title
 * @property {string} status
 * @property {Formation} [formation]
 * @property {string} [variant_name]
 * @property {"computer" | "local" | "link"} mode
 * @property {string} [opponent]
 * @property {boolean} your_turn
 * @property {boolean} waiting
 * @property {boolean} finished
 * @property {string} [result]
 * @property {number} ply
 * @property {number} updated
 *
 * @typedef {{matches: ListedMatch[], damaged?: {id: string, error: string}[]}} Listing
 *
 * @typedef {object} Preview
 * @property {string} text
 * @property {string} name
 * @property {number[][]} grid
 * @property {number} cells
 * @property {string[]} blue
 * @property {string[]} red
 * @property {string[]} shared
 * @property {Outlook} outlook
 */

export {};
