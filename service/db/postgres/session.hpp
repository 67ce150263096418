#pragma once

#include <chrono>
#include <unordered_map>
#include <utility>

#include "service/db/postgres/server.hpp"
#include "service/db/postgres/statement.hpp"

namespace riposte::postgres {

/// A transaction that has waited this long for its client is ended, and so loses its locks.
inline constexpr std::chrono::seconds kWriterPatience{5};

/// One libpq connection in pipeline mode, with its prepared statements. For one thread at a time. It throws
/// StoreUnavailable when the server is out of reach or can't work, and must then be closed.
class Session {
 public:
  enum class Role : std::uint8_t {
    kUser,
    /// It waits for any time, since a migration may be long, and may be another node's.
    kMigrator,
    /// For heartbeats and hints: it gives up soon.
    kWatcher,
  };

  /// A statement that the server refused. Those after it were not run.
  struct Refusal {
    std::string cause;
    /// It waited too long for a lock, or in a circle.
    bool is_busy = false;
  };

  Session(const Server& server, Role role);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Runs the statements in one round trip. Outside a transaction they make one. One that `commits` gives up
  /// when the standby is found to be gone.
  std::optional<Refusal> run(const std::vector<Statement>& statements, bool commits);
  /// Sends one without waiting. Its outcome is dropped.
  void post(Statement statement);
  /// Runs SQL of several statements, for as long as it takes.
  void script(const std::string& sql);

  /// False once the server has hung up.
  bool is_open() const;
  Role role() const { return role_; }
  int socket() const { return PQsocket(link_.get()); }
  /// The payloads that other sessions have sent since the last call, on the channels that this one listens to.
  std::vector<std::string> notifications();

 private:
  struct Finish {
    void operator()(PGconn* link) const { PQfinish(link); }
  };

  using Link = std::unique_ptr<PGconn, Finish>;

  Link connect() const;
  void refuse_shared_session() const;
  /// Gives, for each statement, whether it is being prepared too.
  std::vector<bool> send(const std::vector<Statement>& statements);
  std::optional<Refusal> receive(const std::vector<Statement>& statements, const std::vector<bool>& is_new);
  void drop_posted();
  ResultPointer next_result();
  void wait_for(short events);
  void require(int succeeded) const;

  const Server& server_;
  Role role_;
  bool is_committing_ = false;
  bool skipped_standby_ = false;
  Link link_;
  /// Their names, by shape.
  std::unordered_map<std::string, std::string> prepared_;
  std::int64_t names_given_ = 0;
  std::vector<Statement> posted_;
  std::vector<bool> posted_is_new_;
};

}  // namespace riposte::postgres
