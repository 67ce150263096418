// Generated from resolver/log/ by the target `generate`.

/** @typedef {[number, number]} Cell */
/** @typedef {Record<string, number>} Amounts */
/** @typedef {{amount: number, name: string}[]} Breakdown */

/**
 * @typedef {object} BuffView
 * @property {string} buff
 * @property {"team" | "enemies" | "all"} [covers]
 * @property {{rounds?: number, turns?: number, uses?: number}} [duration]
 * @property {number} instance
 * @property {true} [passive]
 * @property {number} [shield]
 * @property {number} stacks
 */

/**
 * @typedef {object} UnitView
 * @property {Cell} [at]
 * @property {Amounts} attributes
 * @property {BuffView[]} buffs
 * @property {{card: number, fields?: Amounts, pile: string, rank?: number, skill: string}[]} [cards]
 * @property {Amounts} [hidden_cards]
 * @property {number} hp
 * @property {string} id
 * @property {number} level
 * @property {number} max_hp
 * @property {string} [owner]
 * @property {"bench" | "gone"} [place]
 * @property {Amounts} resource_max
 * @property {Amounts} resources
 * @property {number} [row]
 * @property {"party" | "enemy"} side
 * @property {Record<string, {charges?: number, cooldown: number, rank: number}>} [skill_states]
 * @property {string[]} skills
 * @property {number} [slot]
 * @property {string} [template]
 * @property {Amounts} [variables]
 */

/**
 * An event. Which fields it has follows from its type.
 * @typedef {object} BattleEvent
 * @property {number} absorbed
 * @property {number} amount
 * @property {Breakdown} breakdown
 * @property {string} [buff]
 * @property {number} [card]
 * @property {number[]} cards
 * @property {number} [cause]
 * @property {Cell} [cell]
 * @property {Cell[]} cells
 * @property {number} [charges]
 * @property {number} cooldown
 * @property {"team" | "enemies" | "all"} [covers]
 * @property {string} [damage_type]
 * @property {number} [depth]
 * @property {Amounts} [duration]
 * @property {true} [extra]
 * @property {string} [field]
 * @property {"homing" | "straight" | "piercing"} flight
 * @property {true} [forgets]
 * @property {string} [from]
 * @property {number} hp
 * @property {string} input
 * @property {number} instance
 * @property {string} [into]
 * @property {number} max
 * @property {number} max_hp
 * @property {string} [mode]
 * @property {string} name
 * @property {string} [node]
 * @property {string[]} order
 * @property {"party" | "enemy" | "draw"} outcome
 * @property {number} overkill
 * @property {true} [passive]
 * @property {Cell[]} path
 * @property {string} pile
 * @property {string} pointer
 * @property {number} [position]
 * @property {number} projectile
 * @property {number} [rank]
 * @property {string} reason
 * @property {string} resource
 * @property {true} [resumes]
 * @property {number} round
 * @property {number} [rounds]
 * @property {number} row
 * @property {number} seq
 * @property {number} [shield]
 * @property {string} [skill]
 * @property {number} slot
 * @property {string} source
 * @property {number} stacks
 * @property {string} target
 * @property {string[]} [targets]
 * @property {string} [template]
 * @property {true} [trap]
 * @property {number} turns
 * @property {string} type
 * @property {UnitView[]} units
 * @property {number} [value]
 * @property {string} variable
 * @property {number} wave
 * @property {number} zone
 */

/** @type {Record<string, string>} */
export const SENTENCES = {
  battle_start: "The battle begins",
  battle_end: "The battle ends. Outcome: {outcome} ({reason})",
  round_start: "Round {round}",
  round_end: "Round {round} ends",
  turn_start: "{source}'s [{extra} ]turn",
  turn_end: "{source}'s turn ends",
  skip: "{source} skips: {reason}",
  cast: "{source} casts {skill}[ on {targets}][ at {cell}]",
  fizzle: "{source}'s {skill} fizzles: {reason}",
  miss: "{source}'s {skill} misses {target}",
  damage: "{target} loses {amount} HP to {source}['s {buff}][, {absorbed} absorbed]",
  heal: "{target} gains {amount} HP from {source}['s {buff}]",
  revive: "{source} revives {target} with {hp} HP",
  resource: "{target}'s {resource} changes by {amount}: now {value}[, shared by {covers}]",
  buff_added: "{target} gains {buff}[ x{stacks}][, covering {covers},][ for {duration}][, shield {shield}]",
  buff_removed: "{target} loses {buff}[, covering {covers}]: {reason}",
  trigger: "{source}'s {buff} triggers",
  death: "{target} dies, killed by {source}",
  chain_cut: "The chain of reactions is cut at {source}'s {buff}",
  warning: "Warning: {reason} at {pointer}",
  max_hp_changed: "{target}'s maximum HP is now {max_hp}",
  resource_max_changed: "{target}'s maximum {resource} is now {max}",
  declare: "{source} declares {skill}",
  cut_in: "{source} cuts in",
  extra_turn: "{target} is given an extra turn",
  turn_shifted: "{target}'s turn shifts by {amount}",
  enter: "{source} enters",
  leave: "{source} leaves: {reason}",
  reposition: "{target} moves to row {row}, slot {slot}",
  summon: "{source} summons {target}",
  transform: "{target} changes form[ to {template}]",
  redirect: "{buff} turns it from {source} to {target}",
  buff_changed: "{target}'s {buff} is now x{stacks}[ for {duration}]",
  skill_gained: "{target} gains the skill {skill}",
  skill_lost: "{target} loses the skill {skill}",
  skill_changed: "{target}'s {skill}: rank {rank}, cooldown {cooldown}[, charges {charges}]",
  hp_paid: "{target} pays {amount} HP",
  variable: "{target}'s {variable} is now {value}[, shared by {covers}]",
  adjusted: "The game master changes {units}",
  windup: "{source} winds up {skill}[ on {targets}][ at {cell}]: {turns} to go",
  channel: "{source} channels {skill}: {turns} to go",
  interrupt: "{source} interrupts {target}'s {skill}[, which {resumes}]",
  move: "{target} moves ({reason}): {path}",
  collide: "{target} collides with a {reason}, {amount} short",
  zone_added: "{source} lays {buff}[ as a {trap}]",
  zone_removed: "{source}'s {buff} leaves the ground: {reason}",
  projectile: "{source} fires a {flight} projectile[ at {target}][ toward {cell}]",
  projectile_moved: "{source}'s projectile reaches {cell}",
  impact: "{source}'s projectile hits {target}",
  projectile_ended: "{source}'s projectile ends: {reason}",
  decision: "{source} decides: {node}",
  threat: "{target}[ {forgets} all, and] now minds {source} by {value}",
  wave_start: "Wave {wave}",
  spawn: "{units} arrives",
  cue: "Cue {name} on {target}",
  chosen: "{source} chooses as {input}:[ {value}][ {mode}][ {cell}][ {target}][ card {card}]",
  card_created: "{target} gets a new {skill}[ in {into}]",
  card_moved: "{target}'s {skill} goes[ from {from}][ to {into}]",
  card_changed: "{target}'s {skill} is at rank {rank}[, with {field} {value}]",
  shuffle: "{target} shuffles[ {from} into] {pile}",
  intent: "{source} shows its intent[: {skill}][ on {targets}][: {node}]",
  next_order: "The next round's order[: {order}]",
};
