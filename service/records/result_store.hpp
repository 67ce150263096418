#pragma once

#include <vector>

#include "service/app/feed_store.hpp"
#include "service/db/sql.hpp"

namespace riposte {

struct ResultRow {
  FeedEntry entry;
  ResultKind kind = ResultKind::kBattle;
  /// The `seq` of the battle, the attack or the entry of history.
  std::int64_t subject = 0;
  Time at;
};

namespace store {

std::vector<ResultRow> results_after(Connection& db, std::int64_t after, std::int64_t limit);

}  // namespace store

}  // namespace riposte
