#pragma once

#include <exception>
#include <memory>
#include <string>

#include "service/base/pace.hpp"
#include "service/db/sql.hpp"

namespace riposte {

class Cluster;
struct ClusterSettings;

/// The store, safe to use from any thread. Its queries are the functions of each feature's store, which take a
/// Connection.
class Database {
 public:
  using Work = std::function<void(Connection&)>;
  using Ended = std::function<void(std::exception_ptr)>;

  virtual ~Database() = default;

  /// Calls `work(connection)` on one snapshot, which holds every write that has returned, and gives its result.
  auto read(auto&& work) { return run(&Database::run_read, work); }

  /// The same, but each query may have a snapshot of its own, which saves a remote database a round trip.
  auto glance(auto&& work) { return run(&Database::run_glance, work); }

  /// Calls `work(connection)` in a transaction, and gives its result once that is on disk. If `work` throws, its writes
  /// are undone and the exception comes out here. Other writes may wait for it, so it should do little but SQL, and
  /// must not call `write`. It is undone and called again, for some seconds, while another write holds a lock that it
  /// needs.
  auto write(auto&& work) {
    TaskPace::note_write();
    return run(&Database::run_write, work);
  }

  /// The same without waiting, unless it has parallel writers. It calls `ended`, from any thread, with what `write`
  /// would throw or else null. `work` must last until then. `in_line` is how many requests wait for a core, and so may
  /// soon bring writes that could share its commit.
  virtual void start_write(const Work& work, Ended ended, std::size_t in_line);

  /// As `write`, but it throws StoreBusy in place of trying again.
  virtual void try_write(const Work& work) { run_write(work); }

  virtual bool has_parallel_writers() const { return false; }

  /// A `seq` of a table that `insert_next` fills, at or below which no row will ever appear. It waits a moment for the
  /// writes under way, so unless one has stalled, it covers all that was committed before the call.
  virtual std::int64_t settled_seq(std::string_view table);

  /// Returns once all that can be read is as safe as a write that has returned. Call it before telling a caller, from a
  /// read alone, that its write was done: PostgreSQL shows a commit whose wait for the standby was cut short.
  virtual void await_durable() {}

  /// Makes this process one of the nodes that serve the database, until it is closed. Null for SQLite, which has one.
  virtual Cluster* join(const ClusterSettings& /*settings*/) { return nullptr; }

 protected:
  virtual void run_read(const Work& work) = 0;
  virtual void run_write(const Work& work) = 0;
  virtual void run_glance(const Work& work) { run_read(work); }

 private:
  template <typename Function, typename T = std::invoke_result_t<Function, Connection&>>
  T run(void (Database::*runner)(const Work&), Function& work) {
    if constexpr (std::is_void_v<T>) {
      (this->*runner)(std::ref(work));
    } else {
      std::optional<T> result;
      (this->*runner)([&](Connection& connection) { result.emplace(work(connection)); });
      return std::move(*result);
    }
  }
};

/// A SQLite file takes one service, and any number of commands beside it.
enum class DatabaseUser : std::uint8_t { kService, kCommand };

/// Whether `location` is meant for a server, and is not the path of a SQLite file. It may hold a password, so no
/// message shows it.
bool is_database_url(std::string_view location);

/// Opens or creates the database at `location`, and brings its tables up to date.
std::unique_ptr<Database> open_database(const std::string& location, DatabaseUser user = DatabaseUser::kCommand);

/// Opens one that exists, for a command that only reads, on one thread. A service may be running on it. A SQLite file
/// in an older format is read through a temporary copy.
std::unique_ptr<Database> open_database_to_read(const std::string& location);

/// For a command that may write, but must not make a database of a mistyped name.
std::unique_ptr<Database> open_existing_database(const std::string& location, bool to_write);

}  // namespace riposte
