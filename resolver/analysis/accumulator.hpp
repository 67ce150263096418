#pragma once

#include "resolver/analysis/totals.hpp"
#include "resolver/mechanics/results.hpp"
#include "resolver/scheduler/rerun.hpp"

namespace riposte::simulation {

/// Plays runs of one setup, which must outlive it, and adds up how they end.
class Accumulator {
 public:
  explicit Accumulator(const Setup& setup);

  Outcome play(std::uint64_t seed, std::int64_t run);
  Totals totals() const;

 private:
  void add_results(Battle& battle);

  Rerunner rerunner_;
  /// Without what the rerunner adds up.
  Totals totals_;
  std::vector<NamedResult> results_;
};

}  // namespace riposte::simulation
