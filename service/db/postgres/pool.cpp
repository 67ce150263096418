#include "service/db/postgres/pool.hpp"

namespace riposte::postgres {
namespace {

constexpr std::chrono::seconds kLongestWaitForConnection{10};

}  // namespace

void Pool::set_size(std::int64_t most) {
  const std::lock_guard lock{mutex_};
  most_ = most;
}

void Pool::lend(const std::function<void(PipelinedConnection&)>& work) {
  // A read inside a read goes past the limit, since all the outer ones could otherwise wait for each other.
  thread_local int depth = 0;
  std::unique_ptr<PipelinedConnection> connection;
  {
    std::unique_lock lock{mutex_};
    if (!returned_.wait_for(lock, kLongestWaitForConnection, [&] { return lent_ < most_ || depth > 0; })) {
      throw StoreUnavailable("all its connections are busy");
    }
    ++lent_;
    if (!idle_.empty()) {
      connection = std::move(idle_.back());
      idle_.pop_back();
    }
  }
  ++depth;
  const auto give_back = [&](Pool* /*pool*/) {
    --depth;
    const std::lock_guard lock{mutex_};
    if (connection && !connection->is_lost() && std::ssize(idle_) < most_) idle_.push_back(std::move(connection));
    --lent_;
    returned_.notify_one();
  };
  const std::unique_ptr<Pool, decltype(give_back)> loan{this, give_back};
  work(reconnected(connection, server_, Session::Role::kReader));
}

PipelinedConnection& reconnected(std::unique_ptr<PipelinedConnection>& kept, const Server& server, Session::Role role) {
  if (server.is_down && role != Session::Role::kWatcher) throw StoreUnavailable("the server is out of reach");
  if (kept && (kept->is_lost() || !kept->session().is_open())) kept.reset();
  if (!kept) kept = std::make_unique<PipelinedConnection>(server, role);
  return *kept;
}

}  // namespace riposte::postgres
