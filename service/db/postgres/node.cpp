#include "service/db/postgres/node.hpp"

#include <fmt/format.h>

#include <thread>

#include "service/base/entropy.hpp"
#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"
#include "service/db/postgres/news.hpp"

namespace riposte::postgres {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr milliseconds kBeatPause{500};

milliseconds steady_milliseconds() {
  return std::chrono::duration_cast<milliseconds>(steady_clock::now().time_since_epoch());
}

class Node final : public Cluster {
 public:
  Node(Server& server, Pool& pool, std::chrono::seconds lease)
      : server_(server), pool_(pool), lease_(lease), news_(server) {
    beat();
    heart_ = std::jthread{[this](const std::stop_token& stop) { keep_beating(stop); }};
  }

  Time now() const override { return Time{steady_milliseconds() + clock_offset_.load()}; }

  std::int64_t id() const override { return id_; }

  void claim(std::string_view sql, const SqlValues& values, const Connection::Visitor& visit) override {
    pool_.lend([&](PipelinedConnection& connection) {
      connection.run_bare([&](Connection& db) {
        skip_sync(db);
        db.each(sql, values, visit);
      });
    });
  }

  void tell(std::string_view topic) override { news_.tell(topic); }
  News exchange_news() override { return news_.exchange(); }

 private:
  void on_own_connection(const Database::Work& work) {
    if (connection_ && (connection_->is_lost() || !connection_->session().is_open())) connection_.reset();
    if (!connection_) connection_ = std::make_unique<PipelinedConnection>(server_, Session::Role::kWatcher);
    connection_->run_bare([&](Connection& db) {
      skip_sync(db);
      work(db);
    });
  }

  void beat() {
    on_own_connection([&](Connection& db) {
      db.send(
          "INSERT INTO nodes VALUES ($1, clock_timestamp() + make_interval(secs => $2), clock_timestamp()) "
          "ON CONFLICT (id) DO UPDATE SET leased_until = excluded.leased_until, renewed_at = excluded.renewed_at",
          {id_, lease_.count()});
      db.send(
          "DELETE FROM nodes WHERE id IN (SELECT id FROM nodes WHERE leased_until < now() "
          "OR renewed_at > clock_timestamp() + interval '1 second' FOR UPDATE SKIP LOCKED)",
          {});
      // The server's own timeout misses a writer that froze in the middle of sending or receiving.
      db.send(
          "SELECT pg_terminate_backend(l.pid) FROM pg_locks l, pg_stat_get_activity(l.pid) a "
          "WHERE l.locktype = 'advisory' AND l.granted AND l.objsubid = 1 AND l.classid = 0 AND l.objid::bigint = $1 "
          "AND a.datid = (SELECT oid FROM pg_database WHERE datname = current_database()) "
          "AND pg_get_userbyid(a.usesysid) = current_user AND a.wait_event_type = 'Client' "
          "AND a.query_start < now() - make_interval(secs => $2)",
          {kWriteLock, kWriterPatience.count()});
      const milliseconds sent = steady_milliseconds();
      db.each(
          "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint, (SELECT count(*) FROM pg_stat_activity "
          "WHERE datname = current_database() AND usename = current_user AND wait_event = 'SyncRep' "
          "AND query_start < now() - make_interval(secs => $1))",
          {kWriterPatience.count()}, [&](const Row& row) {
            const milliseconds time{row.integer(0)};
            adjust_clock(time - steady_milliseconds(), time - sent);
            note_standby(row.integer(1) > 0);
          });
    });
  }

  /// The waiting commit is left alone: cancelling it would show callers a write that the standby lacks.
  void note_standby(bool is_awaited) {
    if (is_awaited) metrics().writes_failing = true;
    if (server_.lacks_standby.exchange(is_awaited) == is_awaited) return;
    is_awaited ? log_error("a commit is waiting for the database's synchronous standby, so no write can be taken")
               : log_info("the database's commits go through again");
  }

  /// The true offset lies between these two. It moves only if it must, so that a slow answer does not shake the clock.
  void adjust_clock(milliseconds least, milliseconds most) {
    const milliseconds offset = clock_offset_;
    clock_offset_ = offset == milliseconds{0} ? least : std::clamp(offset, least, most);
  }

  void keep_beating(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any never;
    while (!never.wait_for(lock, stop, kBeatPause, [&] { return stop.stop_requested(); })) {
      try {
        beat();
        if (server_.is_down.exchange(false)) log_info("the database answers again");
      } catch (const StoreUnavailable& error) {
        if (!server_.is_down.exchange(true)) log_error(fmt::format("the database is out of reach: {}", error.what()));
      } catch (const std::exception& error) {
        log_error(fmt::format("the node's lease was not renewed: {}", error.what()));
      }
    }
    give_up_lease();
  }

  /// So that the others need not wait for what this node had claimed.
  void give_up_lease() {
    try {
      if (!server_.is_down)
        on_own_connection([&](Connection& db) { db.execute("DELETE FROM nodes WHERE id = $1", {id_}); });
    } catch (const std::exception& error) {
      log_error(fmt::format("the node's lease is left to run out: {}", error.what()));
    }
  }

  Server& server_;
  Pool& pool_;
  std::chrono::seconds lease_;
  std::int64_t id_ = static_cast<std::int64_t>(random_seed());
  /// From this machine's steady clock to the database's time of day.
  std::atomic<milliseconds> clock_offset_{};
  NewsChannel news_;
  std::unique_ptr<PipelinedConnection> connection_;
  std::jthread heart_;
};

}  // namespace

std::unique_ptr<Cluster> start_node(Server& server, Pool& pool, std::chrono::seconds lease) {
  return std::make_unique<Node>(server, pool, lease);
}

}  // namespace riposte::postgres
