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
constexpr Credit credit_for(const Event& event, const Revision& revision, const auto& side_of) {
  if (event.type == EventType::kHeal) return {.healing = event.numbers[Event::kAmount]};
  if (event.type != EventType::kDamage && event.type != EventType::kDeath) return {};
  if (side_of(event.source) == side_of(event.target) && !revision.credits_harm_to_own_side) return {};
  return event.type == EventType::kDeath ? Credit{.kills = 1} : Credit{.damage = event.numbers[Event::kAmount]};
}

}  // namespace riposte
