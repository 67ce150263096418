#include "resolver/mechanics/caps.hpp"

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/events.hpp"

namespace riposte {
namespace {

/// None for `max_hp`.
ResourceId resource_of(const Battle& battle, Quantity cap) {
  const std::size_t first = index_of(battle.rules->vocabulary.max_of(ResourceId{}));
  return index_of(cap) < first ? ResourceId::kNone : static_cast<ResourceId>(index_of(cap) - first);
}

[[gnu::always_inline]] inline Gauge& gauge_of(Battle& battle, UnitId unit, Quantity cap) {
  const ResourceId resource = resource_of(battle, cap);
  return resource == ResourceId::kNone ? battle.units[unit].hp : battle.resource(unit, resource);
}

/// Says whether the maximum moved.
bool follow_cap(Battle& battle, UnitId unit, Quantity cap) {
  const Fixed max = quantity(battle, unit, cap);
  Gauge& gauge = gauge_of(battle, unit, cap);
  if (gauge.max == max) return false;
  gauge = {.value = std::min(gauge.value, max), .max = max};
  ++battle.cache.unlogged_changes;
  return true;
}

void log_cap(Battle& battle, UnitId unit, Quantity cap, Seq cause) {
  const ResourceId resource = resource_of(battle, cap);
  const bool of_hp = resource == ResourceId::kNone;
  Event& event = begin_event(battle, of_hp ? EventType::kMaxHpChanged : EventType::kResourceMaxChanged, cause);
  // Only a ruleset that gets the whole log reads it.
  event.depth = cause == 0 || !battle.sink.keeps_all ? 0 : battle.sink[cause].depth;
  event.target = unit;
  if (!of_hp) event.names[Event::kWord] = battle.rules->resources[resource].id;
  event.numbers[Event::kValue] = gauge_of(battle, unit, cap).value;
  event.numbers[Event::kMax] = gauge_of(battle, unit, cap).max;
  publish(battle);
}

}  // namespace

[[gnu::noinline]] void log_moved_caps(Battle& battle, Seq cause) {
  if (battle.caps_held > 0 && !battle.revision().clamps_midway) return;
  battle.spend_work(work::of(battle.rules->caps.size() * battle.units.size()));
  battle.caps_may_have_moved = battle.rules->caps_move_unseen;
  for (const Quantity cap : battle.rules->caps) {
    for (const UnitId unit : battle.unit_ids()) {
      if (follow_cap(battle, unit, cap)) log_cap(battle, unit, cap, cause);
    }
  }
}

void settle_max_hp(Battle& battle, UnitId unit, Seq cause) {
  const Quantity cap = Vocabulary::final_of(AttributeId::kMaxHp);
  if (follow_cap(battle, unit, cap)) log_cap(battle, unit, cap, cause);
}

void fill_gauges(Battle& battle, UnitId unit) {
  battle.spend_work(work::of(battle.rules->caps.size()));
  for (const Quantity cap : battle.rules->caps) {
    const Fixed max = quantity(battle, unit, cap);
    gauge_of(battle, unit, cap) = {.value = max, .max = max};
    ++battle.cache.unlogged_changes;
  }
}

void clamp_gauges(Battle& battle, UnitId unit) {
  for (const Quantity cap : battle.rules->caps) follow_cap(battle, unit, cap);
}

}  // namespace riposte
