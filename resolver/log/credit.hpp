#pragma once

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
constexpr Credit credit_for(const Event& event) {
  switch (event.type) {
    case EventType::kDamage: return {.damage = event.numbers[Event::kAmount]};
    case EventType::kHeal: return {.healing = event.numbers[Event::kAmount]};
    case EventType::kDeath: return {.kills = 1};
    default: return {};
  }
}

}  // namespace riposte
