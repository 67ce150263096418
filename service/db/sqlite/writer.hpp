#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "service/db/sqlite/connection.hpp"
#include "service/db/sqlite/file_locks.hpp"

namespace riposte {

/// A process's one connection that writes. While a service runs, only its writer checkpoints.
class SqliteWriter {
 public:
  /// Creates the file if need be, and brings its tables up to date.
  SqliteWriter(const std::string& path, DatabaseUser user);

  /// Commits `work` to the disk, or rolls it back and throws.
  void transact(const Database::Work& work);
  /// For when no write is waiting. Many short checkpoints there spare the writes a long one.
  void checkpoint_early();

 private:
  static int note_commit(void* writer, sqlite3* handle, const char* schema, int wal_pages);

  void set_up();
  void checkpoint();
  void checkpoint_while_idle();

  // Before the connection, which it must outlive.
  std::optional<FileLocks> locks_;
  SqliteConnection connection_;
  std::mutex mutex_;
  bool is_service_;
  int wal_pages_ = 0;
  /// Those that were logged since the last checkpoint.
  int fresh_pages_ = 0;
  /// At this many, a checkpoint waits for readers.
  int overlong_wal_pages_ = 0;
  bool last_write_failed_ = false;
  bool owes_checkpoint_ = false;
  std::int64_t seen_data_version_ = 0;
  std::jthread idle_checkpoints_;
};

}  // namespace riposte
