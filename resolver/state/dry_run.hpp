#pragma once

#include <utility>

#include "resolver/state/battle.hpp"

namespace riposte {

/// While it lives, formulas log no warning.
class DryRun {
 public:
  explicit DryRun(Battle& battle)
      : battle_(battle),
        was_dry_run_(std::exchange(battle.dry_run, true)),
        picks_in_use_(battle.stack.frames.empty() ? 0 : battle.stack.picks.size()) {}
  DryRun(const DryRun&) = delete;
  DryRun& operator=(const DryRun&) = delete;
  ~DryRun() {
    battle_.dry_run = was_dry_run_;
    battle_.stack.picks.cut_back(picks_in_use_);
  }

 private:
  Battle& battle_;
  bool was_dry_run_;
  std::size_t picks_in_use_;
};

/// While it lives, work comes out of this budget and not out of the battle's.
class WorkBudget {
 public:
  WorkBudget(Battle& battle, std::int64_t work) : battle_(battle), saved_(std::exchange(battle.work_left, work)) {}
  WorkBudget(const WorkBudget&) = delete;
  WorkBudget& operator=(const WorkBudget&) = delete;
  ~WorkBudget() { battle_.work_left = saved_; }

 private:
  Battle& battle_;
  std::int64_t saved_;
};

}  // namespace riposte
