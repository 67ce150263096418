#pragma once

#include <condition_variable>
#include <mutex>

#include "service/db/cluster.hpp"
#include "service/db/postgres/connection.hpp"

namespace riposte::postgres {

/// The connections that read, write and claim. They are opened as they are needed, and kept.
class Pool {
 public:
  explicit Pool(const Server& server) : server_(server) {}

  void set_size(std::int64_t most);

  /// Waits for a connection, and lends it to `work`. Throws StoreUnavailable if none comes free in a few seconds.
  void lend(const std::function<void(PipelinedConnection&)>& work);

 private:
  /// Counts it as lent.
  std::unique_ptr<PipelinedConnection> take(bool past_limit);

  const Server& server_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::int64_t most_ = ClusterSettings{}.most_connections;
  std::int64_t lent_ = 0;
  bool has_connected_ = false;
  /// After the server has refused a connection, no other is opened until then.
  std::chrono::steady_clock::time_point next_opening_;
  std::vector<std::unique_ptr<PipelinedConnection>> idle_;
};

}  // namespace riposte::postgres
