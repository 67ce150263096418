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

/// Logs an event of an instance, whose `source` is none if it is removed.
[[gnu::always_inline]] inline void log_buff_event(Battle& battle, EventType type, const Context& context, InstanceId id,
                                                  const auto& fill) {
  const Instance& instance = battle.instances[id];
  const Buff& buff = *instance.buff;
  const UnitId source = type == EventType::kBuffRemoved ? UnitId::kNone : context.source;
  const Seq seq = battle.next_seq;
  if (buff.hears_itself || !leave_out(battle, type, source, instance.bearer)) {
    Event& event = begin_event(battle, type, context);
    name_buff(event, buff);
    event.source = source;
    event.target = instance.bearer;
    event.numbers[Event::kInstance] = Fixed::from_whole(static_cast<std::int64_t>(id));
    fill(event);
    publish(battle);
    if (buff.hears_itself) raise_own_reactions(battle, id);
  }
  if (battle.caps_may_have_moved && buff.moves_caps) battle.caps_mover = seq;
  settle_caps(battle, seq);
}

[[gnu::always_inline]] inline void log_totals(Battle& battle, EventType type, const Context& context, InstanceId id) {
  static constexpr std::array kPartNames{word("turns"), word("rounds"), word("uses")};
  log_buff_event(battle, type, context, id, [&](Event& event) {
    const Instance& instance = battle.instances[id];
    event.numbers[Event::kStacks] = Fixed::from_whole(instance.stacks);
    event.numbers[Event::kShield] = instance.shield;
    event.numbers[Event::kPassive] = Fixed::from_bool(instance.passive);
    for (std::size_t i = 0; i < kPartNames.size(); ++i) {
      const std::int32_t left = instance.left.*kDurationParts[i];
      if (left > 0) add_detail(battle, event, {.name = kPartNames[i], .amount = Fixed::from_whole(left)});
    }
  });
}

[[gnu::always_inline]] inline void bear(Battle& battle, Unit& unit, const BorneBuff& borne) {
  const Buff& buff = *borne.buff;
  if (!has_passing_buffs(unit) && battle.instances[borne.instance].passive && !buff.is_wide() && !buff.can_run_out)
    ++unit.lasting_buffs;
  unit.buffs.push_back(borne);
  unit.states = unit.states | buff.states;
  if (!buff.triggers.empty()) {
    unit.listens.add(buff.listeners);
    battle.cache.listens.add(buff.listens);
    battle.cache.listens_to_others.add(buff.listeners.to_others);
  }
  battle.resize(unit, 0, buff.size);
  unit.modifier_work += buff.modifier_work;
  unit.modified |= buff.modifies;
  if (buff.shield) ++unit.shields;
}

void shed(Battle& battle, Unit& unit, const Buff& buff, InstanceId id) {
  battle.resize(unit, buff.size, 0);
  unit.modifier_work -= buff.modifier_work;
  if (buff.shield) --unit.shields;
  std::size_t place = unit.buffs.size() - 1;
  while (unit.buffs[place].instance != id) --place;
  unit.buffs.erase(&unit.buffs[place]);
  if (place < unit.lasting_buffs) --unit.lasting_buffs;
  if (buff.states == States::kNone && buff.triggers.empty()) return;
  unit.states = States::kNone;
  unit.listens = {};
  for (const BorneBuff& borne : unit.buffs) {
    unit.states = unit.states | borne.buff->states;
    unit.listens.add(borne.buff->listeners);
  }
}

/// Gives none if the unit has too many.
[[gnu::always_inline]] inline InstanceId attach(Battle& battle, const Buff& buff, UnitId bearer,
                                                const Application& application) {
  if ((buff.is_wide() ? battle.wide_buffs : battle.units[bearer].buffs).size() >= limits::kBuffsPerUnit) {
    warn(battle, word("buff_limit"), application.pointer != Symbol::kNone ? application.pointer : buff.pointer);
    return InstanceId::kNone;
  }
  battle.spend_work(work::of(buff.cell_count + 1, work::kKept));
  const InstanceId id = battle.instances.next_id();
  Instance& instance = battle.instances.emplace_back();
  instance.buff = &buff;
  instance.bearer = bearer;
  instance.passive = application.passive;
  instance.set_in_act = battle.units[bearer].acts;
  instance.cells = static_cast<std::uint32_t>(battle.cells.size());
  instance.grantor = application.grantor;
  if (buff.cell_count > 0) battle.cells.resize(battle.cells.size() + buff.cell_count);
  for_each_bearer(battle, id, [&](UnitId unit) { bear(battle, battle.units[unit], {&buff, id}); });
  if (buff.is_wide()) battle.wide_buffs.push_back({&buff, id});
  return id;
}

[[gnu::always_inline]] inline void set_part(Instance& instance, std::int32_t Duration::*part, const Duration& own,
                                            const Duration& given) {
  const std::int32_t length = given.*part != 0 ? given.*part : own.*part;
  const bool extends = instance.buff->reapply == Reapply::kExtend;
  instance.left.*part = extends ? std::min(length + instance.left.*part, limits::kLongestDuration) : length;
}

/// Works out an instance's values, then its shield and duration, with its own modifiers off.
[[gnu::noinline]] void take_snapshot(Battle& battle, const Context* outer, InstanceId id,
                                     const Application& application) {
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
  // Each part is set before the next is worked out, which may read it.
  Duration own = buff.fixed_duration;
  const auto work_out = [&](std::int32_t Duration::*part, const CountFormula& rule) {
    if (rule.formula && !rule.formula->is_constant() && application.duration.*part == 0)
      own.*part = length_of(evaluate(battle, *rule.formula, context));
    set_part(instance, part, own, application.duration);
  };
  work_out(&Duration::turns, buff.duration.turns);
  work_out(&Duration::rounds, buff.duration.rounds);
  work_out(&Duration::uses, buff.duration.uses);
  instance.muted = false;
}

/// Sets up a new or reapplied instance. With a context it is logged.
[[gnu::always_inline]] inline void apply(Battle& battle, const Context* context, InstanceId id, UnitId bearer,
                                         const Application& application) {
  Instance& instance = battle.instances[id];
  const Buff& buff = *instance.buff;
  count_change(battle, id);
  instance.bearer = bearer;
  if (buff.reapply != Reapply::kExtend) instance.set_in_act = battle.units[bearer].acts;
  instance.caster = context != nullptr ? context->source : bearer;
  instance.stacks = static_cast<std::int32_t>(application.stacks);
  // Its caster may have gone long ago, and sources are looked at only when the roster changes.
  if (buff.bound && !battle.units[instance.caster].active()) battle.stack.note_roster_change();
  if (buff.takes_snapshot) {
    take_snapshot(battle, context, id, application);
  } else {
    set_part(instance, &Duration::turns, buff.fixed_duration, application.duration);
    set_part(instance, &Duration::rounds, buff.fixed_duration, application.duration);
    set_part(instance, &Duration::uses, buff.fixed_duration, application.duration);
  }
  // A copy may bring a duration to a passive that has none of its own.
  if (instance.passive && application.duration != Duration{}) battle.units[bearer].lasting_buffs = 0;
  battle.cache.counts_rounds |= instance.left.rounds > 0;
  invalidate_modified(battle, id);
  const bool passive = instance.passive;
  if (context != nullptr) log_buff_added(battle, *context, id);
  for (const SkillEntry& entry : buff.skills) {
    // Charges that a buff names are given with each new application of it.
    const Charges charges = entry.charges.value >= 0 && !passive ? Charges::kNew : Charges::kAsLeft;
    learn(battle, context, bearer, entry, KnownSkill::Origin::kBuff, charges);
  }
}

/// Whose buffs one that is added to `target` has to reckon with: its own, or those of a unit of the side that it
/// covers.
UnitId keeper_of_neighbours(const Battle& battle, UnitId target, const Buff& buff) {
  if (!buff.is_wide()) return target;
  const Side from = battle.units[target].side;
  return battle.side(buff.covers == Covers::kEnemies ? opposite(from) : from).members.front();
}

/// Whether one of those lies in the same place.
bool is_neighbour_of(const Instance& held, const Buff& buff) {
  if (!buff.is_wide()) return !held.buff->is_wide();
  return held.buff->is_wide() && !held.passive && (held.buff->covers == Covers::kAll) == (buff.covers == Covers::kAll);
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

[[gnu::always_inline]] inline Prospect prospect_of(Battle& battle, UnitId caster, UnitId target, const Buff& buff,
                                                   std::int64_t stacks) {
  Prospect prospect;
  for (const auto& [holder, id] : battle.units[keeper_of_neighbours(battle, target, buff)].buffs) {
    if ((holder != &buff && !is_rival(*holder, buff)) || !is_neighbour_of(battle.instances[id], buff)) continue;
    if (holder == &buff && prospect.held == InstanceId::kNone && buff.reapply != Reapply::kSeparate) prospect.held = id;
    prospect.turned_away |= holder == &buff ? buff.reapply == Reapply::kIgnore : holder->rank > buff.rank;
  }
  if (buff.reapply == Reapply::kStack && prospect.held != InstanceId::kNone)
    stacks += battle.instances[prospect.held].stacks;
  prospect.stacks = std::min<std::int64_t>(stacks, max_stacks_of(battle, buff, target, caster));
  return prospect;
}

[[gnu::always_inline]] inline void land_buff(Battle& battle, const Context& context, const Buff& buff, UnitId target,
                                             Application& application, const Prospect& prospect) {
  application.stacks =
      prospect.stacks > 1 ? std::min<std::int64_t>(prospect.stacks, buff.stack_limit) : prospect.stacks;
  if (application.stacks < prospect.stacks) warn(battle, word("stack_limit"), application.pointer);
  const bool is_new = prospect.held == InstanceId::kNone || battle.instances[prospect.held].gone;
  const InstanceId id = is_new ? attach(battle, buff, target, application) : prospect.held;
  if (id != InstanceId::kNone) apply(battle, &context, id, target, application);
}

[[gnu::noinline]] void land_in_place_of_others(Battle& battle, const Context& context, const Buff& buff, UnitId target,
                                               Application& application, Prospect prospect) {
  as_one_change(battle, [&] {
    for_each_buff(
        battle, keeper_of_neighbours(battle, target, buff),
        [&](const Instance& held) { return is_neighbour_of(held, buff) && is_rival(*held.buff, buff); },
        [&](InstanceId id) { remove_buff(battle, context, id, word("replaced")); });
    if (prospect.held != InstanceId::kNone && buff.reapply == Reapply::kReplace)
      remove_buff(battle, context, prospect.held, word("replaced"));
    land_buff(battle, context, buff, target, application, prospect);
  });
}

}  // namespace

Symbol covers_word(const Buff& buff) {
  static constexpr std::array kCoversWords{Symbol::kNone, word("team"), word("enemies"), word("all")};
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

[[gnu::noinline]] InstanceId place_buff(Battle& battle, const Context* context, const Buff& buff, UnitId bearer,
                                        const Application& application) {
  const InstanceId id = attach(battle, buff, bearer, application);
  if (id != InstanceId::kNone) apply(battle, context, id, bearer, application);
  return id;
}

void add_buff(Battle& battle, const Context& context, const Buff& buff, Application&& application) {
  UnitId target = context.target();
  battle.spend_work(work::kAction + work::of_scan(battle.units[target].size + battle.wide_buffs.size() + buff.size));
  Prospect prospect = prospect_of(battle, context.source, target, buff, application.stacks);
  if (!prospect.turned_away && may_be_heard(battle, Phase::kBefore, EventType::kBuffAdded, context.source, target)) {
    Event& draft = begin_draft(battle, EventType::kBuffAdded, context);
    name_buff(draft, buff);
    draft.numbers[Event::kStacks] = Fixed::from_whole(std::min<std::int64_t>(prospect.stacks, buff.stack_limit));
    if (!intercept(battle)) return;
    target = draft_of(battle).target;
    prospect = prospect_of(battle, context.source, target, buff, application.stacks);
  }
  if (prospect.turned_away) return;

  if (buff.exclusive == Symbol::kNone && buff.reapply != Reapply::kReplace && buff.skills.empty())
    return land_buff(battle, context, buff, target, application, prospect);
  land_in_place_of_others(battle, context, buff, target, application, prospect);
}

void log_buff_added(Battle& battle, const Context& context, InstanceId id) {
  const Instance& instance = battle.instances[id];
  const States states = instance.buff->states;
  add_up(battle, [&](simulation::Statistics& statistics) {
    simulation::BuffTotals& totals = statistics.buff(instance.bearer, instance.buff->id);
    ++totals.applied;
    statistics.hold(totals, id);
  });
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

[[gnu::noinline]] void remove_buff(Battle& battle, const Context& context, InstanceId id, Symbol reason) {
  if (battle.instances[id].gone) return;
  count_change(battle, id);
  battle.instances[id].gone = true;
  const Buff& buff = *battle.instances[id].buff;
  for_each_bearer(battle, id, [&](UnitId unit) { shed(battle, battle.units[unit], buff, id); });
  if (buff.is_wide()) battle.wide_buffs.erase_above(0, [&](const BorneBuff& wide) { return wide.instance == id; });
  invalidate_modified(battle, id);
  if (battle.instances[id].passive && buff.can_be_spent() && !battle.revision().restores_what_was_spent)
    battle.extras_of(battle.instances[id].bearer).former_passives.push_back(id);
  if (battle.field.has_ground_buffs && (reason == word("expired") || reason == word("used_up")))
    for_each_bearer(battle, id, [&](UnitId unit) { note_run_out(battle, unit, buff); });

  const auto log_removal = [&] {
    add_up(battle, [&](auto& statistics) { statistics.release(id); });
    log_buff_event(battle, EventType::kBuffRemoved, context, id,
                   [&](Event& event) { event.names[Event::kWord] = reason; });
  };
  if (buff.skills.empty()) return log_removal();
  as_one_change(battle, [&] {
    log_removal();
    return_lent_skills(battle, context, battle.instances[id].bearer, buff);
  });
}

}  // namespace riposte
