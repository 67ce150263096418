#pragma once

#include <limits>
#include <utility>

#include "resolver/state/battle.hpp"

namespace riposte {

/// While it lives, formulas log no warning and count no work.
class Looking {
 public:
  explicit Looking(Battle& battle)
      : battle_(battle),
        work_(std::exchange(battle.work, std::numeric_limits<std::int64_t>::min())),
        was_looking_(std::exchange(battle.looking, true)) {}
  Looking(const Looking&) = delete;
  Looking& operator=(const Looking&) = delete;
  ~Looking() {
    battle_.work = work_;
    battle_.looking = was_looking_;
    battle_.stack.picks.clear();
  }

 private:
  Battle& battle_;
  std::int64_t work_;
  bool was_looking_;
};

}  // namespace riposte
