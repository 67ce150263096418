#pragma once

#include <limits>

#include "service/battles/battle_filter.hpp"
#include "service/battles/battle_store.hpp"

namespace riposte {

/// Which of the matching battles to read. To page, move `before` (or, oldest first, `after`) to the last `seq` given.
struct BattleRange {
  static constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();

  /// Only battles whose `seq` lies between these two.
  std::int64_t after = 0;
  std::int64_t before = kEndless;
  std::int64_t limit = kEndless;
  bool oldest_first = false;
};

namespace store {

/// The `seq` of the newest battle, or 0.
std::int64_t last_battle_seq(Connection& db);

bool matches(const BattleFilter& filter, const BattleRow& row);

std::vector<BattleRow> search_battles(Connection& db, const BattleFilter& filter, const BattleRange& range);

/// It reads each match, so give it a `limit` unless there is time.
std::int64_t count_battles(Connection& db, const BattleFilter& filter, const BattleRange& range = {});

}  // namespace store
}  // namespace riposte
