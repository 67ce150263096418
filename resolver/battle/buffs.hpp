#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// The context of a buff's own formulas.
inline Context buff_context(const Battle& battle, InstanceId id) {
  const Instance& instance = battle.instances[id];
  Context context = Context::of(instance.bearer);
  context[Who::kCaster] = instance.caster;
  context.instance = id;
  context.buff = instance.buff->id;
  return context;
}

/// The oldest instance of a buff on a unit, or none.
inline InstanceId find_instance(const Unit& unit, Symbol buff) {
  for (const BorneBuff& borne : unit.buffs) {
    if (borne.buff->id == buff) return borne.instance;
  }
  return InstanceId::kNone;
}

Fixed total_shield(const Battle& battle, const Unit& unit);
Fixed total_stacks(const Battle& battle, const Unit& unit, Symbol buff);

/// Puts a new instance on a unit, with no event. Its values and shield are still to be worked out.
InstanceId attach(Battle& battle, const Buff& buff, UnitId bearer, UnitId caster);

/// Works out an instance's values, then its shield, with its own modifiers off.
void take_snapshot(Battle& battle, InstanceId id);

/// Applies a buff to the context's target, by its `reapply` and `exclusive`. `pointer` is for warnings.
void add_buff(Battle& battle, const Context& context, const Buff& buff, std::int64_t stacks, Symbol pointer);

/// Takes an instance off its bearer and logs it, with the context's cause.
void remove_buff(Battle& battle, const Context& context, InstanceId id, Symbol reason);

/// Removes, oldest first, each of a unit's buffs for which `leaves(instance)` says so.
void remove_buffs(Battle& battle, const Context& context, UnitId unit, Symbol reason, const auto& leaves) {
  // No reaction runs meanwhile, so only the removal itself changes the list.
  for (std::size_t i = 0; i < battle.units[unit].buffs.size();) {
    const InstanceId id = battle.units[unit].buffs[i].instance;
    if (leaves(battle.instances[id])) {
      remove_buff(battle, context, id, reason);
    } else {
      ++i;
    }
  }
}

}  // namespace riposte
