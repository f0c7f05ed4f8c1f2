/**
 * The server's replies, as views.py and previews.py make them.
 * @typedef {number[]} Vector
 * @typedef {{square: Vector, velocity: Vector, text: string}} Piece
 * @typedef {Piece & {name: string, porch: Vector, kind: string, life: number, alive: boolean,
 *   yours: boolean, open: boolean, choosing: boolean}} Seat
 * @typedef {{text: string, kind: string, change?: Vector, square?: Vector, path?: Vector[],
 *   crashed?: boolean, damage?: number, note?: string}} Option
 * @typedef {{id: string, revision: number, phase_number: number, phase: string, turn: number,
 *   size: Vector, seats: Seat[], blocks: Vector[], sphere: Piece, outcome: string | null,
 *   journeys: {seat: number | null, path: Vector[]}[], log: {title: string, text: string}[],
 *   chooser: number | null, options: Option[], may_accept: boolean, may_advance: boolean,
 *   may_resign: boolean, failure: string}} View
 */
export {};
