// A battle's state, followed from its events alone.
import { valueAt } from "../lib/json.js";
/** @import {Amounts, BattleEvent, BuffView, Cell, UnitView} from "../lib/events.js" */
/** @import {Rules, Side} from "../lib/types.js" */

// Each `seq` below is the event that last changed that value.
/** @typedef {{buff: string, stacks: number, shield: number, passive: boolean, left: Amounts, counts: boolean, seq: number}} Buff `counts`: this turn will count toward its duration. */
/** @typedef {{value: number, max: number, seq: number}} Gauge */
/** @typedef {Pick<UnitView, "id" | "side" | "template" | "level" | "place" | "at" | "row" | "slot"> & {dead: boolean, hp: Gauge, resources: Map<string, Gauge>, buffs: Map<number, Buff>}} Unit */
/** @typedef {{side: Side, from?: Cell, at?: Cell, toward?: Cell, target?: string}} Projectile */

/**
 * @typedef {object} State
 * @property {Map<string, Unit>} units
 * @property {Map<number, Buff>} buffs By instance. One that covers a side is one object, which each bearer refers to.
 * @property {Map<number, {buff: string, cells: Cell[], trap: boolean, side: Side}>} zones
 * @property {Map<number, Projectile>} projectiles
 * @property {{side: Side, cells: Cell[]}[]} walks The moves of the present turn, each from where it began.
 * @property {string[]} acted The units that have had their turn in this round.
 * @property {string[]} due
 * @property {{unit: string, seq: number, counts: boolean, hasActed: boolean} | null} turn
 * @property {"turns" | "rounds" | null} countdown Which durations fall once the present reactions are over.
 * @property {number} wave
 */

/** @returns {State} */
export const initialState = () => ({
  units: new Map(), buffs: new Map(), zones: new Map(), projectiles: new Map(),
  walks: [], acted: [], due: [], turn: null, countdown: null, wave: 1,
});

/**
 * @param {State} state
 * @param {string} id
 */
export const unitOf = (state, id) => /** @type {Unit} */ (state.units.get(id));

/** @param {Unit} unit */
export const shieldOf = (unit) => [...unit.buffs.values()].reduce((sum, buff) => sum + buff.shield, 0);

/**
 * @param {State} state
 * @param {BattleEvent} event
 */
function covered(state, { target, covers }) {
  const bearer = unitOf(state, target);
  if (!covers) return [bearer];
  return [...state.units.values()].filter(({ side }) => covers === "all" || (side === bearer.side) === (covers === "team"));
}

/**
 * @param {State} state
 * @param {Omit<BuffView, "buff"> & {buff?: string}} shown
 * @param {number} seq
 */
function noteBuff(state, { buff = "", instance, stacks, shield = 0, passive, duration }, seq) {
  const held = state.buffs.get(instance) ?? { buff, passive: Boolean(passive), counts: false };
  const noted = Object.assign(held, { stacks, shield, left: { ...duration }, seq });
  state.buffs.set(instance, noted);
  return noted;
}

/** @typedef {(state: State, event: BattleEvent, rules: Rules) => void} Handler */

/** @type {Handler} */
function showUnits(state, { type, units, seq }) {
  for (const { id, side, template, level, place, at, row, slot, ...view } of units) {
    state.units.set(id, {
      id, side, template, level, place, at, row, slot,
      // Under a death check, a unit can change its form at 0 HP and still be alive.
      dead: view.hp === 0 && (type !== "transform" || unitOf(state, id).dead),
      hp: { value: view.hp, max: view.max_hp, seq },
      resources: new Map(Object.entries(view.resources).map(([name, value]) => [name, { value, max: view.resource_max[name], seq }])),
      buffs: new Map(view.buffs.map((buff) => [buff.instance, state.buffs.get(buff.instance) ?? noteBuff(state, buff, seq)])),
    });
  }
}

/** @type {Handler} */
function setHp(state, { target, hp, max_hp, seq }) {
  const unit = unitOf(state, target);
  unit.hp = { value: hp, max: max_hp ?? unit.hp.max, seq };
}

/** @type {Handler} */
function setResource(state, event) {
  for (const { resources } of covered(state, event)) {
    resources.set(event.resource, { value: event.value, max: event.max ?? resources.get(event.resource)?.max, seq: event.seq });
  }
}

/** @type {Record<string, Handler>} */
const HANDLERS = {
  battle_start: showUnits,
  summon: showUnits,
  spawn: showUnits,
  transform: showUnits,
  adjusted: showUnits,
  heal: setHp,
  death: (state, { target }) => (unitOf(state, target).dead = true),
  revive(state, event, rules) {
    setHp(state, event, rules);
    unitOf(state, event.target).dead = false;
  },
  hp_paid: setHp,
  max_hp_changed: setHp,
  resource: setResource,
  resource_max_changed: setResource,
  damage(state, event, rules) {
    setHp(state, event, rules);
    let { absorbed } = event;
    for (const buff of unitOf(state, event.target).buffs.values()) {
      const taken = Math.min(absorbed, buff.shield);
      if (taken > 0) Object.assign(buff, { shield: buff.shield - taken, seq: event.seq });
      absorbed -= taken;
    }
  },
  buff_added(state, event, rules) {
    const buff = noteBuff(state, event, event.seq);
    if (valueAt(rules, ["buffs", buff.buff, "reapply"]) !== "extend") buff.counts = false;
    for (const bearer of covered(state, event)) bearer.buffs.set(event.instance, buff);
  },
  buff_changed: (state, event) => noteBuff(state, event, event.seq),
  buff_removed(state, event) {
    for (const bearer of covered(state, event)) bearer.buffs.delete(event.instance);
    state.buffs.delete(event.instance);
  },
  trigger(state, { instance }) {
    const left = state.buffs.get(instance)?.left;
    if (left?.uses) left.uses--;
  },
  round_start: (state, { order }) => Object.assign(state, { walks: [], acted: [], due: [...order], turn: null }),
  turn_start(state, { source, seq, extra }, rules) {
    if (state.turn) state.acted.push(state.turn.unit);
    state.walks = [];
    if (!extra && state.due.includes(source)) state.due.splice(state.due.indexOf(source), 1);
    state.turn = { unit: source, seq, counts: !extra || rules.battle?.extra_turns_count_down === true, hasActed: false };
  },
  turn_shifted(state, { order }) {
    if (order.length > 0) state.due = [...order];
  },
  turn_end: (state) => (state.countdown = "turns"),
  round_end(state) {
    if (state.turn) state.acted.push(state.turn.unit);
    Object.assign(state, { turn: null, due: [], countdown: "rounds" });
  },
  battle_end: (state) => Object.assign(state, { turn: null, acted: [], due: [], projectiles: new Map() }),
  wave_start: (state, { wave }) => (state.wave = wave),
  enter: (state, { source, row, slot }) => Object.assign(unitOf(state, source), { place: undefined, row, slot }),
  leave: (state, { source, reason }) => (unitOf(state, source).place = ["switched", "replaced"].includes(reason) ? "bench" : "gone"),
  reposition: (state, { target, row, slot }) => Object.assign(unitOf(state, target), { row, slot }),
  move(state, { target, path, reason }) {
    const unit = unitOf(state, target);
    if (unit.at && reason !== "place") state.walks.push({ side: unit.side, cells: [unit.at, ...path] });
    unit.at = path.at(-1);
  },
  zone_added: (state, { zone, buff = "", cells, trap, source }) =>
    state.zones.set(zone, { buff, cells, trap: Boolean(trap), side: unitOf(state, source).side }),
  zone_removed: (state, { zone }) => state.zones.delete(zone),
  projectile(state, { projectile, source, target, cell }) {
    const { side, at } = unitOf(state, source);
    state.projectiles.set(projectile, { side, from: at, at, toward: cell, target });
  },
  projectile_moved: (state, { projectile, cell }) => Object.assign(state.projectiles.get(projectile) ?? {}, { at: cell }),
  projectile_ended: (state, { projectile }) => state.projectiles.delete(projectile),
};

const ACTS = new Set(["cast", "skip", "fizzle", "move", "decision", "windup", "channel", "hp_paid", "resource"]);
const SUDDEN_ENDS = new Set(["defeat", "fled", "objective"]);

/**
 * The log has no event for a duration that falls, so this follows the engine's rule for when it does.
 * @param {State} state
 * @param {BattleEvent} event
 */
function passTime(state, event) {
  if (event.depth) return;
  const { turn, countdown } = state;
  const actor = turn && unitOf(state, turn.unit);
  if (actor && turn.counts && !turn.hasActed && event.cause === turn.seq && ACTS.has(event.type)) {
    turn.hasActed = true;
    for (const buff of actor.buffs.values()) buff.counts = true;
  }
  if (!countdown) return;
  state.countdown = null;
  if (event.type === "battle_end" && SUDDEN_ENDS.has(event.reason)) return;
  const falling = countdown === "rounds" ? [...state.buffs.values()] : actor && turn.counts ? [...actor.buffs.values()].filter((buff) => buff.counts) : [];
  for (const { left } of falling) if (left[countdown] > 0) left[countdown]--;
}

/** @type {Handler} */
export function apply(state, event, rules) {
  passTime(state, event);
  HANDLERS[event.type]?.(state, event, rules);
}
