#include "service/db/sqlite/read_only.hpp"

#include <sqlite3.h>
#include <unistd.h>

#include <filesystem>

#include "resolver/core/text.hpp"
#include "service/db/sqlite/migrate.hpp"

namespace riposte {
namespace {

class ReadOnlyDatabase final : public Database {
 public:
  explicit ReadOnlyDatabase(const std::string& path) : connection_(connect_read_only(path)) {}

 private:
  void run_read(const Work& work) override { connection_->transact(work); }
  void run_write(const Work& /*work*/) override { throw std::logic_error("the database was opened only to read"); }

  std::unique_ptr<SqliteConnection> connection_;
};

/// A reader of a stopped database makes its WAL's files anew, if the folder lets it.
bool can_have_wal(const std::filesystem::path& path) {
  const std::filesystem::path file = std::filesystem::canonical(path);
  std::error_code absent;
  const bool has_commits = std::filesystem::file_size(file.string() + "-wal", absent) > 0 && !absent;
  return has_commits || std::filesystem::exists(file.string() + "-shm") ||
         access(file.parent_path().c_str(), W_OK) == 0;
}

}  // namespace

std::unique_ptr<SqliteConnection> connect_as_it_is(const std::string& path) {
  // A URL may hold a password, so the message leaves it out.
  if (is_database_url(path)) {
    throw std::runtime_error("the database must be the path of a SQLite file, not a URL");
  }
  try {
    if (!std::filesystem::exists(path)) throw std::runtime_error("there is no such file");
    using enum SqliteConnection::Access;
    auto connection = std::make_unique<SqliteConnection>(path, can_have_wal(path) ? kRead : kReadUnlocked);
    check_format(*connection);
    if (format_of(*connection) == 0) throw std::runtime_error("it is empty");
    return connection;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot read the database " + quote(path) + ": " + error.what());
  }
}

std::unique_ptr<SqliteConnection> connect_read_only(const std::string& path) {
  auto stored = connect_as_it_is(path);
  if (is_migrated(*stored)) return stored;
  // With no name, SQLite keeps it in its temporary folder, and deletes it however the process ends.
  auto copy = std::make_unique<SqliteConnection>("", SqliteConnection::Access::kWrite);
  sqlite3_backup* copying = sqlite3_backup_init(copy->handle(), "main", stored->handle(), "main");
  const int code = copying == nullptr ? SQLITE_ERROR : sqlite3_backup_step(copying, -1);
  sqlite3_backup_finish(copying);
  if (code != SQLITE_DONE) {
    throw std::runtime_error("cannot upgrade a temporary copy of " + quote(path) + ": " + sqlite3_errstr(code));
  }
  migrate(*copy);
  return copy;
}

std::unique_ptr<Database> open_sqlite_read_only(const std::string& path) {
  return std::make_unique<ReadOnlyDatabase>(path);
}

}  // namespace riposte
