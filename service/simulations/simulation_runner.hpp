#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "resolver/analysis/plan.hpp"

namespace riposte {

struct SimulationOptions {
  /// The calling thread is one of them.
  std::size_t threads = 1;
  /// Shared among the trials. One that runs out ends early, with the runs that it has.
  std::optional<std::chrono::milliseconds> time_limit;
  /// Told the share done, from 0 to 1, now and then, on the calling thread.
  std::function<void(double)> progress;
  /// Asked now and then, on any thread. Once it says no, the simulation throws Interrupted.
  std::function<bool()> is_wanted = [] { return true; };
};

/// Plays a plan and gives its report. Short of a time limit, the bytes are the same on any number of threads.
std::string run_simulation(const simulation::Plan& plan, const SimulationOptions& options);

/// Those that the service plays on in the background: all but one.
std::size_t spare_cores();

}  // namespace riposte
