#include "service/db/postgres/pool.hpp"

#include "service/base/crew.hpp"

namespace riposte::postgres {
namespace {

constexpr std::chrono::seconds kLongestWaitForConnection{10};
constexpr std::chrono::milliseconds kPauseAfterRefusal{200};

}  // namespace

void Pool::set_size(std::int64_t most) {
  const std::lock_guard lock{mutex_};
  most_ = most;
}

std::unique_ptr<PipelinedConnection> Pool::take(bool past_limit) {
  using std::chrono::steady_clock;
  const auto deadline = steady_clock::now() + kLongestWaitForConnection;
  std::string cause = "all its connections are busy";
  std::unique_lock lock{mutex_};
  for (; steady_clock::now() < deadline; returned_.wait_for(lock, kPauseAfterRefusal)) {
    if (server_.is_down) throw StoreUnavailable("the server is out of reach");
    if (lent_ >= most_ && !past_limit) continue;
    while (!idle_.empty()) {
      auto connection = std::move(idle_.back());
      idle_.pop_back();
      if (!connection->session().is_open()) continue;
      ++lent_;
      return connection;
    }
    if (steady_clock::now() < next_opening_) continue;

    ++lent_;
    lock.unlock();
    try {
      auto connection = std::make_unique<PipelinedConnection>(server_, Session::Role::kUser);
      lock.lock();
      has_connected_ = true;
      return connection;
    } catch (const std::runtime_error& refusal) {
      lock.lock();
      --lent_;
      // libpq has no code for a server at its limit. One that is down soon shows by the heartbeat.
      if (!has_connected_) throw;
      cause = refusal.what();
      next_opening_ = steady_clock::now() + kPauseAfterRefusal;
    }
  }
  throw StoreUnavailable(cause);
}

void Pool::lend(const std::function<void(PipelinedConnection&)>& work) {
  // A read inside a transaction goes past the limit, since all the outer ones could otherwise wait for each other.
  thread_local int depth = 0;
  Crew::step_aside();
  std::unique_ptr<PipelinedConnection> connection = take(depth > 0);
  ++depth;
  const auto give_back = [&](Pool* /*pool*/) {
    --depth;
    const std::lock_guard lock{mutex_};
    if (!connection->is_lost() && std::ssize(idle_) < most_) idle_.push_back(std::move(connection));
    --lent_;
    returned_.notify_one();
  };
  const std::unique_ptr<Pool, decltype(give_back)> loan{this, give_back};
  work(*connection);
}

}  // namespace riposte::postgres
