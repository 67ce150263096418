#pragma once

#include <map>

#include "service/db/database.hpp"
#include "service/db/postgres/session.hpp"

namespace riposte::postgres {

/// The advisory lock that every write holds in shared mode, and that a migration holds alone. It spells "Rpst".
inline constexpr std::int64_t kWriteLock = 0x52707374;

/// Lets this transaction commit without waiting for the disk or a standby. For leases, claims and hints, whose loss is
/// harmless.
inline void skip_sync(Connection& db) { db.send("SELECT set_config('synchronous_commit', 'off', true)"); }

/// Holds statements back until one's answer is needed, and then sends them together. For one thread at a time.
class PipelinedConnection final : public Connection {
 public:
  PipelinedConnection(const Server& server, Session::Role role) : session_(server, role) {}

  /// Runs `work` on one snapshot.
  void read(const Database::Work& work);

  /// Runs `work` and commits it, or rolls it back and throws.
  void write(const Database::Work& work);

  /// Runs `work` outside any transaction.
  void run_bare(const Database::Work& work);

  /// Runs several statements, without keeping them prepared.
  void script(const std::string& sql);

  /// Waits for all that was sent, and throws its failure.
  void flush();

  /// The highest number up to `last` that no write under way can still give a row of the table.
  std::int64_t horizon(std::string_view table, std::int64_t last);

  /// Once it is, it must be closed.
  bool is_lost() const { return is_lost_; }
  Session& session() { return session_; }

  std::int64_t each(std::string_view sql, const SqlValues& values, const Visitor& visit) override;
  void send(std::string_view sql, const SqlValues& values) override;
  std::int64_t insert_next(std::string_view table, std::string_view sql, SqlValues values) override;
  std::int64_t last_seq(std::string_view table) override;
  bool has_parallel_writers() const override { return true; }
  void lock(std::string_view name, LockMode mode) override;
  void reserve(std::string_view table, std::int64_t count) override;

 private:
  using Answer = std::shared_ptr<ResultPointer>;

  struct Reserve {
    Answer numbers;
    int count = 0;
    int used = 0;
  };

  Answer ask(Statement statement);

  /// Runs `work`, and leaves nothing of it behind but `undo`, if it throws after sending anything.
  void guarded(const std::function<void()>& work, std::string_view undo);

  Session session_;
  std::int64_t uses_ = 0;
  bool is_lost_ = false;
  bool has_sent_ = false;
  bool is_writing_ = false;
  std::vector<Statement> queue_;
  std::map<std::string, LockMode, std::less<>> locks_;
  std::map<std::string, Reserve, std::less<>> reserves_;
};

}  // namespace riposte::postgres
