import { h } from "../lib/dom.js";
import { count, number, reasonOf, signed, words } from "../lib/format.js";
/** @import {Leaf} from "../lib/dom.js" */
/** @import {Amounts, BattleEvent} from "../lib/types.js" */
/** @import {Timeline} from "./timeline.js" */

/** @type {Record<string, string>} A part in brackets is left out when a field in it is absent, empty or 0. */
export const SENTENCES = {
  battle_start: "The battle begins",
  battle_end: "The battle ends: {outcome} ({reason})",
  round_start: "Round {round}",
  round_end: "Round {round} ends",
  turn_start: "{source}'s [{extra} ]turn",
  turn_end: "{source}'s turn ends",
  skip: "{source} skips: {reason}",
  cast: "{source} casts {skill}[ on {targets}][ at {cell}]",
  fizzle: "{source}'s {skill} fizzles: {reason}",
  miss: "{source}'s {skill} misses {target}",
  damage: "{target} loses {amount} HP[ to {buff}][, {absorbed} absorbed]",
  heal: "{target} gains {amount} HP[ from {buff}]",
  revive: "{source} revives {target} with {hp} HP",
  resource: "{target}: {change} {resource}, now {value}",
  buff_added: "{target} gains {buff}[ ×{stacked}][ for {duration}][, shield {shield}]",
  buff_changed: "{target}'s {buff} is now ×{stacks}[ for {duration}]",
  buff_removed: "{target} loses {buff}: {reason}",
  trigger: "{source}'s {buff} triggers",
  death: "{target} dies, killed by {source}",
  chain_cut: "The chain is cut at {source}'s {buff}",
  warning: "Warning: {reason} at {pointer}",
  max_hp_changed: "{target}'s maximum HP is now {max_hp}",
  resource_max_changed: "{target}'s maximum {resource} is now {max}",
  declare: "{source} declares {skill}",
  cut_in: "{source} cuts in",
  extra_turn: "{target} is given an extra turn",
  turn_shifted: "{target}'s turn shifts by {change}",
  enter: "{source} enters",
  leave: "{source} leaves: {reason}",
  reposition: "{target} moves to row {row}, slot {slot}",
  summon: "{source} summons {target}",
  transform: "{target} changes form[ to {template}]",
  redirect: "{buff} turns it from {source} to {target}",
  skill_gained: "{target} gains the skill {skill}",
  skill_lost: "{target} loses the skill {skill}",
  skill_changed: "{target}'s {skill}: rank {rank}, cooldown {cooldown}[, charges {charges}]",
  hp_paid: "{target} pays {amount} HP",
  variable: "{target}'s {variable} is now {value}",
  adjusted: "The game master changes {target}",
  windup: "{source} winds up {skill}: {turns} to go",
  channel: "{source} channels {skill}: {turns} to go",
  interrupt: "{source} interrupts {target}'s {skill}",
  move: "{target} moves to {arrival} ({reason})",
  collide: "{target} collides with a {reason}",
  zone_added: "{source} lays {buff}[ as a {trap}]",
  zone_removed: "{buff} leaves the ground: {reason}",
  projectile: "{source} fires[ at {target}][ toward {cell}]",
  projectile_moved: "{source}'s projectile reaches {cell}",
  impact: "{source}'s projectile hits {target}",
  projectile_ended: "{source}'s projectile ends: {reason}",
  decision: "{source} decides: {node}",
  threat: "{target} now minds {source} by {value}",
  wave_start: "Wave {wave}",
  spawn: "{target} arrives",
  cue: "Cue {name} on {target}",
};

/** @param {Amounts} duration */
export const durationText = (duration) =>
  Object.entries(duration).map(([part, left]) => count(left, part.slice(0, -1))).join(", ");

/** @type {Record<string, string>} */
const SECTIONS = { skill: "skills", buff: "buffs", template: "templates", resource: "resources" };

/**
 * @param {Timeline} timeline
 * @param {BattleEvent} event
 * @param {string} key
 * @returns {Leaf[]}
 */
function spell(timeline, event, key) {
  /** @param {string} id */
  const unit = (id) => h("b", `who ${timeline.sides.get(id)}`, id);
  if (key === "change") return [h("b", "figure", signed(event.amount))];
  if (key === "stacked") return event.stacks > 1 ? [event.stacks] : [];
  if (key === "arrival") return [`(${event.path.at(-1)?.join(", ")})`];
  if (key === "outcome") return [event.outcome === "draw" ? "a draw" : `the ${event.outcome} wins`];
  const value = /** @type {Record<string, any>} */ (event)[key];
  if (value === undefined) return [];
  if (key === "source" || key === "target") return [unit(value)];
  if (key === "targets") return event.targets?.flatMap((id, index) => (index > 0 ? [", ", unit(id)] : [unit(id)])) ?? [];
  if (key === "cell") return [`(${value.join(", ")})`];
  if (key === "duration") return [durationText(value)];
  if (key === "reason") return [event.type === "battle_end" ? reasonOf(value) : words(value)];
  if (key in SECTIONS) return [h("i", "", timeline.nameOf(SECTIONS[key], value))];
  if (typeof value === "number") return [key === "round" || key === "wave" ? value : h("b", "figure", number(value))];
  return [value === true ? key : value];
}

/**
 * @param {Timeline} timeline
 * @param {BattleEvent} event
 */
export function sentence(timeline, event) {
  const parts = (SENTENCES[event.type] ?? words(event.type)).split(/[[\]]/);
  return parts.flatMap((part, index) => {
    const pieces = part.split(/[{}]/);
    const spelt = pieces.map((piece, at) => (at % 2 ? spell(timeline, event, piece) : [piece]));
    const isLacking = pieces.some((key, at) => at % 2 && (spelt[at].length === 0 || Reflect.get(event, key) === 0));
    return index % 2 && isLacking ? [] : spelt.flat();
  });
}
