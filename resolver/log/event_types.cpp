#include "resolver/log/event_types.hpp"

#include <algorithm>

#include "resolver/log/views.hpp"

namespace riposte {
namespace {

using Kind = EventField::Kind;
using enum EventType;

EventField number(std::string_view name, Event::NumberSlot slot) { return {name, Kind::kNumber, slot}; }
EventField named(std::string_view name, Event::NameSlot slot, Domain domain) {
  return {name, Kind::kName, slot, domain};
}

EventField one_of(std::string_view name, std::vector<std::string_view> words, Event::NameSlot slot = Event::kWord) {
  return {name, Kind::kName, slot, Domain::kListedWords, std::move(words)};
}

EventField optional(EventField field) {
  field.optional = true;
  return field;
}

EventField late(EventField field) {
  field.early = false;
  return field;
}

EventField undigested(EventField field) {
  field.digested = false;
  return field;
}

/// For what only some rulesets add to an event that all have.
EventField addition(EventField field) { return undigested(optional(std::move(field))); }

EventSpec unlogged(EventSpec spec) {
  spec.hearable = spec.logged = false;
  return spec;
}

EventSpec unheard(EventSpec spec) {
  spec.hearable = false;
  return spec;
}

std::vector<EventSpec> make_specs() {
  const EventField source{"source", Kind::kSource};
  const EventField target{"target", Kind::kTarget};
  const EventField skill = named("skill", Event::kSkill, Domain::kSkill);
  const EventField buff = named("buff", Event::kBuff, Domain::kBuff);
  const EventField resource = named("resource", Event::kWord, Domain::kResource);
  const EventField amount = number("amount", Event::kAmount);
  const EventField hp = late(number("hp", Event::kValue));
  const EventField value = number("value", Event::kValue);
  const EventField instance = late(number("instance", Event::kInstance));
  const EventField stacks = number("stacks", Event::kStacks);
  const EventField duration = late(optional({"duration", Kind::kAmounts}));
  const EventField shield = late(optional(number("shield", Event::kShield)));
  const EventField covers = addition(one_of("covers", {kCoveredWords.begin(), kCoveredWords.end()}, Event::kOtherWord));
  const EventField form = named("template", Event::kWord, Domain::kTemplate);
  const EventField row = number("row", Event::kRow);
  const EventField slot = number("slot", Event::kSlot);
  const EventField units{"units", Kind::kViews};
  EventField charges = optional(number("charges", Event::kCharges));
  charges.absent = -kOne;
  const std::vector<EventField> skill_state{
      source, target, skill, number("rank", Event::kRank), number("cooldown", Event::kCooldown), charges};
  const EventField targets{"targets", Kind::kUnits};
  const EventField cell = optional({"cell", Kind::kCell, Event::kCell});
  const EventField turns = number("turns", Event::kTurns);
  const EventField zone = number("zone", Event::kInstance);
  const EventField projectile = number("projectile", Event::kInstance);
  const EventField card{"card", Kind::kNumber, Event::kCard, Domain::kCard};
  const EventField from = optional(named("from", Event::kOtherWord, Domain::kPile));
  const EventField into = optional(named("into", Event::kWord, Domain::kPile));
  const EventField position = optional(number("position", Event::kPosition));
  const EventField rank = number("rank", Event::kRank);
  EventField any_value = optional(value);
  any_value.absent = Event::kNoValue;
  // Rules can be rearranged without changing a digest.
  const EventField pointer = undigested(named("pointer", Event::kOtherWord, Domain::kAnyText));

  return {
      {kBattleStart,
       "battle_start",
       "The battle begins<: {units}>",
       "The battle begins. `units` shows each as it starts.",
       {units}},
      unheard({kBattleEnd,
               "battle_end",
               "The battle ends. Outcome: {outcome} ({reason})",
               "The battle is over.",
               {one_of("outcome", {"party", "enemy", "draw"}, Event::kOtherWord),
                one_of("reason", {"defeat", "fled", "round_limit", "work_limit", "surrender", "timeout", "objective",
                                  "invalid_claim"})}}),
      {kRoundStart,
       "round_start",
       "Round {round}<: {order}>",
       "A round begins, with the units in `order`.",
       {{"order", Kind::kUnits}}},
      {kRoundEnd, "round_end", "Round {round} ends", "Every unit has had its turn.", {}},
      {kTurnStart,
       "turn_start",
       "{source}'s [{extra} ]turn",
       "A unit's turn begins.",
       {source, addition({"extra", Kind::kFlag, Event::kExtra})}},
      {kTurnEnd, "turn_end", "{source}'s turn ends", "A unit's turn ends.", {source}},
      {kSkip,
       "skip",
       "{source} skips: {reason}",
       "A unit does not act.",
       {source, one_of("reason", {"stunned", "no_usable_skill", "recovering", "waiting"})}},
      {kCast,
       "cast",
       "{source} casts {skill}[ on {targets}][ at {cell}]",
       "A unit casts a skill. One that is aimed at a cell has `cell`, and may have no targets. A card's has `card`.",
       {source, skill, targets, addition(cell), addition(card)}},
      {kFizzle,
       "fizzle",
       "{source}'s {skill} fizzles: {reason}",
       "A skill that was to be cast is not.",
       {source, skill,
        one_of("reason", {"dead", "absent", "stunned", "silenced", "forbidden", "no_target", "cancelled", "cooldown",
                          "charges", "cost", "condition", "forgotten", "no_input"})}},
      {kMiss,
       "miss",
       "{source}'s {skill} misses {target}",
       "A skill misses one of its targets.",
       {source, skill, target}},
      {kDamage,
       "damage",
       "{target} loses {amount} HP to {source}['s {buff}][, {absorbed} absorbed]<[, {overkill} overkill]: {hp} left[ "
       "({breakdown})]>",
       "A hit lands. `amount` is the HP really lost, `absorbed` went to shields, and `hp` is what is left. `breakdown` "
       "gives the amount after each stage and `before` buff.",
       {source,
        target,
        optional(skill),
        optional(buff),
        optional(named("damage_type", Event::kWord, Domain::kDamageType)),
        amount,
        late(number("absorbed", Event::kAbsorbed)),
        late(number("overkill", Event::kOverkill)),
        hp,
        {"breakdown", Kind::kBreakdown}}},
      {kHeal,
       "heal",
       "{target} gains {amount} HP from {source}['s {buff}]<: now {hp}>",
       "A unit is healed. `amount` is the HP really gained.",
       {source, target, optional(skill), optional(buff), amount, hp}},
      {kRevive,
       "revive",
       "{source} revives {target} with {hp} HP",
       "A dead unit returns.",
       {source, target, optional(skill), optional(buff), amount, hp}},
      {kResource,
       "resource",
       "{target}'s {resource} changes by {amount}: now {value}[, shared by {covers}]",
       "A resource changes by `amount`, to `value`. A shared one has `covers`.",
       {source, target, optional(skill), optional(buff), resource, amount, value, covers}},
      {kBuffAdded,
       "buff_added",
       "{target} gains {buff}[ x{stacks}][, covering {covers},][ for {duration}][, shield {shield}]",
       "A buff arrives or is applied again. The numbers are its new totals.",
       {source, target, buff, instance, stacks, duration, shield, covers,
        late(addition({"passive", Kind::kFlag, Event::kPassive}))}},
      {kBuffRemoved,
       "buff_removed",
       "{target} loses {buff}[, covering {covers}]: {reason}",
       "A buff leaves.",
       {target, buff, instance,
        one_of("reason", {"expired", "used_up", "removed", "replaced", "death", "stolen", "source_lost", "left_field",
                          "skill_lost", "transformed", "left_zone", "wave_end"}),
        covers}},
      {kTrigger,
       "trigger",
       "{source}'s {buff} triggers",
       "A buff that `source` bears reacts.",
       {source, buff, instance}},
      {kDeath,
       "death",
       "{target} dies, killed by {source}",
       "A unit dies: as its HP reaches 0, or at the `death_check`.",
       {source, target}},
      unheard({kChainCut,
               "chain_cut",
               "The chain of reactions is cut at {source}'s {buff}",
               "The trigger at `pointer` would have passed `max_chain`, and did not run.",
               {source, buff, pointer}}),
      unheard({kWarning,
               "warning",
               "Warning: {reason} at {pointer}",
               "The formula or action at `pointer` went out of bounds.",
               {one_of("reason", {"overflow", "division_by_zero", "negative_root", "bad_exponent", "hit_limit",
                                  "stack_limit", "buff_limit", "summon_limit", "extra_turn_limit", "zone_limit",
                                  "projectile_limit", "no_room", "act_limit", "card_limit", "cast_limit"}),
                pointer}}),
      {kMaxHpChanged,
       "max_hp_changed",
       "{target}'s maximum HP is now {max_hp}<, with {hp} left>",
       "A unit's `max_hp` changes, which may lower its `hp`.",
       {target, number("max_hp", Event::kMax), hp}},
      {kResourceMaxChanged,
       "resource_max_changed",
       "{target}'s maximum {resource} is now {max}<, with {value} left>",
       "A resource's `max` changes, which may lower its `value`.",
       {target, resource, number("max", Event::kMax), value}},
      {kDeclare,
       "declare",
       "{source} declares {skill}",
       "A unit chooses its skill at the start of the round.",
       {source, skill}},
      {kCutIn, "cut_in", "{source} cuts in", "A unit is about to cast a skill between turns.", {source, skill}},
      {kExtraTurn,
       "extra_turn",
       "{target} is given an extra turn",
       "A unit will take an extra turn.",
       {source, target}},
      {kTurnShifted,
       "turn_shifted",
       "{target}'s turn shifts by {amount}<[: next are {order}]>",
       "A unit's turn moves later, or with a negative `amount` sooner. `order` is the rest of the round.",
       {source, target, amount, {"order", Kind::kUnits}}},
      {kEnter,
       "enter",
       "{source} enters",
       "A unit takes the field, from the bench or as a summon.",
       {source, row, slot}},
      {kLeave,
       "leave",
       "{source} leaves: {reason}",
       "A unit leaves the field: for the bench if `switched` or `replaced`, or else for good.",
       {source, one_of("reason", {"switched", "replaced", "fled", "expired", "dismissed", "death"})}},
      {kReposition,
       "reposition",
       "{target} moves to row {row}, slot {slot}",
       "A unit takes another position. One that shifts along its line is its own `source`.",
       {source, target, row, slot}},
      {kSummon,
       "summon",
       "{source} summons {target}",
       "A new unit joins. `units` shows it.",
       {source, target, form, units}},
      {kTransform,
       "transform",
       "{target} changes form[ to {template}]",
       "A unit takes a template's form, or with no `template` its own again. `units` shows it.",
       {source, target, optional(form), units}},
      unlogged(
          {kHit,
           "hit",
           "",
           "A skill is about to reach one target, past its `accuracy`. It is only for `before`, and is not logged.",
           {source, skill, target}}),
      {kRedirect,
       "redirect",
       "{buff} turns it from {source} to {target}",
       "What was meant for `source` goes to `target`.",
       {source, target, buff}},
      {kBuffChanged,
       "buff_changed",
       "{target}'s {buff} is now x{stacks}[ for {duration}]",
       "A buff's stacks or duration change. The numbers are its new totals.",
       {source, target, buff, instance, stacks, duration, shield, covers}},
      {kSkillGained, "skill_gained", "{target} gains the skill {skill}",
       "A unit gains a skill, at the front of its list.", skill_state},
      {kSkillLost, "skill_lost", "{target} loses the skill {skill}", "A unit loses a skill.", {source, target, skill}},
      {kSkillChanged, "skill_changed", "{target}'s {skill}: rank {rank}, cooldown {cooldown}[, charges {charges}]",
       "A skill's rank or charges change, or an action changes its cooldown. The numbers are its new totals.",
       skill_state},
      {kHpPaid,
       "hp_paid",
       "{target} pays {amount} HP<: {hp} left>",
       "A unit pays HP for a skill.",
       {source, target, skill, amount, hp}},
      {kVariable,
       "variable",
       "{target}'s {variable} is now {value}[, shared by {covers}]",
       "A variable changes by `amount`, to `value`. A side's or the battle's has `covers`.",
       {source, target, named("variable", Event::kWord, Domain::kVariable), amount, value, covers}},
      unheard({kAdjusted,
               "adjusted",
               "The game master changes {units}",
               "In `riposte play`, a game master sets a unit's HP or level. `units` shows it.",
               {target, units}}),
      {kWindup,
       "windup",
       "{source} winds up {skill}[ on {targets}][ at {cell}]: {turns} to go",
       "A skill will land in `turns` of its caster's turns.",
       {source, skill, targets, cell, turns}},
      {kChannel,
       "channel",
       "{source} channels {skill}: {turns} to go",
       "A caster spends a turn on a channel, which has `turns` more.",
       {source, skill, turns}},
      {kInterrupt,
       "interrupt",
       "{source} interrupts {target}'s {skill}[, which {resumes}]",
       "A wind-up or a channel is stopped, or with `resumes` paused.",
       {source, target, skill, optional({"resumes", Kind::kFlag, Event::kResumes})}},
      {kMove,
       "move",
       "{target} moves ({reason}): {path}",
       "A unit goes along `path`, `amount` cells, and stands on the last. `place` comes just before it enters or "
       "returns.",
       {source,
        target,
        one_of("reason", {"walk", "push", "pull", "teleport", "place"}),
        amount,
        {"path", Kind::kCells}}},
      {kCollide,
       "collide",
       "{target} collides with a {reason}, {amount} short",
       "A push or a pull is stopped `amount` cells short.",
       {source, target, one_of("reason", {"wall", "unit", "terrain"}), amount}},
      {kZoneAdded,
       "zone_added",
       "{source} lays {buff}[ as a {trap}]< on {cells}>",
       "A ground effect or a trap is laid.",
       {source,
        buff,
        zone,
        optional({"trap", Kind::kFlag, Event::kTrap}),
        optional(number("rounds", Event::kTurns)),
        {"cells", Kind::kCells}}},
      {kZoneRemoved,
       "zone_removed",
       "{source}'s {buff} leaves the ground: {reason}",
       "A ground effect or a trap is gone.",
       {source, buff, zone, one_of("reason", {"expired", "sprung"})}},
      {kProjectile,
       "projectile",
       "{source} fires a {flight} projectile[ at {target}][ toward {cell}]",
       "A projectile leaves its caster's cell. A homing one arrives at the end of `rounds` rounds.",
       {source, optional(target), optional(skill), optional(buff), projectile,
        one_of("flight", {"homing", "straight", "piercing"}), cell, optional(number("rounds", Event::kTurns))}},
      {kProjectileMoved,
       "projectile_moved",
       "{source}'s projectile reaches {cell}",
       "A straight or piercing projectile flies on.",
       {source, projectile, cell}},
      {kImpact,
       "impact",
       "{source}'s projectile hits {target}",
       "A projectile hits. Its actions follow.",
       {source, target, optional(skill), optional(buff), projectile}},
      {kProjectileEnded,
       "projectile_ended",
       "{source}'s projectile ends: {reason}",
       "A projectile is gone.",
       {source, projectile, one_of("reason", {"hit", "spent", "no_target"})}},
      unheard({kDecision,
               "decision",
               "{source} decides: {node}",
               "This node of a unit's behaviour makes its choice.",
               {source, undigested(named("node", Event::kWord, Domain::kAnyText))}}),
      {kThreat,
       "threat",
       "{target}[ {forgets} all, and] now minds {source} by {value}",
       "An action changes how much `target` minds `source`.",
       {source, target, amount, value, optional({"forgets", Kind::kFlag, Event::kForgets})}},
      {kWaveStart,
       "wave_start",
       "Wave {wave}",
       "The next wave is about to arrive. The first, which is the request's enemy, logs none.",
       {number("wave", Event::kAmount)}},
      {kSpawn, "spawn", "{units} arrives", "A unit of a wave joins. `units` shows it.", {target, form, units}},
      unheard({kCue,
               "cue",
               "Cue {name} on {target}",
               "Something for the client to show or play.",
               {source, target, undigested(named("name", Event::kWord, Domain::kAnyText))}}),
      unheard(
          {kChosen,
           "chosen",
           "{source} chooses as {input}:[ {value}][ {mode}][ {cell}][ {target}][ card {card}]",
           "A unit gives an input: a `value`, a `mode`, a `cell`, or one of its units or cards, which have an event "
           "each.",
           {source, named("input", Event::kWord, Domain::kAnyText), any_value,
            optional(named("mode", Event::kOtherWord, Domain::kAnyText)), cell, optional(target), optional(card)}}),
      {kCardCreated,
       "card_created",
       "{target} gets a new {skill}[ in {into}]",
       "A new card lies at `position` in a pile, from 1 at the top. With no `into`, there was no room for it. Only a "
       "side's view leaves out which card it is.",
       {source, target, optional(skill), optional(card), optional(rank), into, position}},
      {kCardMoved,
       "card_moved",
       "{target}'s {skill} goes[ from {from}][ to {into}]",
       "A card leaves a pile, comes to `position` in one, or both. It lies in none while it is played, while it "
       "changes hands, and once it is gone. Only a side's view leaves out which card it is.",
       {source, target, optional(skill), optional(card), from, into, position}},
      {kCardChanged,
       "card_changed",
       "{target}'s {skill} is at rank {rank}[, with {field} {value}]",
       "A card's rank changes, or one of its fields does, to `value`.",
       {source, target, skill, card, rank, optional(named("field", Event::kWord, Domain::kAnyText)), any_value}},
      {kShuffle,
       "shuffle",
       "{target} shuffles[ {from} into] {pile}",
       "A pile is shuffled, and takes all the cards of `from`. `cards` is the whole pile, from the top.",
       {source, target, named("pile", Event::kWord, Domain::kPile), from, {"cards", Kind::kNumbers}}},
      unheard({kIntent,
               "intent",
               "{source} shows its intent[: {skill}][ on {targets}][: {node}]",
               "A unit has chosen its next act: a `skill`, or the `node` of its behaviour that moves or waits. With "
               "neither, it will choose then.",
               {source, optional(skill), optional(targets),
                undigested(optional(named("node", Event::kWord, Domain::kAnyText)))}}),
      unheard({kNextOrder,
               "next_order",
               "The next round's order[: {order}]",
               "The `order` that the next `round_start` will have, if nothing changes before it.",
               {{"order", Kind::kUnits}}}),
  };
}

}  // namespace

const EventField* EventSpec::find(std::string_view field_name) const {
  const auto found = std::ranges::find(fields, field_name, &EventField::name);
  return found == fields.end() ? nullptr : &*found;
}

bool EventSpec::has(EventField::Kind kind) const {
  return std::ranges::find(fields, kind, &EventField::kind) != fields.end();
}

std::span<const EventSpec> event_specs() {
  static const std::vector<EventSpec> specs = make_specs();
  return specs;
}

}  // namespace riposte
