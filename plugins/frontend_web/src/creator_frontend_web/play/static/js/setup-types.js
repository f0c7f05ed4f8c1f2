/**
 * The JSON that the setup screen, the editor and the rulebook read. docs/building/http.md describes it.
 *
 * @typedef {import("./types.js").Team} Team
 * @typedef {import("./types.js").Formation & {title: string, pack: string, group: string, own: boolean}} Formation
 * @typedef {{name: string, grid: number[][]}} Drawing
 * @typedef {{formations: (Drawing & {pack: string})[], problems: string[], passed_over: string[], notes: string[], added: Formation[]}} Imported
 * @typedef {{verdict: string, description: string, suggestion: string | null}} Outlook
 * @typedef {{variant: string, reason: string, length: string, outlook: Outlook}} Rules
 * @typedef {{id: string, agent: string, name: string, description: string, rating: number | null}} Opponent
 * @typedef {{rules: Rules[], formations: Record<string, number>, beaten: Record<string, Opponent>}} Tiles
 * @typedef {{formation: string, variant: string, opponent: string, side: string, clock: string}} Choices
 * @typedef {{id: string, name: string, solved: boolean}} Lesson
 * @typedef {{choices: Choices, switches: {muted: boolean, chances_bar: boolean}, lessons: Lesson[]}} Player
 * @typedef {{daily: {id: string, result: boolean | null}, next: string, standing: string}} Puzzles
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
 * @typedef {object} AgentOption
 * @property {string} name
 * @property {string} description
 * @property {string | number} default
 * @property {string[]} choices
 * @property {number | null} minimum
 * @property {number | null} maximum
 * @property {boolean} whole
 *
 * @typedef {object} Catalogue
 * @property {Formation[]} formations
 * @property {number} most_own_formations
 * @property {Variant[]} variants
 * @property {{id: string, name: string, description: string, options: AgentOption[]}[]} agents
 * @property {Opponent[]} ladder
 * @property {import("./company-types.js").ClockChoice[]} clocks
 * @property {{id: string, name: string, summary: string}[]} rules
 *
 * @typedef {object} ListedMatch
 * @property {string} id
 * @property {string} url
 * @property {string} game_name
 * @property {string} title
 * @property {string} status
 * @property {string} state
 * @property {string | null} record
 * @property {Formation} [formation]
 * @property {string} [variant_name]
 * @property {"computer" | "local" | "link" | ""} mode
 * @property {string} opponent
 * @property {boolean} your_turn
 * @property {boolean} finished
 * @property {number} ply
 * @property {number} updated
 *
 * @typedef {{matches: ListedMatch[], more: boolean, damaged?: {id: string, error: string}[]}} Listing
 *
 * @typedef {object} Preview
 * @property {string} text
 * @property {string} name
 * @property {number[][]} grid
 * @property {number} cells
 * @property {string[]} blue
 * @property {string[]} red
 * @property {string[]} shared
 * @property {Rules} rules
 */

export {};
