#include "service/db/sqlite/read_only.hpp"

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

}  // namespace

std::unique_ptr<SqliteConnection> connect_read_only(const std::string& path) {
  // A URL may hold a password, so the message leaves it out.
  if (is_database_url(path)) {
    throw std::runtime_error("the database must be the path of a SQLite file, not a URL");
  }
  try {
    if (!std::filesystem::exists(path)) throw std::runtime_error("there is no such file");
    auto connection = std::make_unique<SqliteConnection>(path, SqliteConnection::Access::kRead);
    check_migrated(*connection);
    return connection;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot read the database " + quote(path) + ": " + error.what());
  }
}

std::unique_ptr<Database> open_sqlite_read_only(const std::string& path) {
  return std::make_unique<ReadOnlyDatabase>(path);
}

}  // namespace riposte
