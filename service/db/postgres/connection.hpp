#pragma once

#include <map>

#include "service/db/database.hpp"
#include "service/db/postgres/session.hpp"

namespace riposte::postgres {

/// The advisory lock that a transaction holds from before its first read until it has committed. So writers on all
/// nodes take turns as they do on SQLite, and sequence numbers become visible in order. It spells "Rpst".
inline constexpr std::int64_t kWriteLock = 0x52707374;

/// Lets this transaction commit without waiting for the disk or a standby. For leases, claims and hints, whose loss is
/// harmless.
inline void skip_sync(Connection& db) { db.send("SELECT set_config('synchronous_commit', 'off', true)", {}); }

/// Holds statements back until one's answer is needed, and then sends them together. For one thread at a time.
class PipelinedConnection final : public Connection {
 public:
  PipelinedConnection(const Server& server, Session::Role role) : session_(server, role) {}

  /// Runs `work` on one snapshot.
  void read(const Database::Work& work);
  /// Runs `work` under the write lock and commits it, or rolls it back and throws.
  void write(const Database::Work& work);
  /// Runs `work` outside any transaction.
  void run_bare(const Database::Work& work);
  /// Runs several statements, without keeping them prepared.
  void script(const std::string& sql);

  /// Once it has thrown StoreUnavailable, it must be closed.
  bool is_lost() const { return is_lost_; }
  Session& session() { return session_; }

  std::int64_t each(std::string_view sql, const SqlValues& values, const Visitor& visit) override;
  std::exception_ptr attempt(const std::function<void()>& work) override;
  bool is_remote() const override { return true; }
  void send(std::string_view sql, const SqlValues& values, std::initializer_list<Lookup> stale) override;
  void send_for_one_row(std::string_view sql, const SqlValues& values, std::initializer_list<Lookup> stale) override;
  std::int64_t insert_next(std::string_view table, std::string_view sql, SqlValues values) override;
  std::int64_t last_seq(std::string_view table) override;
  void flush() override;
  void foresee(const Lookup& lookup) override;
  void recall(const Lookup& lookup, const Visitor& visit) override;

 private:
  using Answer = std::shared_ptr<ResultPointer>;

  /// An attempt under way. It gets a savepoint only if something is sent before it ends.
  struct Attempt {
    /// Its first statement's place in the queue.
    std::size_t start = 0;
    bool has_savepoint = false;
  };

  std::any* note_slot(std::string_view name, std::int64_t id) override;
  Answer ask(Statement statement);
  Answer remembered(const Lookup& lookup);
  void forget_all();
  /// Runs `work`, and leaves nothing of it behind but `undo`, if it throws after sending anything.
  void guarded(const std::function<void()>& work, std::string_view undo);

  Session session_;
  bool is_lost_ = false;
  bool has_sent_ = false;
  /// Counts them, to tell whether an attempt has made any.
  std::int64_t writes_ = 0;
  /// Whether the queue has a statement whose outcome decides if the transaction may commit.
  bool must_check_ = false;
  std::vector<Statement> queue_;
  std::vector<Attempt> attempts_;
  std::unordered_map<std::string, Answer> answers_;
  std::map<std::pair<std::string, std::int64_t>, std::any> notes_;
  /// The last `seq` given in each table, once this transaction has read it.
  std::map<std::string, std::int64_t, std::less<>> counters_;
};

}  // namespace riposte::postgres
