// A battle's state, followed from its events alone.
import { valueAt } from "../lib/json.js";
import { followCards, noCards } from "./cards.js";
/** @import {Amounts, BattleEvent, BuffView, Cell, UnitView} from "../lib/events.js" */
/** @import {Rules, Side} from "../lib/types.js" */

// Each `seq` below is the event that last changed that value.
/** @typedef {{buff: string, stacks: number, shield: number, passive: boolean, left: Amounts, counts: boolean, seq: number}} Buff `counts`: this turn will count toward its duration. */
/** @typedef {{value: number, max: number, seq: number}} Gauge */
/** @typedef {Pick<UnitView, "id" | "side" | "template" | "level" | "place" | "at" | "row" | "slot"> & {dead: boolean, hp: Gauge, resources: Map<string, Gauge>, buffs: Map<number, Buff>, intent?: BattleEvent, casting?: BattleEvent}} Unit */
/** @typedef {{unit: string, seq: number, counts: boolean, hasActed: boolean}} Turn */
/** @typedef {{side: Side, from?: Cell, at?: Cell, toward?: Cell, target?: string, homing?: {rounds: number, flown: number}}} Projectile */

/**
 * @typedef {object} State
 * @property {Map<string, Unit>} units
 * @property {Map<number, Buff>} buffs By instance. One that covers a side is one object, which each bearer refers to.
 * @property {Map<number, {buff: string, cells: Cell[], trap: boolean, side: Side}>} zones
 * @property {Map<number, Projectile>} projectiles
 * @property {import("./cards.js").Cards} cards
 * @property {{side: Side, cells: Cell[]}[]} walks The moves of the present turn, each from where it began.
 * @property {string[]} acted The units that have had their turn in this round.
 * @property {string[]} due
 * @property {string[]} nextOrder That of the next round, if the rules show it.
 * @property {Turn[]} open The turns that have started and not ended. In a side's phase there are several.
 * @property {Turn | null} turn The one that last started, or in a phase the one that was last acted in.
 * @property {number} since The first event that belongs with the present one, as those of one turn do.
 * @property {"turns" | "rounds" | null} countdown Which durations fall once the present reactions are over.
 * @property {number} wave
 */

/** @returns {State} */
export const initialState = () => ({
  units: new Map(), buffs: new Map(), zones: new Map(), projectiles: new Map(), cards: noCards(),
  walks: [], acted: [], due: [], nextOrder: [], open: [], turn: null, since: 0, countdown: null, wave: 1,
});

/**
 * @param {State} state
 * @param {string} id
 */
export const unitOf = (state, id) => /** @type {Unit} */ (state.units.get(id));

/** @param {Rules} rules */
export const hasPhases = (rules) => valueAt(rules, ["battle", "order", "mode"]) === "sides";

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
      id, side, template, level, place, at, row, slot, intent: state.units.get(id)?.intent, casting: state.units.get(id)?.casting,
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
    resources.set(event.resource, { value: event.value ?? 0, max: event.max ?? resources.get(event.resource)?.max, seq: event.seq });
  }
}

/**
 * For a unit that dies or leaves.
 * @param {State} state
 * @param {string} id
 */
function drop(state, id) {
  Object.assign(unitOf(state, id), { intent: undefined, casting: undefined });
  // Outside a phase, a unit that is revived at once goes on with its turn.
  if (state.open.length > 1) state.open = state.open.filter(({ unit }) => unit !== id);
}

/**
 * @param {State} state
 * @param {Turn} turn
 */
function beginAct(state, turn) {
  if (turn.hasActed) return;
  turn.hasActed = true;
  if (turn.counts) for (const buff of unitOf(state, turn.unit).buffs.values()) buff.counts = true;
}

/** @type {Handler} */
function setCasting(state, event) {
  unitOf(state, event.source).casting = event.turns > 0 ? event : undefined;
}

/** @type {Handler} */
function endWindup(state, { type, source, skill }) {
  const unit = unitOf(state, source);
  if (unit.casting?.skill === skill && (type === "fizzle" || unit.casting?.type === "windup")) unit.casting = undefined;
}

/** @type {Record<string, Handler>} */
const HANDLERS = {
  battle_start: showUnits,
  summon: showUnits,
  spawn: showUnits,
  transform: showUnits,
  adjusted: showUnits,
  heal: setHp,
  death(state, { target }) {
    unitOf(state, target).dead = true;
    drop(state, target);
  },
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
  round_start(state, { order, seq }) {
    Object.assign(state, { walks: [], acted: [], due: [...order], nextOrder: [], open: [], turn: null, since: seq + 1 });
    for (const { homing } of state.projectiles.values()) if (homing) homing.flown++;
  },
  windup: setCasting,
  channel: setCasting,
  cast: endWindup,
  fizzle: endWindup,
  interrupt(state, { target, resumes }) {
    if (!resumes) unitOf(state, target).casting = undefined;
  },
  next_order: (state, { order }) => (state.nextOrder = order),
  intent: (state, event) => (unitOf(state, event.source).intent = event),
  turn_start(state, { source, seq, extra }, rules) {
    if (state.turn) state.acted.push(state.turn.unit);
    Object.assign(state, { walks: [], since: seq + 1 });
    if (!extra && state.due.includes(source)) state.due.splice(state.due.indexOf(source), 1);
    const turn = { unit: source, seq, counts: !extra || rules.battle?.extra_turns_count_down === true, hasActed: false };
    Object.assign(state, hasPhases(rules) ? { open: [...state.open, turn], turn: null } : { open: [turn], turn });
  },
  turn_shifted(state, { order }) {
    if (order.length > 0) state.due = [...order];
  },
  turn_end(state, { cause }) {
    // A player may end a phase before some of its units have acted.
    for (const turn of state.open) beginAct(state, turn);
    state.turn = state.open.find(({ seq }) => seq === cause) ?? state.turn;
    Object.assign(state, { open: state.open.filter(({ seq }) => seq !== cause), countdown: "turns" });
  },
  round_end(state) {
    if (state.turn) state.acted.push(state.turn.unit);
    Object.assign(state, { turn: null, open: [], due: [], countdown: "rounds" });
  },
  battle_end: (state, { seq }) => Object.assign(state, { turn: null, open: [], since: seq + 1, acted: [], due: [], nextOrder: [], projectiles: new Map() }),
  wave_start: (state, { wave }) => (state.wave = wave),
  enter: (state, { source, row, slot }) => Object.assign(unitOf(state, source), { place: undefined, row, slot }),
  leave(state, { source, reason }) {
    unitOf(state, source).place = ["switched", "replaced"].includes(reason) ? "bench" : "gone";
    drop(state, source);
  },
  reposition: (state, { target, row, slot }) => Object.assign(unitOf(state, target), { row, slot }),
  move(state, { target, path, reason }) {
    const unit = unitOf(state, target);
    if (unit.at && reason !== "place") state.walks.push({ side: unit.side, cells: [unit.at, ...path] });
    unit.at = path.at(-1);
  },
  zone_added: (state, { zone, buff = "", cells, trap, source }) =>
    state.zones.set(zone, { buff, cells, trap: Boolean(trap), side: unitOf(state, source).side }),
  zone_removed: (state, { zone }) => state.zones.delete(zone),
  projectile(state, { projectile, source, target, cell, flight, rounds = 1 }) {
    const { side, at } = unitOf(state, source);
    state.projectiles.set(projectile, { side, from: at, at, target, ...(flight === "homing" ? { homing: { rounds, flown: 0 } } : { toward: cell }) });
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
  const actedIn = ACTS.has(event.type) && state.open.find(({ seq }) => seq === event.cause);
  if (actedIn) {
    beginAct(state, actedIn);
    if (event.type !== "move") unitOf(state, actedIn.unit).intent = undefined;
    if (actedIn !== turn) Object.assign(state, { turn: actedIn, walks: [], since: event.seq });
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
  followCards(state.cards, event);
  HANDLERS[event.type]?.(state, event, rules);
}
