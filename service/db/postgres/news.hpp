#pragma once

#include <mutex>
#include <set>

#include "service/db/cluster.hpp"
#include "service/db/postgres/connection.hpp"

namespace riposte::postgres {

/// Carries topics between nodes by LISTEN and NOTIFY, on a connection of its own. See Cluster for its two calls.
class NewsChannel {
 public:
  explicit NewsChannel(const Server& server);
  NewsChannel(const NewsChannel&) = delete;
  NewsChannel& operator=(const NewsChannel&) = delete;
  ~NewsChannel();

  void tell(std::string_view topic);
  Cluster::News exchange();

 private:
  void send_outbox(Connection& db);

  const Server& server_;
  /// An eventfd that is readable when the outbox has something.
  int wake_up_;
  std::mutex mutex_;
  std::set<std::string> outbox_;
  std::unique_ptr<PipelinedConnection> connection_;
  std::chrono::steady_clock::time_point next_doubt_;
};

}  // namespace riposte::postgres
