#include "service/db/sqlite/connection.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include "resolver/json/writer.hpp"
#include "service/base/encoding.hpp"

namespace riposte {
namespace {

constexpr int kBusyMilliseconds = 5'000;
constexpr std::size_t kMostStatements = 256;

class SqliteRow final : public Row {
 public:
  explicit SqliteRow(const SQLite::Statement& statement) : statement_(statement) {}

  bool is_null(int column) const override { return statement_.isColumnNull(column); }
  std::int64_t integer(int column) const override { return statement_.getColumn(column).getInt64(); }
  double real(int column) const override { return statement_.getColumn(column).getDouble(); }
  std::string text(int column) const override { return statement_.getColumn(column).getString(); }
  std::string blob(int column) const override { return text(column); }

 private:
  const SQLite::Statement& statement_;
};

struct Binder {
  SQLite::Statement& statement;
  int index;

  void operator()(std::monostate /*null*/) const { statement.bind(index); }
  void operator()(std::int64_t number) const { statement.bind(index, number); }
  void operator()(double number) const { statement.bind(index, number); }
  void operator()(std::string_view text) const { statement.bind(index, std::string(text)); }
  void operator()(Blob blob) const {
    // A null pointer would bind NULL.
    statement.bindNoCopy(index, blob.bytes.empty() ? "" : blob.bytes.data(), static_cast<int>(blob.bytes.size()));
  }
  template <typename Item>
  void operator()(std::span<const Item> list) const {
    JsonWriter out;
    out.begin_array();
    for (const Item& item : list) out.value(item);
    statement.bind(index, out.end_array().take());
  }
};

/// Its one writer needs no row locks, it takes a list as JSON, and it would number `$2` by where it first appears.
std::string in_sqlite_dialect(std::string_view sql) {
  constexpr std::string_view kRowLock = " FOR UPDATE";
  constexpr std::string_view kInList = "= ANY(";
  if (sql.ends_with(kRowLock)) sql.remove_suffix(kRowLock.size());
  std::string text{sql};
  for (std::size_t at = 0; (at = text.find(kInList, at)) != std::string::npos;) {
    text.insert(text.find(')', at), ")");
    text.replace(at, kInList.size(), "IN (SELECT value FROM json_each(");
  }
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if (text[i] == '$' && text[i + 1] >= '1' && text[i + 1] <= '9') text[i] = '?';
  }
  return text;
}

/// Runs `work`, and turns the failures that may pass into StoreUnavailable.
auto translating_errors(const auto& work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    switch (error.getErrorCode() & 0xFF) {
      case SQLITE_BUSY:
      case SQLITE_CANTOPEN:
      case SQLITE_FULL:
      case SQLITE_IOERR:
      case SQLITE_LOCKED:
      case SQLITE_NOMEM:
      case SQLITE_PROTOCOL:
      case SQLITE_READONLY: throw StoreUnavailable(error.what());
      default: throw;
    }
  }
}

}  // namespace

SqliteConnection::SqliteConnection(const std::string& path, Access access) : access_(access), path_(path) {
  // Counting its memory would take one lock, shared by all connections, at every allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  std::string name = path;
  int mode = access == Access::kWrite ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
  if (access == Access::kReadUnlocked) {
    modified_at_ = std::filesystem::last_write_time(path);
    name = "file:" + percent_encode(path) + "?immutable=1";
    mode |= SQLITE_OPEN_URI;
  }
  database_ = translating_errors(
      [&] { return std::make_unique<SQLite::Database>(name, mode | SQLITE_OPEN_NOMUTEX, kBusyMilliseconds); });
}

SqliteConnection::~SqliteConnection() = default;

sqlite3* SqliteConnection::handle() const { return database_->getHandle(); }

std::int64_t SqliteConnection::each(std::string_view sql, const SqlValues& values, const Visitor& visit) {
  return translating_errors([&] {
    auto found = idle_statements_.find(sql);
    if (found == idle_statements_.end()) {
      if (idle_statements_.size() >= kMostStatements) idle_statements_.clear();
      found = idle_statements_.emplace(sql, std::make_unique<SQLite::Statement>(*database_, in_sqlite_dialect(sql)));
    }
    // Out of the cache while it runs: `visit` may run the same SQL, and after an exception it is finalised, where an
    // unfinished statement would hold the WAL open.
    auto entry = idle_statements_.extract(found);
    SQLite::Statement& statement = *entry.mapped();
    if (std::ssize(values) != statement.getBindParameterCount()) {
      throw std::logic_error("wrong number of values for: " + entry.key());
    }
    int index = 0;
    for (const SqlValue& parameter : values) std::visit(Binder{statement, ++index}, parameter.value);
    while (statement.executeStep()) {
      if (visit) visit(SqliteRow{statement});
    }
    statement.reset();
    statement.clearBindings();
    idle_statements_.insert(std::move(entry));
    return database_->getChanges();
  });
}

std::int64_t SqliteConnection::insert_next(std::string_view /*table*/, std::string_view sql, SqlValues values) {
  // With RETURNING, SQLite would make a temporary table and copy each page that the statement changes.
  execute(sql, values);
  return database_->getLastInsertRowid();
}

std::int64_t SqliteConnection::last_seq(std::string_view table) {
  return integer("SELECT seq FROM sqlite_sequence WHERE name = $1", {table}).value_or(0);
}

void SqliteConnection::script(const std::string& sql) {
  translating_errors([&] { return database_->exec(sql); });
}

void SqliteConnection::transact(const Database::Work& work) {
  execute(access_ == Access::kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
  try {
    work(*this);
    if (access_ == Access::kReadUnlocked && std::filesystem::last_write_time(path_) != modified_at_) {
      throw std::runtime_error("the database changed while it was being read; run the command again");
    }
    execute("COMMIT");
  } catch (...) {
    // This fails, harmlessly, when SQLite has rolled back by itself.
    database_->tryExec("ROLLBACK");
    throw;
  }
}

}  // namespace riposte
