// The API's documents, as far as the console reads them. Only the type checker loads this file.
/** @import {BattleEvent, Cell} from "./events.js" */

/** @typedef {"party" | "enemy"} Side */
/** @typedef {Side | "draw"} Outcome */
/** @typedef {Record<string, any>} Rules A ruleset. A draft may hold any JSON at all. */
/** @typedef {{name: string | null, version: number | null, hash: string}} RulesetRef */
/** @typedef {{name: string, version: number, hash: string, created_at: string}} RulesetVersion */
/** @typedef {RulesetVersion & {ruleset: Rules}} StoredRuleset */
/** @typedef {{pointer?: string, detail: string, file?: string, sheet?: string, cell?: string}} Fault */
/** @typedef {{value: number | null, low: number, high: number}} Interval */

/**
 * @template T
 * @typedef {{items: T[], next: string | null}} Page
 */

/** @typedef {{params: string[], query: URLSearchParams, signal: AbortSignal}} Visit `signal` fires on leaving. */

/** @typedef {{unit?: string, skill: string | null, usable: boolean, reason: string | null, targets: string[], count: number, cells?: Cell[], cooldown?: number, charges?: number, card?: number, cost?: Record<string, number>, inputs?: Offer[], ends_turn?: false}} Option */
/** @typedef {{name: string, kind: string, min?: number, max?: number, units?: string[], cards?: {card: number, skill: string, rank?: number}[], cells?: Cell[], modes?: string[]}} Offer */
/** @typedef {{turn: number, unit: string, side: Side, kind: string, options: Option[], next?: string | null, skill?: string, buff?: string}} Choice */

/**
 * @typedef {object} Battle
 * @property {string} id
 * @property {string} created_at
 * @property {"finished" | "waiting" | "issued"} status
 * @property {RulesetRef} ruleset
 * @property {number | null} seed
 * @property {number} engine
 * @property {Record<string, string>} tags
 * @property {{valid: boolean, first_difference: {detail: string} | null} | null} verdict
 * @property {Outcome | null} outcome
 * @property {string | null} reason
 * @property {number} rounds
 * @property {Record<Side, number>} [score]
 * @property {Record<string, number>} [results]
 * @property {{xp: number, loot: {item: string, count: number}[], units: {id: string, xp_gained: number, level: number, levels_gained: number}[]}} [rewards]
 * @property {BattleEvent[]} [events]
 * @property {Choice[]} [waiting]
 * @property {string} [expires_at]
 */

/** @typedef {{id: string | null, team: (string | null)[]}} ListedSide */
/** @typedef {Omit<Battle, "reason" | "engine"> & {arena: string | null, party: ListedSide, enemy: ListedSide}} ListedBattle */
/** @typedef {Record<Side, {id: string | null, control: string}> & {encounter: {grid?: string[]} | null, ruleset: Rules}} Scene */

/** @typedef {Record<Side, {id?: string, control?: string, playouts?: number, units: Record<string, any>[]}> & {encounter?: unknown}} Matchup */
/** @typedef {{name: string, battle: Matchup & {ruleset: Rules, seed?: number, tags?: Record<string, string>}}} Example */

/**
 * @template Key
 * @typedef {{key: Key, battles: number, wins: number, losses: number, draws: number, pick_rate: number,
 *   win_rate: Interval, rounds: {mean: number | null}, damage: {mean: number | null}}} StatsGroup
 */
/**
 * @template Key
 * @typedef {Omit<StatsGroup<Key>, "key"> & {truncated: boolean, groups: number, items: StatsGroup<Key>[]}} Stats
 */

export {};
