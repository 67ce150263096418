#include "service/db/postgres/database.hpp"

#include <thread>

#include "service/base/entropy.hpp"
#include "service/base/metrics.hpp"
#include "service/db/postgres/migrate.hpp"
#include "service/db/postgres/node.hpp"
#include "service/db/postgres/pool.hpp"

namespace riposte {
namespace postgres {
namespace {

using Steady = std::chrono::steady_clock;

/// Past the time in which a silent node loses its locks.
constexpr std::chrono::seconds kLongestWaitForLocks = 2 * kWriterPatience;
constexpr std::chrono::milliseconds kLongestWaitForHorizon{200};

class SharedDatabase final : public Database {
 public:
  SharedDatabase(const std::string& url, bool read_only, DatabaseUser user) : server_(url, read_only), pool_(server_) {
    try {
      if (read_only) {
        read(check_migrated);
      } else if (!read(has_latest_format)) {
        PipelinedConnection connection{server_, Session::Role::kMigrator};
        connection.write([&](Connection& /*same*/) { migrate(connection, user); });
      }
      if (glance(is_half_copied)) throw std::runtime_error("a copy into it is unfinished; run `riposte copy` again");
    } catch (const std::runtime_error& error) {
      throw std::runtime_error("cannot use the database " + server_.name() + ": " + error.what());
    }
  }

  Cluster* join(const ClusterSettings& settings) override {
    pool_.set_size(settings.most_connections);
    node_ = start_node(server_, pool_, std::chrono::seconds{settings.lease_seconds});
    return node_.get();
  }

  void await_durable() override {
    run_write([](Connection& /*db*/) {});
  }

  bool has_parallel_writers() const override { return true; }

  void try_write(const Work& work) override {
    if (server_.read_only()) throw std::logic_error("the database was opened only to read");
    const auto start = Steady::now();
    try {
      if (server_.lacks_standby) throw StoreUnavailable(std::string{kNoStandby});
      pool_.lend([&](PipelinedConnection& connection) { connection.write(work); });
    } catch (const StoreBusy&) {
      throw;
    } catch (const StoreUnavailable&) {
      metrics().count_commit(1, Steady::now() - start, Metrics::Commit::kFailed);
      throw;
    }
    metrics().count_commit(1, Steady::now() - start, Metrics::Commit::kDone);
  }

  std::int64_t settled_seq(std::string_view table) override {
    const auto deadline = Steady::now() + kLongestWaitForHorizon;
    const std::int64_t last = glance([&](Connection& db) { return db.last_seq(table); });
    for (std::chrono::milliseconds pause{2};; pause += pause / 2) {
      std::int64_t horizon = 0;
      pool_.lend([&](PipelinedConnection& connection) {
        connection.run_bare([&](Connection& /*same*/) { horizon = connection.horizon(table, last); });
      });
      if (horizon == last || Steady::now() + pause > deadline) return horizon;
      std::this_thread::sleep_for(pause);
    }
  }

 private:
  void run_read(const Work& work) override {
    pool_.lend([&](PipelinedConnection& connection) { connection.read(work); });
  }
  void run_glance(const Work& work) override {
    pool_.lend([&](PipelinedConnection& connection) { connection.run_bare(work); });
  }
  void run_write(const Work& work) override {
    constexpr std::int64_t kLongestPauseMilliseconds = 800;
    const auto start = Steady::now();
    for (std::int64_t most = 8;; most = std::min(2 * most, kLongestPauseMilliseconds)) {
      try {
        return try_write(work);
      } catch (const StoreBusy&) {
        if (Steady::now() - start > kLongestWaitForLocks) {
          metrics().count_commit(1, Steady::now() - start, Metrics::Commit::kFailed);
          throw;
        }
      }
      // At random, so that two which were in each other's way do not meet again.
      std::this_thread::sleep_for(std::chrono::milliseconds{random_nonce() % most});
    }
  }

  Server server_;
  Pool pool_;
  std::unique_ptr<Cluster> node_;
};

}  // namespace
}  // namespace postgres

std::unique_ptr<Database> open_postgres(const std::string& url, DatabaseUser user) {
  return std::make_unique<postgres::SharedDatabase>(url, false, user);
}

std::unique_ptr<Database> open_postgres_read_only(const std::string& url) {
  return std::make_unique<postgres::SharedDatabase>(url, true, DatabaseUser::kCommand);
}

}  // namespace riposte
