#pragma once

#include <mutex>

#include <atomic>
#include "service/db/database.hpp"

namespace riposte {

/// Where writers run side by side, an item of a feed is committed with a number below 0, or with none, and gets its
/// place afterwards. So places appear in order, and a cursor passes none. Safe to use from any thread.
class FeedNumbering {
 public:
  explicit FeedNumbering(Database& database) : database_(database) {}

  /// Gives a place to every item that was committed before the call. While writes fail it does nothing, and the items
  /// wait for a later call.
  void catch_up();

 private:
  Database& database_;
  std::mutex mutex_;
  std::atomic<std::int64_t> passes_begun_ = 0;
};

}  // namespace riposte
