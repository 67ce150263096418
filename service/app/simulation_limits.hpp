#pragma once

#include <atomic>
#include <chrono>

namespace riposte {

/// What keeps simulations from crowding out battles.
struct SimulationLimits {
  /// Each holds one of the service's threads while it runs.
  std::int64_t most_at_once = 2;
  std::chrono::seconds time_limit{30};
  /// Over all of a study's slices.
  std::chrono::seconds study_time_limit{600};
  std::atomic<std::int64_t> running = 0;
};

}  // namespace riposte
