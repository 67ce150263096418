#pragma once

#include <limits>
#include <utility>

#include "resolver/state/battle.hpp"

namespace riposte {

/// While it lives, formulas log no warning and count no work.
class DryRun {
 public:
  explicit DryRun(Battle& battle)
      : battle_(battle),
        work_(std::exchange(battle.work, std::numeric_limits<std::int64_t>::min())),
        was_dry_run_(std::exchange(battle.dry_run, true)) {}
  DryRun(const DryRun&) = delete;
  DryRun& operator=(const DryRun&) = delete;
  ~DryRun() {
    battle_.work = work_;
    battle_.dry_run = was_dry_run_;
    battle_.stack.picks.clear();
  }

 private:
  Battle& battle_;
  std::int64_t work_;
  bool was_dry_run_;
};

}  // namespace riposte
