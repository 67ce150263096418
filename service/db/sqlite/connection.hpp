#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "service/db/database.hpp"

struct sqlite3;

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
class Statement;
}  // namespace SQLite

namespace riposte {

/// For one thread at a time.
class SqliteConnection final : public Connection {
 public:
  enum class Access : std::uint8_t {
    kRead,
    kWrite,
    /// With no locks and no WAL, which a folder that can't be written to has no room for.
    kReadUnlocked,
  };

  SqliteConnection(const std::string& path, Access access);
  ~SqliteConnection() override;

  std::int64_t each(std::string_view sql, const SqlValues& values, const Visitor& visit) override;
  std::int64_t insert_next(std::string_view table, std::string_view sql, SqlValues values) override;
  std::int64_t last_seq(std::string_view table) override;
  /// Runs several statements, without keeping them prepared.
  void script(const std::string& sql);
  /// Commits `work`, or rolls it back and throws.
  void transact(const Database::Work& work);
  sqlite3* handle() const;

 private:
  Access access_;
  std::string path_;
  std::filesystem::file_time_type modified_at_;
  std::unique_ptr<SQLite::Database> database_;
  std::multimap<std::string, std::unique_ptr<SQLite::Statement>, std::less<>> idle_statements_;
};

}  // namespace riposte
