#pragma once

#include "resolver/core/revision.hpp"
#include "resolver/log/event.hpp"

namespace riposte {

/// What a unit brought about. Damage counts HP really lost, and healing HP really gained.
struct Credit {
  Fixed damage;
  Fixed healing;
  std::int32_t kills = 0;

  bool operator==(const Credit&) const = default;
};

/// What an event's source is credited with. A result, the statistics of stored battles and a simulation all sum this.
/// `side_of` gives a unit's side, since harm to one's own earns nothing.
constexpr Credit credit_for(EventType type, UnitId source, UnitId target, Fixed amount, const Revision& revision,
                            const auto& side_of) {
  if (type == EventType::kHeal) return {.healing = amount};
  if (type != EventType::kDamage && type != EventType::kDeath) return {};
  if (rarely(side_of(source) == side_of(target)) && !revision.credits_harm_to_own_side) return {};
  return type == EventType::kDeath ? Credit{.kills = 1} : Credit{.damage = amount};
}
constexpr Credit credit_for(const Event& event, const Revision& revision, const auto& side_of) {
  return credit_for(event.type, event.source, event.target, event.numbers[Event::kAmount], revision, side_of);
}

}  // namespace riposte
