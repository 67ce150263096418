#include "resolver/battle/buffs.hpp"

#include "resolver/battle/attributes.hpp"
#include "resolver/battle/caps.hpp"
#include "resolver/battle/evaluate.hpp"
#include "resolver/battle/events.hpp"
#include "resolver/battle/hearing.hpp"

namespace riposte {
namespace {

/// A buff's events have that buff's tags, and no others.
void name_buff(Event& event, const Buff& buff) {
  event.names[Event::kSkill] = Symbol::kNone;
  event.names[Event::kBuff] = buff.id;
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
  settle_caps(battle, seq);
}

void log_added(Battle& battle, const Context& context, InstanceId id) {
  const Instance& instance = battle.instances[id];
  Event& event = begin_buff_event(battle, EventType::kBuffAdded, context, id);
  event.numbers[Event::kStacks] = Fixed::from_whole(instance.stacks);
  event.numbers[Event::kShield] = instance.shield;
  for (const auto& [name, left] :
       {std::pair{word("turns"), instance.left.turns}, std::pair{word("rounds"), instance.left.rounds},
        std::pair{word("uses"), instance.left.uses}}) {
    if (left > 0) add_detail(battle, event, {.name = name, .amount = Fixed::from_whole(left)});
  }
  publish_buff_event(battle, id);
}

bool is_rival(const Buff& holder, const Buff& buff) {
  return buff.exclusive != Symbol::kNone && holder.exclusive == buff.exclusive && &holder != &buff;
}

bool is_turned_away(const Unit& unit, const Buff& buff) {
  return std::ranges::any_of(unit.buffs, [&](const BorneBuff& borne) {
    return borne.buff == &buff ? buff.reapply == Reapply::kIgnore
                               : is_rival(*borne.buff, buff) && borne.buff->rank > buff.rank;
  });
}

bool passes_interceptors(Battle& battle, const Context& context, const Buff& buff, std::int64_t stacks) {
  if (!battle.ears.hear(Phase::kBefore, EventType::kBuffAdded)) return true;
  Event& draft = begin_draft(battle, EventType::kBuffAdded, context);
  name_buff(draft, buff);
  draft.numbers[Event::kStacks] = Fixed::from_whole(stacks);
  return intercept(battle);
}

std::int64_t stacks_after(const Battle& battle, UnitId unit, const Buff& buff, std::int64_t added) {
  const InstanceId held =
      buff.reapply == Reapply::kStack ? find_instance(battle.units[unit], buff.id) : InstanceId::kNone;
  return std::min<std::int64_t>(added + (held == InstanceId::kNone ? 0 : battle.instances[held].stacks),
                                buff.max_stacks);
}

void renew(Instance& instance, const Unit& bearer) {
  const Duration& full = instance.buff->duration;
  if (instance.buff->reapply != Reapply::kExtend) {
    instance.left = full;
    instance.set_in_act = bearer.acts;
    return;
  }
  constexpr std::int32_t kLongest = 1'000'000'000;
  for (const auto part : {&Duration::turns, &Duration::rounds, &Duration::uses}) {
    instance.left.*part = std::min(instance.left.*part + full.*part, kLongest);
  }
}

}  // namespace

Fixed total_shield(const Battle& battle, const Unit& unit) {
  Fixed total;
  for (const BorneBuff& borne : unit.buffs) total += battle.instances[borne.instance].shield;
  return total;
}

Fixed total_stacks(const Battle& battle, const Unit& unit, Symbol buff) {
  std::int64_t total = 0;
  for (const BorneBuff& borne : unit.buffs) {
    if (borne.buff->id == buff) total += battle.instances[borne.instance].stacks;
  }
  return Fixed::from_whole(total);
}

InstanceId attach(Battle& battle, const Buff& buff, UnitId bearer, UnitId caster) {
  battle.spend_work(buff.cell_count);
  Unit& unit = battle.units[bearer];
  const InstanceId id = battle.instances.next_id();
  battle.instances.push_back({.buff = &buff,
                              .bearer = bearer,
                              .caster = caster,
                              .left = buff.duration,
                              .set_in_act = unit.acts,
                              .cells = static_cast<std::uint32_t>(battle.cells.size())});
  battle.cells.resize(battle.cells.size() + buff.cell_count);
  unit.buffs.push_back({&buff, id});
  unit.states = unit.states | buff.states;
  unit.ears.add(buff.ears);
  battle.ears.add(buff.ears);
  battle.far_ears.add(buff.far_ears);
  return id;
}

void take_snapshot(Battle& battle, InstanceId id) {
  Instance& instance = battle.instances[id];
  const Buff& buff = *instance.buff;
  if (buff.shield || !buff.values.formulas.empty()) {
    instance.muted = true;
    invalidate_modified(battle, instance);
    const Context context = buff_context(battle, id);
    for (std::size_t i = 0; i < buff.values.formulas.size(); ++i) {
      battle.cells[instance.cells + i] = evaluate(battle, buff.values.formulas[i], context);
    }
    if (buff.shield) {
      const Fixed shield = evaluate_amount(battle, *buff.shield, context);
      instance.shield = buff.reapply == Reapply::kStack ? instance.shield + shield : std::max(instance.shield, shield);
    }
    instance.muted = false;
  }
  invalidate_modified(battle, instance);
}

void add_buff(Battle& battle, const Context& context, const Buff& buff, std::int64_t stacks, Symbol pointer) {
  const UnitId target = context.target();
  const Unit& unit = battle.units[target];
  if (is_turned_away(unit, buff)) return;
  if (!passes_interceptors(battle, context, buff,
                           std::min<std::int64_t>(stacks_after(battle, target, buff, stacks), buff.stack_limit)))
    return;

  if (buff.exclusive != Symbol::kNone) {
    remove_buffs(battle, context, target, word("replaced"),
                 [&](const Instance& held) { return is_rival(*held.buff, buff); });
  }
  InstanceId id = buff.reapply == Reapply::kSeparate ? InstanceId::kNone : find_instance(unit, buff.id);
  if (id != InstanceId::kNone && buff.reapply == Reapply::kReplace) {
    remove_buff(battle, context, std::exchange(id, InstanceId::kNone), word("replaced"));
  }
  if (id == InstanceId::kNone && unit.buffs.size() >= limits::kBuffsPerUnit)
    return warn(battle, word("buff_limit"), pointer);
  stacks = stacks_after(battle, target, buff, stacks);
  if (stacks > buff.stack_limit) warn(battle, word("stack_limit"), pointer);

  if (id == InstanceId::kNone) {
    id = attach(battle, buff, target, context.source);
  } else {
    renew(battle.instances[id], unit);
  }
  battle.instances[id].caster = context.source;
  battle.instances[id].stacks = static_cast<std::int32_t>(std::min<std::int64_t>(stacks, buff.stack_limit));
  take_snapshot(battle, id);
  log_added(battle, context, id);
}

void remove_buff(Battle& battle, const Context& context, InstanceId id, Symbol reason) {
  Instance& instance = battle.instances[id];
  Unit& unit = battle.units[instance.bearer];
  instance.gone = true;
  std::erase_if(unit.buffs, [&](const BorneBuff& borne) { return borne.instance == id; });
  unit.states = States::kNone;
  unit.ears = {};
  for (const BorneBuff& borne : unit.buffs) {
    unit.states = unit.states | borne.buff->states;
    unit.ears.add(borne.buff->ears);
  }
  invalidate_modified(battle, instance);

  Event& event = begin_buff_event(battle, EventType::kBuffRemoved, context, id);
  event.source = UnitId::kNone;
  event.names[Event::kWord] = reason;
  publish_buff_event(battle, id);
}

}  // namespace riposte
