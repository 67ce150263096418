#include "service/db/postgres/node.hpp"

#include <fmt/format.h>

#include <thread>

#include "service/base/entropy.hpp"
#include "service/base/logging.hpp"
#include "service/db/postgres/news.hpp"

namespace riposte::postgres {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr milliseconds kBeatPause{500};

/// Rows that this node (`$1`) may claim: nobody's, its own, and those of a node whose lease has run out.
constexpr std::string_view kUnheld =
    "(holder IS NULL OR holder = $1 OR "
    "NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = holder AND leased_until > statement_timestamp()))";

/// An array's text, for items that need no quoting.
std::string array_of(const auto& items) { return fmt::format("{{{}}}", fmt::join(items, ",")); }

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

  std::vector<Job> claim_jobs(std::string_view kind, Time now, std::int64_t limit,
                              const std::set<std::int64_t>& busy) override {
    static const std::string sql = fmt::format(
        "WITH due AS (SELECT id FROM jobs WHERE kind = $2 AND run_at <= $3 AND "
        "id <> ALL ((SELECT $5::bigint[])::bigint[]) AND {} ORDER BY run_at, id LIMIT $4 FOR UPDATE SKIP LOCKED), "
        "taken AS (UPDATE jobs SET holder = $1, turn = turn + (holder <> $1 IS TRUE)::int FROM due "
        "WHERE jobs.id = due.id RETURNING jobs.*) SELECT id, subject, failures, turn FROM taken ORDER BY run_at, id",
        kUnheld);
    return claim(sql, {id_, kind, now, limit, array_of(busy)}, store::read_job);
  }

  std::vector<std::string> claim_overdue_battles(Time now, std::int64_t limit) override {
    static const std::string sql = fmt::format(
        "WITH due AS (SELECT battle_seq FROM open_battles WHERE expires_at <= $2 AND {} "
        "ORDER BY expires_at LIMIT $3 FOR UPDATE SKIP LOCKED), "
        "taken AS (UPDATE open_battles o SET holder = $1 FROM due WHERE o.battle_seq = due.battle_seq RETURNING o.*) "
        "SELECT (SELECT id FROM battles WHERE seq = battle_seq) FROM taken ORDER BY expires_at",
        kUnheld);
    return claim(sql, {id_, now, limit}, [](const Row& row) { return row.text(0); });
  }

  std::vector<Delivery> claim_deliveries(std::string_view webhook, Time now, std::int64_t limit,
                                         const std::set<std::string>& busy) override {
    static const std::string sql = fmt::format(
        "WITH due AS (SELECT id FROM webhook_deliveries WHERE webhook = $2 AND next_attempt_at <= $3 "
        "AND id <> ALL ($5::text[]) AND {} ORDER BY next_attempt_at LIMIT $4 FOR UPDATE SKIP LOCKED), "
        "taken AS (UPDATE webhook_deliveries d SET holder = $1 FROM due WHERE webhook = $2 AND d.id = due.id "
        "RETURNING d.*) SELECT webhook, id, type, subject, created_at, attempts, next_attempt_at, error FROM taken "
        "ORDER BY next_attempt_at",
        kUnheld);
    return claim(sql, {id_, webhook, now, limit, array_of(busy)}, store::read_delivery);
  }

  bool holds(Connection& db, const Delivery& delivery) const override {
    return db.integer("SELECT holder FROM webhook_deliveries WHERE webhook = $1 AND id = $2",
                      {delivery.webhook, delivery.id}) == id_;
  }

  void tell(std::string_view topic) override { news_.tell(topic); }
  News exchange_news() override { return news_.exchange(); }

 private:
  /// A claim is a transaction of its own, outside the write lock.
  template <typename Read, typename T = std::invoke_result_t<Read, const Row&>>
  std::vector<T> claim(const std::string& sql, const SqlValues& values, Read read) {
    std::vector<T> rows;
    pool_.lend([&](PipelinedConnection& connection) {
      connection.run_bare([&](Connection& db) { rows = db.all(sql, values, read); });
    });
    return rows;
  }

  void on_own_connection(const Database::Work& work) {
    reconnected(connection_, server_, Session::Role::kWatcher).run_bare(work);
  }

  void beat() {
    on_own_connection([&](Connection& db) {
      db.send(
          "INSERT INTO nodes VALUES ($1, clock_timestamp() + make_interval(secs => $2)) "
          "ON CONFLICT (id) DO UPDATE SET leased_until = excluded.leased_until",
          {id_, lease_.count()});
      db.send("DELETE FROM nodes WHERE id IN (SELECT id FROM nodes WHERE leased_until < now() FOR UPDATE SKIP LOCKED)",
              {});
      // The server's own timeout misses a writer that froze in the middle of sending or receiving.
      db.send(
          "SELECT pg_terminate_backend(l.pid) FROM pg_locks l, pg_stat_get_activity(l.pid) a "
          "WHERE l.locktype = 'advisory' AND l.granted AND l.classid = 0 AND l.objid::bigint = $1 "
          "AND a.datid = (SELECT oid FROM pg_database WHERE datname = current_database()) "
          "AND pg_get_userbyid(a.usesysid) = current_user AND a.wait_event_type = 'Client' "
          "AND a.query_start < now() - make_interval(secs => $2)",
          {kWriteLock, kWriterPatience.count()});
      const milliseconds sent = steady_milliseconds();
      const milliseconds time{*db.integer("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")};
      adjust_clock(time - steady_milliseconds(), time - sent);
    });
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
