#include "resolver/mechanics/health.hpp"

#include <cassert>

#include "resolver/log/credit.hpp"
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

/// In its stages, `self` is a damage's source.
[[gnu::noinline]] Fixed pass_stages_as_source(Battle& battle, Context context, const DamageType& type, Fixed amount) {
  context[Who::kSelf] = context.source;
  return run_formula(battle, context, type.passage, amount);
}

/// Notes in the scratch the amount, and the stages that it passes.
[[gnu::always_inline]] inline Fixed pass_stages(Battle& battle, const Context& context, const DamageKind& kind,
                                                Fixed amount) {
  battle.scratch.base_damage = amount;
  battle.scratch.breakdown.clear();
  if (kind.type == nullptr) return amount;
  return context.self() == context.source ? run_formula(battle, context, kind.type->passage, amount)
                                          : pass_stages_as_source(battle, context, *kind.type, amount);
}

/// For an amount that is not negative, and so has no sign to extend.
Int128 as_sum(Fixed amount) { return Int128{static_cast<std::uint64_t>(amount.micros)}; }

/// Credits the context's source, and its skill or buff, for an event with these few fields.
[[gnu::always_inline]] inline void credit(const Battle& battle, simulation::Statistics& statistics, EventType type,
                                          const Context& context, UnitId target, Fixed amount = kZero) {
  if (rarely(context.source == UnitId::kNone)) return;
  const Credit earned = credit_for(type, context.source, target, amount, battle.revision(),
                                   [&](UnitId id) { return battle.units[id].side; });
  const simulation::Effects effects{as_sum(earned.damage), as_sum(earned.healing), earned.kills};
  if (context.skill != nullptr) {
    statistics.skill(context.source, context.skill->id).effects.add(effects);
  } else if (context.buff != Symbol::kNone) {
    statistics.buff(context.source, context.buff).effects.add(effects);
  } else {
    statistics.unit(context.source).effects.add(effects);
  }
}

struct Absorption {
  Fixed amount;
  bool spent_a_shield = false;
};

[[gnu::noinline]] Absorption absorb(Battle& battle, const Unit& victim, Fixed damage) {
  Absorption absorption;
  for (const auto& [buff, instance] : std::span{victim.buffs}.subspan(victim.lasting_buffs)) {
    if (!buff->shield) continue;
    Fixed& shield = battle.instances[instance].shield;
    const Fixed taken = std::min(shield, damage - absorption.amount);
    shield -= taken;
    absorption.amount += taken;
    absorption.spent_a_shield |= !shield;
  }
  return absorption;
}

/// Within its bounds. Gives the real change.
Fixed move_gauge(Gauge& gauge, Fixed amount) {
  const Fixed before = std::exchange(gauge.value, clamp(gauge.value + amount, kZero, gauge.max));
  return {gauge.value.micros - before.micros};
}

/// Damage that has passed its stages and `before` triggers.
struct Hit {
  /// None if a trigger has cancelled it.
  UnitId target = UnitId::kNone;
  Fixed amount;
  /// Among the sink's details. Until something needs it there, it is empty, and its steps are in the scratch.
  Slice breakdown;
};

[[gnu::noinline]] Slice copy_breakdown(Battle& battle) {
  std::vector<Detail>& details = battle.sink.details;
  const auto begin = static_cast<std::uint32_t>(details.size());
  details.emplace_back() = {.name = word("base"), .amount = battle.scratch.base_damage};
  for (const Detail& stage : battle.scratch.breakdown) details.push_back(stage);
  return {begin, static_cast<std::uint32_t>(details.size())};
}

/// Empty if nothing would read it.
[[gnu::always_inline]] inline Slice write_breakdown(Battle& battle) {
  return rarely(battle.sink.keeps_all) || rarely(battle.rules->ledger.reads_breakdowns) ? copy_breakdown(battle)
                                                                                        : Slice{};
}

Symbol name_of(const DamageKind& kind) { return kind.type != nullptr ? kind.type->id : Symbol::kNone; }

/// For an amount that has just passed its stages.
Hit intercept_hit(Battle& battle, const Context& context, Fixed amount, const DamageKind& kind) {
  if (!may_be_heard(battle, Phase::kBefore, EventType::kDamage, context.source, context.target()))
    return {context.target(), amount};
  Event& draft = begin_draft(battle, EventType::kDamage, context);
  draft.names[Event::kWord] = name_of(kind);
  draft.numbers[Event::kAmount] = amount;
  draft.details = write_breakdown(battle);
  return intercept(battle) ? Hit{draft.target, draft.amount(), draft.details} : Hit{};
}

/// Leaves the target of a hit that is about to be published to the death check.
[[gnu::noinline]] void wound_mortally(Battle& battle, const Event& hit) {
  Unit& victim = battle.units[hit.target];
  victim.overkill += hit.numbers[Event::kOverkill];
  if (!hit.amount()) return;
  victim.mortal_hit = battle.next_seq - 1;
  victim.mortal_event = battle.sink.last();
  battle.stack.death_check.is_due = battle.stack.death_check.has_wounded = true;
  battle.stack.idle = false;
}

[[gnu::noinline]] void remove_spent_shields(Battle& battle, const Context& context) {
  remove_passing_buffs(battle, context, context.target(), word("used_up"),
                       [](const Instance& instance) { return instance.buff->shield && !instance.shield; });
}

[[gnu::noinline, gnu::flatten]] void take_what_is_spent(Battle& battle, const Context& of_hit, UnitId target, Seq hit) {
  Context context = of_hit;
  context.cause = hit;
  context[Who::kTarget] = target;
  if (!battle.units[target].hp.value && usually(!battle.rules->battle.death_check)) die(battle, context);
  if (rarely(battle.units[target].shields != 0)) remove_spent_shields(battle, context);
}

/// A plain hit meets no shield, feeds no threat and needs no death check. The compiler drops those cases for it.
[[gnu::always_inline]] inline EventRef land_hit(Battle& battle, const Context& context, const Hit& hit,
                                                const DamageKind& kind, bool is_plain) {
  Unit& victim = battle.units[hit.target];
  const Fixed total = round(std::max(hit.amount, kZero));
  const Absorption absorbed =
      is_plain || victim.shields == 0 || kind.ignores_shields ? Absorption{} : absorb(battle, victim, total);
  // None of these can leave the range, since each takes a part from its whole.
  const Fixed through{total.micros - absorbed.amount.micros};
  const Fixed lost = std::min(through, victim.hp.value);
  victim.hp.value.micros -= lost.micros;
  if (!is_plain && battle.rules->battle.threat)
    feed_threat_by_damage(battle, context.source, hit.target, lost + absorbed.amount);
  add_up(battle, [&](simulation::Statistics& statistics) {
    statistics.unit(hit.target).damage_taken += as_sum(lost);
    credit(battle, statistics, EventType::kDamage, context, hit.target, lost);
  });

  const Seq seq = battle.next_seq;
  const bool is_mortal = !is_plain && !victim.hp.value && battle.rules->battle.death_check;
  const bool is_heard = may_be_heard(battle, Phase::kOn, EventType::kDamage, context.source, hit.target);
  EventRef logged = kDraft;
  if (is_heard || kind.is_followed_up || is_mortal || rarely(battle.sink.keeps_all)) {
    const Slice breakdown = hit.breakdown.empty() ? write_breakdown(battle) : hit.breakdown;
    Event& event = begin_event(battle, EventType::kDamage, context);
    event.target = hit.target;
    event.names[Event::kWord] = name_of(kind);
    event.details = breakdown;
    event.numbers = {lost, victim.hp.value, absorbed.amount, Fixed{through.micros - lost.micros}};
    if (is_mortal) wound_mortally(battle, event);
    logged = battle.sink.last();
    publish_unheard(battle);
    if (is_heard) raise_reactions(battle, seq, event);
  } else {
    count_event(battle);
  }
  if (!victim.hp.value || absorbed.spent_a_shield) take_what_is_spent(battle, context, hit.target, seq);
  settle_caps(battle, seq);
  return logged;
}

[[gnu::noinline]] EventRef land_any_hit(Battle& battle, const Context& context, const Hit& hit,
                                        const DamageKind& kind) {
  return hit.target != UnitId::kNone ? land_hit(battle, context, hit, kind, false) : kDraft;
}

[[gnu::noinline]] EventRef intercept_and_land(Battle& battle, const Context& context, Fixed amount,
                                              const DamageKind& kind) {
  return land_any_hit(battle, context, intercept_hit(battle, context, amount, kind), kind);
}

/// It makes up for a unit's overkill before it gives HP.
void gain_hp(Battle& battle, const Context& context, UnitId target, Fixed amount) {
  Unit& unit = battle.units[target];
  if (rarely(unit.overkill)) {
    const Fixed made_up = clamp(amount, kZero, unit.overkill);
    unit.overkill -= made_up;
    amount -= made_up;
  }
  const Fixed gained = move_gauge(unit.hp, amount);
  if (rarely(battle.rules->battle.threat)) feed_threat_by_healing(battle, context.source, target, gained);
  add_up(battle, [&](auto& statistics) { credit(battle, statistics, EventType::kHeal, context, target, gained); });
  settle_caps(battle, log_event(battle, EventType::kHeal, context, target, [&](Event& event) {
                event.numbers = {gained, unit.hp.value};
              }));
}

}  // namespace

EventRef deal_damage(Battle& battle, const Context& context, const Formula& amount, const DamageKind& kind) {
  const bool is_one_program = kind.type != nullptr && usually(battle.specialisations != nullptr) &&
                              usually(!battle.rules->ledger.reads_breakdowns) &&
                              usually(context.self() == context.source);
  const Fixed staged = is_one_program ? run_through_stages(battle, context, amount, kind.type->passage)
                                      : pass_stages(battle, context, kind, evaluate(battle, amount, context));
  if (rarely(!battle.rules->has_plain_hits) || rarely(battle.units[context.target()].shields != 0) ||
      may_be_heard(battle, Phase::kBefore, EventType::kDamage, context.source, context.target()))
    return intercept_and_land(battle, context, staged, kind);
  return land_hit(battle, context, {context.target(), staged}, kind, true);
}

[[gnu::noinline]] EventRef trade_blows(Battle& battle, const Context& context, const Formula& forth,
                                       const Formula& returned, const DamageKind& kind) {
  const Fixed amount = evaluate(battle, forth, context);
  const Fixed amount_back = evaluate(battle, returned, context);
  Context back = context;
  back.source = back[Who::kSelf] = context.target();
  back[Who::kTarget] = context.source;
  const auto work_out = [&](const Context& in, Fixed base) {
    Hit hit = intercept_hit(battle, in, pass_stages(battle, in, kind, base), kind);
    if (hit.breakdown.empty()) hit.breakdown = write_breakdown(battle);
    return hit;
  };
  const auto land = [&](const Context& in, const Hit& hit) {
    // A redirect may have sent both to one unit.
    const bool lands = hit.target != UnitId::kNone && battle.units[hit.target].alive();
    return lands ? land_any_hit(battle, in, hit, kind) : kDraft;
  };
  EventRef logged = kDraft;
  as_one_change(battle, [&] {
    const Hit first = work_out(context, amount);
    const Hit second = battle.units[context.source].active() ? work_out(back, amount_back) : Hit{};
    logged = land(context, first);
    land(back, second);
  });
  return logged;
}

void die(Battle& battle, const Context& context) {
  assert(battle.units[context.target()].alive() && !battle.units[context.target()].hp.value);
  Unit& unit = battle.units[context.target()];
  set_standing(battle, unit, Life::kDying, unit.place);
  unit.death = unit.departure = battle.next_seq;
  unit.death_round = static_cast<std::int16_t>(battle.round);
  unit.fled = false;
  unit.overkill = kZero;
  battle.queue.paces[context.target()].empty_gauge();
  add_up(battle, [&](simulation::Statistics& statistics) {
    ++statistics.unit(context.target()).deaths;
    credit(battle, statistics, EventType::kDeath, context, context.target());
  });
  log_event(battle, EventType::kDeath, context, context.target());
}

void heal(Battle& battle, const Context& context, Fixed amount) {
  if (rarely(battle.rules->battle.threat)) battle.spend_work(work::of(battle.units.size(), work::kSmall));
  UnitId target = context.target();
  if (may_be_heard(battle, Phase::kBefore, EventType::kHeal, context.source, target)) {
    Event& draft = begin_draft(battle, EventType::kHeal, context);
    draft.numbers[Event::kAmount] = amount;
    if (!intercept(battle)) return;
    target = draft.target;
    amount = draft.amount();
  }
  gain_hp(battle, context, target, round(std::max(amount, kZero)));
}

void restore_hp(Battle& battle, const Context& context, Fixed amount) {
  gain_hp(battle, context, context.target(), round(amount));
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
    const Fixed gained = move_gauge(battle.units[id].hp, std::max(round(amount), kOne));
    add_up(battle, [&](auto& statistics) { ++statistics.unit(id).revivals; });
    settle_caps(battle, log_event(battle, EventType::kRevive, context, id, [&](Event& event) {
                  event.numbers = {gained, battle.units[id].hp.value};
                }));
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
  Gauge& gauge = battle.resource(context.target(), resource);
  const Fixed change = move_gauge(gauge, round(amount));
  settle_caps(battle, log_event(battle, EventType::kResource, context, context.target(), [&](Event& event) {
                event.names[Event::kWord] = battle.rules->resources[resource].id;
                if (battle.rules->resources[resource].shared) event.names[Event::kOtherWord] = word("team");
                event.numbers = {change, gauge.value};
              }));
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
  static constexpr std::array kCovers{Symbol::kNone, word("team"), word("all")};
  const Variable& rule = battle.rules->variables[id];
  Fixed& held = battle.variable(context.target(), id);
  const Fixed before = std::exchange(held, clamp(value, rule.min, rule.max));
  settle_caps(battle, log_event(battle, EventType::kVariable, context, context.target(), [&](Event& event) {
                event.names[Event::kWord] = rule.id;
                event.names[Event::kOtherWord] = kCovers[index_of(rule.holder)];
                event.numbers = {held - before, held};
              }));
}

}  // namespace riposte
