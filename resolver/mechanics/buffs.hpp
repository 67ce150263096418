#pragma once

#include <optional>
#include <span>

#include "resolver/mechanics/caps.hpp"
#include "resolver/state/battle.hpp"

namespace riposte {

/// The context of a buff's own formulas, for one of the units that it lies on.
inline Context buff_context(const Battle& battle, InstanceId id, UnitId bearer) {
  const Instance& instance = battle.instances[id];
  Context context = Context::of(bearer);
  context[Who::kCaster] = instance.caster;
  context.instance = id;
  context.buff = instance.buff->id;
  return context;
}

/// The oldest instance of a buff, or none.
inline InstanceId find_instance(std::span<const BorneBuff> buffs, Symbol buff) {
  for (const BorneBuff& borne : buffs) {
    if (borne.buff->id == buff) return borne.instance;
  }
  return InstanceId::kNone;
}

/// Whether a buff that covers many, added to a unit of side `from`, lies on side `on`.
inline bool reaches(const Buff& buff, Side from, Side on) {
  return buff.covers == Covers::kAll || (from == on) == (buff.covers == Covers::kTeam);
}

[[gnu::noinline]] void for_each_covered(Battle& battle, const Instance& instance, auto visit) {
  const Side from = battle.units[instance.bearer].side;
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    if (!reaches(*instance.buff, from, side)) continue;
    for (const UnitId unit : battle.side(side).members) visit(unit);
  }
}

[[gnu::always_inline]] inline void for_each_bearer(Battle& battle, InstanceId id, const auto& visit) {
  const Instance& instance = battle.instances[id];
  instance.buff->is_wide() ? for_each_covered(battle, instance, visit) : visit(instance.bearer);
}

Symbol covers_word(const Buff& buff);
Fixed total_shield(const Battle& battle, const Unit& unit);
/// The buff's own `max_stacks`, which may lie beyond the engine's limit.
std::int32_t max_stacks_of(Battle& battle, const Buff& buff, UnitId bearer, UnitId caster);
Fixed total_stacks(const Battle& battle, const Unit& unit, Symbol buff);

/// What one application of a buff brings, in place of what the buff's own formulas would give.
struct Application {
  std::int64_t stacks = 1;
  std::span<const std::pair<std::uint32_t, Fixed>> values;
  /// Its parts that are not 0.
  Duration duration;
  std::optional<Fixed> shield;
  bool passive = false;
  Grantor grantor;
  /// For warnings.
  Symbol pointer = Symbol::kNone;
};

/// Puts a new instance on a unit, whatever its `reapply`, `exclusive` and `before` triggers say. With a context it is
/// logged. Gives none if the unit has too many.
InstanceId place_buff(Battle& battle, const Context* context, const Buff& buff, UnitId bearer,
                      const Application& application);

/// Applies a buff to the context's target.
void add_buff(Battle& battle, const Context& context, const Buff& buff, Application&& application);

/// Logs an instance that was placed with no context, and has its states interrupt.
void log_buff_added(Battle& battle, const Context& context, InstanceId id);

/// Has a new unit bear the buffs that cover its side.
void join_wide_buffs(Battle& battle, UnitId unit);

/// Logs an instance's stacks and duration, which the caller has changed.
void log_buff_changed(Battle& battle, const Context& context, InstanceId id);

/// Takes an instance off its bearers and logs it, with the context's cause.
void remove_buff(Battle& battle, const Context& context, InstanceId id, Symbol reason);

/// Visits, oldest first, those of the buffs that a unit has now for which `is_meant(instance)` holds. `visit` may add
/// and remove any.
void for_each_buff(Battle& battle, UnitId unit, const auto& is_meant, const auto& visit, std::size_t first = 0) {
  const auto& buffs = battle.units[unit].buffs;
  const InstanceId first_new = battle.instances.next_id();
  for (std::size_t i = first; i < buffs.size() && buffs[i].instance < first_new; ++i) {
    const InstanceId id = buffs[i].instance;
    if (!is_meant(battle.instances[id])) continue;
    visit(id);
    if (i >= buffs.size() || buffs[i].instance != id) {
      i = std::ranges::upper_bound(buffs, id, {}, &BorneBuff::instance) - buffs.begin() - 1;
    }
  }
}

/// Removes, oldest first, each of a unit's buffs for which `leaves(instance)` says so.
void remove_buffs(Battle& battle, const Context& context, UnitId unit, Symbol reason, const auto& leaves,
                  std::size_t first = 0) {
  as_one_change(battle, [&] {
    for_each_buff(
        battle, unit, leaves, [&](InstanceId id) { remove_buff(battle, context, id, reason); }, first);
  });
}

inline bool has_passing_buffs(const Unit& unit) { return unit.lasting_buffs < unit.buffs.size(); }

/// The same where no passive leaves that has neither a duration nor a shield, so that most of those need no look.
[[gnu::always_inline]] inline void remove_passing_buffs(Battle& battle, const Context& context, UnitId unit,
                                                        Symbol reason, const auto& leaves) {
  const Unit& bearer = battle.units[unit];
  if (has_passing_buffs(bearer)) remove_buffs(battle, context, unit, reason, leaves, bearer.lasting_buffs);
}

}  // namespace riposte
