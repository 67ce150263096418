#include "service/db/postgres/copy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/sha256.hpp"
#include "service/db/postgres/migrate.hpp"
#include "service/db/postgres/table_scan.hpp"
#include "service/db/sqlite/file_locks.hpp"
#include "service/db/sqlite/read_only.hpp"

namespace riposte {
namespace postgres {
namespace {

/// The source's tables, each after those that it refers to.
std::vector<Table> tables_of(Connection& source) {
  const auto names = [&](std::string_view sql, const SqlValues& values) {
    return source.all(sql, values, [](const Row& row) { return row.text(0); });
  };
  std::vector<Table> tables;
  const std::function<void(const std::string&)> add = [&](const std::string& name) {
    if (std::ranges::count(tables, name, &Table::name) > 0) return;
    for (const std::string& parent : names(R"(SELECT "table" FROM pragma_foreign_key_list($1))", {name})) add(parent);
    const auto column = [](const Row& row) { return Column{row.text(0), row.text(1), row.integer(2) > 0}; };
    tables.push_back({name, source.all("SELECT name, type, pk FROM pragma_table_info($1) ORDER BY pk = 0, pk, cid",
                                       {name}, column)});
  };
  for (const std::string& name :
       names("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name", {})) {
    add(name);
  }
  return tables;
}

std::int64_t count_rows(Connection& db, const Table& table) {
  return *db.integer("SELECT count(*) FROM " + table.name);
}

class Copy {
 public:
  Copy(Database& source, const Server& server, const CopyListener& listener)
      : source_(source),
        target_(server, Session::Role::kMigrator),
        listener_(listener),
        tables_(source.read(tables_of)) {}

  void run() {
    target_.write([&](Connection& db) { begin(db); });
    for (const Table& table : tables_) copy(table);
    for (const Table& table : tables_) compare(table);
    target_.write([&](Connection& db) { finish(db); });
    target_.run_bare([&](Connection& /*db*/) {
      for (const Table& table : tables_) target_.script("ANALYZE " + table.name);
    });
  }

 private:
  void begin(Connection& db) {
    migrate(target_, DatabaseUser::kCommand);
    if (is_half_copied(db)) return;
    // The one row that a new database starts with.
    db.execute("DELETE FROM uptime");
    for (const Table& table : tables_) {
      if (db.integer("SELECT 1 FROM " + table.name + " LIMIT 1")) {
        throw std::runtime_error("it is not empty: the table " + table.name + " has rows");
      }
    }
    if (is_served(db)) {
      throw std::runtime_error("a node is serving it; stop that first");
    }
    db.execute("UPDATE riposte_format SET copying = 1");
  }

  void copy(const Table& table) {
    // Rows go in the order of their keys, so the target's last row says where to go on.
    TableScan scan{table};
    target_.run_bare([&](Connection& db) { scan.pass_all(db); });
    const std::int64_t total = source_.read([&](Connection& db) { return count_rows(db, table); });
    std::int64_t done = source_.read([&](Connection& db) { return scan.count_passed(db); });
    const std::string insert = table.insert();
    for (;;) {
      const std::vector<OwnedRow> rows = source_.read([&](Connection& db) { return scan.next(db); });
      if (rows.empty()) return;
      target_.write([&](Connection& db) {
        for (const OwnedRow& row : rows) db.send(insert, table.values_of(row));
      });
      listener_.progress(table.name, done += std::ssize(rows), total);
    }
  }

  struct Summary {
    std::int64_t rows = 0;
    std::string digest;
  };

  static Summary summarise(const Table& table, const std::function<void(const Database::Work&)>& read) {
    TableScan scan{table};
    Sha256 hash;
    Summary summary;
    for (bool more = true; more;) {
      read([&](Connection& db) {
        const std::vector<OwnedRow> rows = scan.next(db);
        for (const OwnedRow& row : rows) hash.add(Statement{"", table.values_of(row)}.identity());
        summary.rows += std::ssize(rows);
        more = !rows.empty();
      });
    }
    summary.digest = hash.hex();
    return summary;
  }

  void compare(const Table& table) {
    const Summary from = summarise(table, [&](const Database::Work& work) { source_.read(work); });
    const Summary to = summarise(table, [&](const Database::Work& work) { target_.run_bare(work); });
    if (from.rows != to.rows || from.digest != to.digest) {
      throw std::runtime_error(fmt::format(
          "the table {} differs: SQLite has {} rows with the digest {:.16}, and PostgreSQL {} with {:.16}. If the file "
          "has changed since the copy began, stop its service and copy it again into a new database",
          table.name, from.rows, from.digest, to.rows, to.digest));
    }
    listener_.checked(table.name, to.rows, to.digest);
  }

  /// New rows go on from the source's numbers, so its clients' cursors stay good.
  void finish(Connection& db) {
    for (const Table& table : tables_) {
      const Column& key = table.columns.front();
      if (key.type != "INTEGER") continue;
      const std::int64_t last = source_.read([&](Connection& from) {
        return std::max(*from.integer(fmt::format("SELECT max({}) FROM {}", key.name, table.name)),
                        from.integer("SELECT seq FROM sqlite_sequence WHERE name = $1", {table.name}).value_or(0));
      });
      db.execute("UPDATE counters SET last = $2 WHERE name = $1", {table.name, last});
      if (last > 0) db.execute("SELECT setval(pg_get_serial_sequence($1, $2), $3)", {table.name, key.name, last});
    }
    db.execute("UPDATE riposte_format SET copying = 0");
  }

  Database& source_;
  PipelinedConnection target_;
  const CopyListener& listener_;
  std::vector<Table> tables_;
};

}  // namespace
}  // namespace postgres

void copy_to_postgres(const std::string& path, const std::string& url, const CopyListener& listener) {
  const postgres::Server server{url, false};
  // Declared first, since it must outlive the connection.
  std::optional<FileLocks> locks;
  const auto source = open_sqlite_read_only(path);
  try {
    // What a service wrote after the check would be left behind without a word.
    locks.emplace(path, FileLocks::Access::kRead).keep_from_service();
    postgres::Copy{*source, server, listener}.run();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot copy into " + server.name() + ": " + error.what());
  }
}

}  // namespace riposte
