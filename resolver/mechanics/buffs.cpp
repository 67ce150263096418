#include "resolver/mechanics/buffs.hpp"

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/interrupts.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/triggers.hpp"
#include "resolver/mechanics/zones.hpp"

namespace riposte {
namespace {

/// A buff's events have that buff's tags, and no others.
void name_buff(Event& event, const Buff& buff) {
  event.names[Event::kSkill] = Symbol::kNone;
  event.names[Event::kBuff] = buff.id;
  event.names[Event::kOtherWord] = covers_word(buff);
  event.tags = 0;
}

Event& begin_buff_event(Battle& battle, EventType type, const Context& context, InstanceId id) {
  Event& event = begin_event(battle, type, context);
  name_buff(event, *battle.instances[id].buff);
  event.target = battle.instances[id].bearer;
  event.numbers[Event::kInstance] = Fixed::from_whole(static_cast<std::int64_t>(id));
  return event;
}

void publish_buff_event(Battle& battle, InstanceId id) {
  const Seq seq = publish(battle);
  if (battle.instances[id].buff->hears_itself) raise_own_reactions(battle, id);
  if (battle.caps_may_have_moved && battle.instances[id].buff->moves_caps) battle.caps_mover = seq;
  settle_caps(battle, seq);
}

void log_totals(Battle& battle, EventType type, const Context& context, InstanceId id) {
  constexpr std::array kPartNames{word("turns"), word("rounds"), word("uses")};
  const Instance& instance = battle.instances[id];
  Event& event = begin_buff_event(battle, type, context, id);
  event.numbers[Event::kStacks] = Fixed::from_whole(instance.stacks);
  event.numbers[Event::kShield] = instance.shield;
  event.numbers[Event::kPassive] = Fixed::from_bool(instance.passive);
  for (std::size_t i = 0; i < kPartNames.size(); ++i) {
    const std::int32_t left = instance.left.*kDurationParts[i];
    if (left > 0) add_detail(battle, event, {.name = kPartNames[i], .amount = Fixed::from_whole(left)});
  }
  publish_buff_event(battle, id);
}

void bear(Battle& battle, Unit& unit, const BorneBuff& borne) {
  unit.buffs.push_back(borne);
  unit.states = unit.states | borne.buff->states;
  unit.listens.add(borne.buff->listens);
  unit.listens_to_others.add(borne.buff->listens_to_others);
  battle.resize(unit, 0, borne.buff->size);
  unit.modifier_work += borne.buff->modifier_work;
}

void shed(Battle& battle, Unit& unit, const Buff& buff, InstanceId id) {
  battle.resize(unit, buff.size, 0);
  unit.modifier_work -= buff.modifier_work;
  std::erase_if(unit.buffs, [&](const BorneBuff& borne) { return borne.instance == id; });
  unit.states = States::kNone;
  unit.listens = unit.listens_to_others = {};
  for (const BorneBuff& borne : unit.buffs) {
    unit.states = unit.states | borne.buff->states;
    unit.listens.add(borne.buff->listens);
    unit.listens_to_others.add(borne.buff->listens_to_others);
  }
}

InstanceId attach(Battle& battle, const Buff& buff, UnitId bearer) {
  battle.spend_work(work::of(buff.cell_count + 1, work::kKept));
  const InstanceId id = battle.instances.next_id();
  battle.instances.push_back({.buff = &buff,
                              .bearer = bearer,
                              .set_in_act = battle.units[bearer].acts,
                              .cells = static_cast<std::uint32_t>(battle.cells.size())});
  battle.cells.resize(battle.cells.size() + buff.cell_count);
  for_each_bearer(battle, id, [&](UnitId unit) { bear(battle, battle.units[unit], {&buff, id}); });
  if (buff.is_wide()) battle.wide_buffs.push_back({&buff, id});
  battle.cache.listens.add(buff.listens);
  battle.listens_to_others.add(buff.listens_to_others);
  return id;
}

void set_duration(Battle& battle, Instance& instance, const Context& context, const Duration& given) {
  const DurationRule& rule = instance.buff->duration;
  const bool extends = instance.buff->reapply == Reapply::kExtend;
  const std::array formulas{&rule.turns.formula, &rule.rounds.formula, &rule.uses.formula};
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    std::int64_t length = given.*kDurationParts[i];
    if (length == 0 && *formulas[i]) length = std::max(evaluate_amount(battle, **formulas[i], context), kOne).whole();
    std::int32_t& left = instance.left.*kDurationParts[i];
    left = static_cast<std::int32_t>(std::min<std::int64_t>(length + (extends ? left : 0), limits::kLongestDuration));
  }
  battle.cache.counts_turns |= instance.left.turns > 0;
  battle.cache.counts_rounds |= instance.left.rounds > 0;
  if (!extends) instance.set_in_act = battle.units[instance.bearer].acts;
}

/// Works out an instance's values, then its shield and duration, with its own modifiers off.
void take_snapshot(Battle& battle, const Context* outer, InstanceId id, const Application& application) {
  Instance& instance = battle.instances[id];
  const Buff& buff = *instance.buff;
  Context context = buff_context(battle, id, instance.bearer);
  if (outer != nullptr) {
    context.frozen = outer->frozen;
    context.frozen_from = outer->frozen_from;
  }
  instance.muted = true;
  invalidate_modified(battle, id);
  for (std::uint32_t i = 0; i < buff.values.formulas.size(); ++i) {
    battle.spend_work(1 + work::of_scan(application.values.size()));
    const auto given = std::ranges::find(application.values, i, &std::pair<std::uint32_t, Fixed>::first);
    battle.cells[instance.cells + i] =
        given != application.values.end() ? given->second : evaluate(battle, buff.values.formulas[i], context);
  }
  if (buff.shield) {
    const Fixed shield = application.shield ? *application.shield : evaluate_amount(battle, *buff.shield, context);
    instance.shield = buff.reapply == Reapply::kStack ? instance.shield + shield : std::max(instance.shield, shield);
  }
  set_duration(battle, instance, context, application.duration);
  instance.muted = false;
  invalidate_modified(battle, id);
}

/// Sets up a new or reapplied instance. With a context it is logged.
void apply(Battle& battle, const Context* context, InstanceId id, UnitId bearer, const Application& application) {
  Instance& instance = battle.instances[id];
  const Buff& buff = *instance.buff;
  count_change(battle, id);
  instance.bearer = bearer;
  instance.caster = context != nullptr ? context->source : bearer;
  instance.stacks = static_cast<std::int32_t>(application.stacks);
  // Its caster may have gone long ago, and sources are looked at only when the roster changes.
  if (buff.bound && !battle.units[instance.caster].active()) battle.roster_changed = true;
  take_snapshot(battle, context, id, application);
  const bool passive = instance.passive;
  if (context != nullptr) log_buff_added(battle, *context, id);
  for (const SkillEntry& entry : buff.skills) {
    // Charges that a buff names are given with each new application of it.
    const Charges charges = entry.charges.value >= 0 && !passive ? Charges::kNew : Charges::kAsLeft;
    learn(battle, context, bearer, entry, KnownSkill::Origin::kBuff, charges);
  }
}

/// Visits the instances that a buff added to `target` has to reckon with: the unit's own, or those in the same place.
void for_each_neighbour(Battle& battle, UnitId target, const Buff& buff, const auto& visit) {
  if (!buff.is_wide())
    return for_each_buff(
        battle, target, [](const Instance& held) { return !held.buff->is_wide(); }, visit);
  const Side from = battle.units[target].side;
  const Side on = buff.covers == Covers::kEnemies ? opposite(from) : from;
  const auto is_there = [&](const Instance& held) {
    return held.buff->is_wide() && !held.passive &&
           (held.buff->covers == Covers::kAll) == (buff.covers == Covers::kAll);
  };
  for_each_buff(battle, battle.side(on).members.front(), is_there, visit);
}

bool is_rival(const Buff& holder, const Buff& buff) {
  return buff.exclusive != Symbol::kNone && holder.exclusive == buff.exclusive && &holder != &buff;
}

/// What adding a buff to a unit would come to.
struct Prospect {
  /// The oldest instance that is there already.
  InstanceId held = InstanceId::kNone;
  bool turned_away = false;
  std::int64_t stacks = 0;
};

Prospect prospect_of(Battle& battle, UnitId caster, UnitId target, const Buff& buff, std::int64_t stacks) {
  Prospect prospect;
  for_each_neighbour(battle, target, buff, [&](InstanceId id) {
    const Buff& holder = *battle.instances[id].buff;
    if (&holder == &buff && prospect.held == InstanceId::kNone && buff.reapply != Reapply::kSeparate)
      prospect.held = id;
    prospect.turned_away |=
        &holder == &buff ? buff.reapply == Reapply::kIgnore : is_rival(holder, buff) && holder.rank > buff.rank;
  });
  if (buff.reapply == Reapply::kStack && prospect.held != InstanceId::kNone)
    stacks += battle.instances[prospect.held].stacks;
  prospect.stacks = std::min<std::int64_t>(stacks, max_stacks_of(battle, buff, target, caster));
  return prospect;
}

void land_buff(Battle& battle, const Context& context, const Buff& buff, UnitId target, Application application,
               const Prospect& prospect) {
  application.stacks = std::min<std::int64_t>(prospect.stacks, buff.stack_limit());
  if (application.stacks < prospect.stacks) warn(battle, word("stack_limit"), application.pointer);
  if (prospect.held == InstanceId::kNone || battle.instances[prospect.held].gone) {
    place_buff(battle, &context, buff, target, application);
  } else {
    apply(battle, &context, prospect.held, target, application);
  }
}

}  // namespace

Symbol covers_word(const Buff& buff) {
  constexpr std::array kCoversWords{Symbol::kNone, word("team"), word("enemies"), word("all")};
  return kCoversWords[index_of(buff.covers)];
}

Fixed total_shield(const Battle& battle, const Unit& unit) {
  Fixed total;
  for (const BorneBuff& borne : unit.buffs) total += battle.instances[borne.instance].shield;
  return total;
}

std::int32_t max_stacks_of(Battle& battle, const Buff& buff, UnitId bearer, UnitId caster) {
  if (buff.max_stacks.formula == nullptr) return buff.max_stacks.value;
  Context context = Context::of(bearer);
  context[Who::kCaster] = caster != UnitId::kNone ? caster : bearer;
  context.instance = find_instance(battle.units[bearer].buffs, buff.id);
  return evaluate_whole(battle, buff.max_stacks, context);
}

Fixed total_stacks(const Battle& battle, const Unit& unit, Symbol buff) {
  std::int64_t total = 0;
  for (const BorneBuff& borne : unit.buffs) {
    if (borne.buff->id == buff) total += battle.instances[borne.instance].stacks;
  }
  return Fixed::from_whole(total);
}

InstanceId place_buff(Battle& battle, const Context* context, const Buff& buff, UnitId bearer,
                      const Application& application) {
  if ((buff.is_wide() ? battle.wide_buffs : battle.units[bearer].buffs).size() >= limits::kBuffsPerUnit) {
    warn(battle, word("buff_limit"), application.pointer != Symbol::kNone ? application.pointer : buff.pointer);
    return InstanceId::kNone;
  }
  const InstanceId id = attach(battle, buff, bearer);
  battle.instances[id].passive = application.passive;
  battle.instances[id].grantor = application.grantor;
  apply(battle, context, id, bearer, application);
  return id;
}

void add_buff(Battle& battle, const Context& context, const Buff& buff, const Application& application) {
  UnitId target = context.target();
  battle.spend_work(work::kAction + work::of_scan(battle.units[target].size + battle.wide_buffs.size() + buff.size));
  Prospect prospect = prospect_of(battle, context.source, target, buff, application.stacks);
  if (!prospect.turned_away && battle.cache.listens.contains(Phase::kBefore, EventType::kBuffAdded)) {
    Event& draft = begin_draft(battle, EventType::kBuffAdded, context);
    name_buff(draft, buff);
    draft.numbers[Event::kStacks] = Fixed::from_whole(std::min<std::int64_t>(prospect.stacks, buff.stack_limit()));
    if (!intercept(battle)) return;
    target = draft_of(battle).target;
    prospect = prospect_of(battle, context.source, target, buff, application.stacks);
  }
  if (prospect.turned_away) return;

  if (buff.exclusive == Symbol::kNone && buff.reapply != Reapply::kReplace && buff.skills.empty())
    return land_buff(battle, context, buff, target, application, prospect);
  as_one_change(battle, [&] {
    for_each_neighbour(battle, target, buff, [&](InstanceId id) {
      if (is_rival(*battle.instances[id].buff, buff)) remove_buff(battle, context, id, word("replaced"));
    });
    if (prospect.held != InstanceId::kNone && buff.reapply == Reapply::kReplace)
      remove_buff(battle, context, prospect.held, word("replaced"));
    land_buff(battle, context, buff, target, application, prospect);
  });
}

void log_buff_added(Battle& battle, const Context& context, InstanceId id) {
  const States states = battle.instances[id].buff->states;
  log_totals(battle, EventType::kBuffAdded, context, id);
  if (battle.rules->has_timing && states != States::kNone)
    for_each_bearer(battle, id, [&](UnitId unit) { interrupt_by_states(battle, context, unit, states); });
}

void join_wide_buffs(Battle& battle, UnitId unit) {
  for (const BorneBuff& wide : battle.wide_buffs) {
    const Side from = battle.units[battle.instances[wide.instance].bearer].side;
    if (reaches(*wide.buff, from, battle.units[unit].side)) bear(battle, battle.units[unit], wide);
  }
}

void log_buff_changed(Battle& battle, const Context& context, InstanceId id) {
  count_change(battle, id);
  invalidate_modified(battle, id);
  log_totals(battle, EventType::kBuffChanged, context, id);
}

void remove_buff(Battle& battle, const Context& context, InstanceId id, Symbol reason) {
  if (battle.instances[id].gone) return;
  count_change(battle, id);
  battle.instances[id].gone = true;
  const Buff& buff = *battle.instances[id].buff;
  for_each_bearer(battle, id, [&](UnitId unit) { shed(battle, battle.units[unit], buff, id); });
  if (buff.is_wide()) std::erase_if(battle.wide_buffs, [&](const BorneBuff& wide) { return wide.instance == id; });
  invalidate_modified(battle, id);
  if (battle.instances[id].passive && buff.can_be_spent() && !battle.revision().restores_what_was_spent)
    battle.extras_of(battle.instances[id].bearer).former_passives.push_back(id);
  if (battle.field.has_ground_buffs && (reason == word("expired") || reason == word("used_up")))
    for_each_bearer(battle, id, [&](UnitId unit) { note_run_out(battle, unit, buff); });

  const auto log_removal = [&] {
    Event& event = begin_buff_event(battle, EventType::kBuffRemoved, context, id);
    event.source = UnitId::kNone;
    event.names[Event::kWord] = reason;
    publish_buff_event(battle, id);
  };
  if (buff.skills.empty()) return log_removal();
  as_one_change(battle, [&] {
    log_removal();
    return_lent_skills(battle, context, battle.instances[id].bearer, buff);
  });
}

}  // namespace riposte
