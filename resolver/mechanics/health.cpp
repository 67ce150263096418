#include "resolver/mechanics/health.hpp"

#include <cassert>
#include <optional>

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/lines.hpp"
#include "resolver/mechanics/movement.hpp"
#include "resolver/mechanics/passives.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/threat.hpp"
#include "resolver/mechanics/triggers.hpp"
#include "resolver/mechanics/zones.hpp"

namespace riposte {
namespace {

void pass_stages(Battle& battle, const Context& context, const DamageType& type) {
  Context staging = context;
  staging[Who::kSelf] = context.source;
  staging.event = kDraft;
  run_formula(battle, type.passage, staging);
}

struct Absorption {
  Fixed amount;
  bool spent_a_shield = false;
};

Absorption absorb(Battle& battle, const Unit& victim, Fixed damage) {
  Absorption absorption;
  for (const auto& [buff, instance] : victim.buffs) {
    if (!buff->shield) continue;
    Fixed& shield = battle.instances[instance].shield;
    const Fixed taken = std::min(shield, damage - absorption.amount);
    shield -= taken;
    absorption.amount += taken;
    absorption.spent_a_shield |= !shield;
  }
  return absorption;
}

/// Moves a gauge by `amount`, within its bounds, and publishes the last event with the real change.
void move_gauge(Battle& battle, Gauge& gauge, Fixed amount) {
  const Fixed value = clamp(gauge.value + amount, kZero, gauge.max);
  Event& event = battle.sink.events.back();
  event.numbers[Event::kAmount] = value - gauge.value;
  event.numbers[Event::kValue] = gauge.value = value;
  if (event.type == EventType::kHeal && battle.rules->battle.threat) feed_threat(battle, event);
  settle_caps(battle, publish(battle));
}

/// Makes the draft of a hit, through its stages and `before` triggers. False if one cancels it.
[[gnu::always_inline]] inline bool draft_hit(Battle& battle, const Context& context, Fixed amount,
                                             const DamageType* type) {
  Event& draft = begin_draft(battle, EventType::kDamage, context);
  draft.numbers[Event::kAmount] = amount;
  add_detail(battle, draft, {.name = word("base"), .amount = amount});
  if (type != nullptr) {
    draft.names[Event::kWord] = type->id;
    pass_stages(battle, context, *type);
  }
  return !battle.cache.listens.contains(Phase::kBefore, EventType::kDamage) || intercept(battle);
}

/// Leaves the target of a hit that is about to be published to the death check.
[[gnu::noinline]] void wound_mortally(Battle& battle, const Event& hit) {
  Unit& victim = battle.units[hit.target];
  victim.overkill += hit.numbers[Event::kOverkill];
  if (!hit.amount()) return;
  victim.mortal_hit = battle.next_seq - 1;
  battle.stack.death_check.is_due = battle.stack.death_check.has_wounded = true;
  battle.stack.idle = false;
}

[[gnu::always_inline]] inline Seq land_hit(Battle& battle, const Context& context, bool ignores_shields) {
  Event& event = log_draft(battle);
  const UnitId target = event.target;
  Unit& victim = battle.units[target];
  const Fixed total = std::max(round(event.amount()), kZero);
  const Absorption absorbed = ignores_shields ? Absorption{} : absorb(battle, victim, total);
  // None of these can leave the range, since each takes a part from its whole.
  const Fixed through{total.micros - absorbed.amount.micros};
  const Fixed lost = std::min(through, victim.hp.value);
  victim.hp.value.micros -= lost.micros;
  event.numbers = {lost, victim.hp.value, absorbed.amount, Fixed{through.micros - lost.micros}};
  if (!victim.hp.value && battle.rules->battle.death_check) wound_mortally(battle, event);
  if (battle.rules->battle.threat) feed_threat(battle, event);
  const Seq seq = publish(battle);

  if (!victim.hp.value || absorbed.spent_a_shield) {
    Context after = context;
    after.cause = seq;
    after[Who::kTarget] = target;
    if (!victim.hp.value && !battle.rules->battle.death_check) die(battle, after);
    remove_buffs(battle, after, target, word("used_up"),
                 [](const Instance& instance) { return instance.buff->shield && !instance.shield; });
  }
  settle_caps(battle, seq);
  return seq;
}

/// Publishes the last event, a heal. It makes up for a unit's overkill before it gives HP.
void gain_hp(Battle& battle, Unit& unit, Fixed amount) {
  if (unit.overkill) [[unlikely]] {
    const Fixed made_up = clamp(amount, kZero, unit.overkill);
    unit.overkill -= made_up;
    amount -= made_up;
  }
  move_gauge(battle, unit.hp, amount);
}

}  // namespace

Seq deal_damage(Battle& battle, const Context& context, Fixed amount, const DamageKind& kind) {
  return draft_hit(battle, context, amount, kind.type) ? land_hit(battle, context, kind.ignores_shields) : 0;
}

Seq trade_blows(Battle& battle, const Context& context, Fixed amount, Fixed amount_back, const DamageKind& kind) {
  Context back = context;
  back.source = back[Who::kSelf] = context.target();
  back[Who::kTarget] = context.source;
  const auto draft = [&](const Context& in, Fixed of) {
    return draft_hit(battle, in, of, kind.type) ? std::optional{draft_of(battle)} : std::nullopt;
  };
  const auto land = [&](const Context& in, const std::optional<Event>& hit) -> Seq {
    // A redirect may have sent both to one unit.
    if (!hit || !battle.units[hit->target].alive()) return 0;
    draft_of(battle) = *hit;
    return land_hit(battle, in, kind.ignores_shields);
  };
  Seq seq = 0;
  as_one_change(battle, [&] {
    const std::optional<Event> first = draft(context, amount);
    const std::optional<Event> second = battle.units[context.source].active() ? draft(back, amount_back) : std::nullopt;
    seq = land(context, first);
    land(back, second);
  });
  return seq;
}

void die(Battle& battle, const Context& context) {
  assert(battle.units[context.target()].alive() && !battle.units[context.target()].hp.value);
  Unit& unit = battle.units[context.target()];
  set_standing(battle, unit, Life::kDying, unit.place);
  unit.death = unit.departure = battle.next_seq;
  unit.death_round = battle.round;
  unit.fled = false;
  unit.overkill = kZero;
  unit.died_at = unit.death + battle.left_out;
  battle.queue.paces[context.target()].empty_gauge();
  begin_event(battle, EventType::kDeath, context).target = context.target();
  publish(battle);
}

void heal(Battle& battle, const Context& context, Fixed amount) {
  if (battle.rules->battle.threat) battle.spend_work(work::of(battle.units.size(), work::kSmall));
  begin_draft(battle, EventType::kHeal, context).numbers[Event::kAmount] = amount;
  if (battle.cache.listens.contains(Phase::kBefore, EventType::kHeal) && !intercept(battle)) return;
  const Event& event = log_draft(battle);
  gain_hp(battle, battle.units[event.target], std::max(round(event.amount()), kZero));
}

void restore_hp(Battle& battle, const Context& context, Fixed amount) {
  begin_event(battle, EventType::kHeal, context).target = context.target();
  gain_hp(battle, battle.units[context.target()], round(amount));
}

bool stand_up(Battle& battle, const Context& context, GridCell wanted) {
  assert(!battle.units[context.target()].alive());
  Unit& unit = battle.units[context.target()];
  if (unit.place == Place::kField) {
    if (!has_room_in_row(battle, unit.side, unit.row) ||
        !claim_cell(battle, context, context.target(), wanted ? wanted : unit.at))
      return false;
    if (!holds_slot(battle, unit)) join_line(battle, context, context.target(), unit.row, unit.slot);
  }
  unit.life = Life::kDead;
  lose_to_death(battle, context.target(), context);
  set_standing(battle, unit, Life::kAlive, unit.place);
  return true;
}

void finish_revivals(Battle& battle, std::span<const Context> revivals, Fixed amount) {
  const bool settles_first = !battle.revision().clamps_midway;
  // Otherwise their HP would be cut to the maxima that they have without them.
  for (const Context& context : revivals) {
    if (settles_first && auras_move_caps(battle, context.target())) raise_auras(battle, &context, context.target());
  }
  for (const Context& context : revivals) {
    const UnitId id = context.target();
    if (settles_first) settle_max_hp(battle, id, context.cause);
    begin_event(battle, EventType::kRevive, context).target = id;
    move_gauge(battle, battle.units[id].hp, std::max(round(amount), kOne));
    raise_auras(battle, &context, id);
    cross_zones(battle, context, id, {});
  }
}

void revive(Battle& battle, const Context& context, Fixed amount) {
  as_one_change(battle, [&] {
    if (stand_up(battle, context, {})) finish_revivals(battle, {&context, 1}, amount);
  });
}

void change_resource(Battle& battle, const Context& context, ResourceId resource, Fixed amount) {
  Event& event = begin_event(battle, EventType::kResource, context);
  event.target = context.target();
  event.names[Event::kWord] = battle.rules->resources[resource].id;
  if (battle.rules->resources[resource].shared) event.names[Event::kOtherWord] = word("team");
  move_gauge(battle, battle.resource(context.target(), resource), round(amount));
}

void pay_hp(Battle& battle, const Context& context, Fixed amount) {
  Gauge& hp = battle.units[context.target()].hp;
  const Fixed paid = std::max(std::min(amount, hp.value - kOne), kZero);
  hp.value -= paid;
  Event& event = begin_event(battle, EventType::kHpPaid, context);
  event.target = context.target();
  event.numbers = {paid, hp.value};
  settle_caps(battle, publish(battle));
}

void set_variable(Battle& battle, const Context& context, VariableId id, Fixed value) {
  constexpr std::array kCovers{Symbol::kNone, word("team"), word("all")};
  const Variable& rule = battle.rules->variables[id];
  Fixed& held = battle.variable(context.target(), id);
  const Fixed before = std::exchange(held, clamp(value, rule.min, rule.max));
  Event& event = begin_event(battle, EventType::kVariable, context);
  event.target = context.target();
  event.names[Event::kWord] = rule.id;
  event.names[Event::kOtherWord] = kCovers[index_of(rule.holder)];
  event.numbers = {held - before, held};
  settle_caps(battle, publish(battle));
}

}  // namespace riposte
