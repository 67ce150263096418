#include "service/db/sqlite/writer.hpp"

#include <sqlite3.h>

#include <condition_variable>
#include <utility>

#include "service/db/sqlite/migrate.hpp"

namespace riposte {
namespace {

/// Folding in so many takes about as long as answering one or two requests.
constexpr int kEarlyPages = 256;
constexpr int kCheckpointPages = 4'000;
constexpr int kOverlongPages = 6'000;
constexpr std::chrono::milliseconds kUsualPatience{5'000};
constexpr std::chrono::milliseconds kShortPatience{100};
constexpr std::chrono::milliseconds kIdleCheckpointPause{200};

}  // namespace

SqliteWriter::SqliteWriter(const std::string& path, DatabaseUser user)
    : connection_(path, SqliteConnection::Access::kWrite), is_service_(user == DatabaseUser::kService) {
  const std::string file = sqlite3_db_filename(connection_.handle(), "main");
  if (file.empty()) throw std::runtime_error("it must be a file on a local disk");
  // Closing would otherwise fold a refused database's WAL into it.
  sqlite3_db_config(connection_.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  const FileLocks::Turn turn{locks_.emplace(file), kUsualPatience};
  if (is_service_) locks_->claim_for_service();
  // A newer command must not change the tables under a running service.
  locks_->is_served_by_another() ? check_migrated(connection_) : check_format(connection_);
  sqlite3_db_config(connection_.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  set_up();
  if (!is_service_) return;

  seen_data_version_ = *connection_.integer("PRAGMA data_version");
  idle_checkpoints_ = std::jthread{[this](const std::stop_token& stop) {
    std::condition_variable_any alarm;
    std::unique_lock lock{mutex_};
    while (!alarm.wait_for(lock, stop, kIdleCheckpointPause, [&] { return stop.stop_requested(); })) {
      checkpoint_while_idle();
    }
  }};
}

int SqliteWriter::note_commit(void* writer, sqlite3* /*handle*/, const char* /*schema*/, int wal_pages) {
  auto& self = *static_cast<SqliteWriter*>(writer);
  const int before = std::exchange(self.wal_pages_, wal_pages);
  // A WAL that is no longer than it was has started again.
  self.fresh_pages_ += wal_pages > before ? wal_pages - before : wal_pages;
  return SQLITE_OK;
}

void SqliteWriter::set_up() {
  // The hook takes the place of SQLite's own checkpoints.
  sqlite3_wal_hook(connection_.handle(), note_commit, this);
  // Settling an attack changes about ten pages at random places, and each is logged whole.
  connection_.script("PRAGMA page_size = 4096");
  if (connection_.text("PRAGMA journal_mode = WAL") != "wal") {
    throw std::runtime_error("it must be a file on a local disk");
  }
  // A larger cache fills with logs that are never read again, and settles attacks no faster.
  connection_.script(
      "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;"
      "PRAGMA cache_size = -8192; PRAGMA journal_size_limit = 33554432");
  migrate(connection_);
}

void SqliteWriter::transact(const Database::Work& work) {
  const std::lock_guard lock{mutex_};
  // While the file stays locked, writes fail quickly, so that they do not take every thread from the reads.
  const std::chrono::milliseconds patience = last_write_failed_ ? kShortPatience : kUsualPatience;
  sqlite3_busy_timeout(connection_.handle(), static_cast<int>(patience.count()));
  try {
    const FileLocks::Turn turn{*locks_, patience};
    connection_.transact(work);
    last_write_failed_ = false;
    if (fresh_pages_ > 0 && wal_pages_ >= kCheckpointPages && !locks_->is_served_by_another()) checkpoint();
  } catch (const StoreUnavailable&) {
    last_write_failed_ = true;
    // On a full disk, a checkpoint may let the WAL start again in the room that it has.
    owes_checkpoint_ = true;
    throw;
  }
}

void SqliteWriter::checkpoint_early() {
  const std::lock_guard lock{mutex_};
  if (!is_service_ || fresh_pages_ < kEarlyPages) return;
  try {
    const FileLocks::Turn turn{*locks_, std::chrono::milliseconds{0}};
    checkpoint();
  } catch (const std::runtime_error&) {
    owes_checkpoint_ = true;
  }
}

/// Commits are safe without it, so one that fails is left to the next.
void SqliteWriter::checkpoint() {
  int logged = 0;
  int folded = 0;
  sqlite3* handle = connection_.handle();
  const int status = sqlite3_wal_checkpoint_v2(handle, nullptr, SQLITE_CHECKPOINT_PASSIVE, &logged, &folded);
  owes_checkpoint_ = status == SQLITE_OK && folded < logged;
  fresh_pages_ = 0;
  if (logged < kOverlongPages) {
    overlong_wal_pages_ = 0;
  } else if (logged >= overlong_wal_pages_) {
    // Short reads that overlap could keep the WAL from ever starting again. A long one, such as a backup, outlasts
    // this wait, so it is not tried at every commit.
    overlong_wal_pages_ = logged + kCheckpointPages;
    sqlite3_busy_timeout(handle, static_cast<int>(kShortPatience.count()));
    sqlite3_wal_checkpoint_v2(handle, nullptr, SQLITE_CHECKPOINT_RESTART, nullptr, nullptr);
  }
}

/// Folds in what other processes have written, which no commit of a quiet service would.
void SqliteWriter::checkpoint_while_idle() {
  try {
    const std::int64_t version = *connection_.integer("PRAGMA data_version");
    if (version == seen_data_version_ && !owes_checkpoint_) return;
    const FileLocks::Turn turn{*locks_, kShortPatience};
    seen_data_version_ = version;
    checkpoint();
  } catch (const std::runtime_error&) {
    // The writes that meet the same fault report it.
    owes_checkpoint_ = true;
  }
}

}  // namespace riposte
