// How the WAL could grow without end, or be damaged by a second process. Locks on a file tell two of its openings
// apart as they would two processes.
#include <thread>

#include "service/db/database.hpp"
#include "service/db/sqlite/file_locks.hpp"
#include "tests/store/scratch_folder.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;

constexpr std::uintmax_t kMebibyte = 1U << 20U;

struct SqliteFile {
  std::unique_ptr<Database> open(DatabaseUser user) const {
    auto database = open_database(path, user);
    database->write([](Connection& db) { db.execute("CREATE TABLE IF NOT EXISTS filler (bytes BLOB NOT NULL)"); });
    return database;
  }
  std::uintmax_t mebibytes(const std::string& suffix = "") const {
    return std::filesystem::file_size(path + suffix) / kMebibyte;
  }

  ScratchFolder folder;
  std::string path = folder / "riposte.db";
};

void add_mebibytes(Database& database, int count) {
  for (int i = 0; i < count; ++i) {
    database.write([](Connection& db) { db.execute("INSERT INTO filler VALUES (zeroblob($1))", {kMebibyte}); });
  }
}

TEST_CASE("a query that is abandoned half way does not hold the WAL open") {
  const SqliteFile file;
  const auto database = file.open(DatabaseUser::kService);
  add_mebibytes(*database, 2);
  const auto abandon = [](Connection& db) {
    db.each("SELECT 1 FROM filler", {}, [](const Row&) { throw std::domain_error("enough"); });
  };
  CHECK_THROWS_AS(database->read(abandon), std::domain_error);
  CHECK_THROWS_AS(database->write(abandon), std::domain_error);
  add_mebibytes(*database, 40);
  CHECK(file.mebibytes("-wal") <= 18);
}

TEST_CASE("a service folds its WAL in between writes, long before a write would have to") {
  const SqliteFile file;
  const auto database = file.open(DatabaseUser::kService);
  add_mebibytes(*database, 1);
  for (int tries = 0; tries < 6'000 && file.mebibytes() < 1; ++tries) std::this_thread::sleep_for(10ms);
  CHECK(file.mebibytes() == 1);
}

TEST_CASE("writes that leave no lull still keep the WAL short") {
  const SqliteFile file;
  const auto database = file.open(DatabaseUser::kService);
  std::vector<std::jthread> clients(4);
  for (std::jthread& client : clients) client = std::jthread{[&] { add_mebibytes(*database, 15); }};
  clients.clear();
  CHECK(file.mebibytes("-wal") <= 21);
}

TEST_CASE("a statement that has failed runs again, and RETURNING does not spoil its commit") {
  const SqliteFile file;
  const auto database = file.open(DatabaseUser::kService);
  database->write([](Connection& db) {
    constexpr std::string_view kInsert = "INSERT INTO filler VALUES ($1), ($1) RETURNING 7";
    CHECK_THROWS(db.integer(kInsert, {nullptr}));
    CHECK(db.integer(kInsert, {Blob{"x"}}) == 7);
  });
  CHECK(database->read([](Connection& db) { return db.integer("SELECT count(*) FROM filler"); }) == 2);
}

TEST_CASE("a connection that reads cannot write") {
  const SqliteFile file;
  CHECK_THROWS(file.open(DatabaseUser::kService)->read([](Connection& db) { db.execute("DELETE FROM filler"); }));
}

TEST_CASE("a long read stops no write, and the WAL shrinks again after it") {
  const SqliteFile file;
  const auto database = file.open(DatabaseUser::kService);
  database->read([&](Connection& db) {
    db.execute("SELECT 1 FROM filler");
    add_mebibytes(*database, 40);
  });
  CHECK(file.mebibytes("-wal") >= 40);
  add_mebibytes(*database, 2);
  CHECK(file.mebibytes("-wal") <= 32);
}

TEST_CASE("reads that always overlap do not keep the WAL from starting again") {
  const SqliteFile file;
  const auto database = file.open(DatabaseUser::kService);
  std::vector<std::jthread> readers(4);
  for (std::jthread& reader : readers) {
    reader = std::jthread{[&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        database->read([](Connection& db) {
          db.execute("SELECT 1 FROM filler LIMIT 1");
          std::this_thread::sleep_for(20ms);
        });
      }
    }};
  }
  add_mebibytes(*database, 90);
  CHECK(file.mebibytes("-wal") < 80);
}

TEST_CASE("a command makes no checkpoint beside a service, and makes its own without one") {
  const SqliteFile file;
  std::optional<FileLocks> service;
  const auto command = file.open(DatabaseUser::kCommand);
  service.emplace(file.path).claim_for_service();
  add_mebibytes(*command, 20);
  CHECK(file.mebibytes() == 0);
  service.reset();
  add_mebibytes(*command, 1);
  CHECK(file.mebibytes() == 21);
}

TEST_CASE("a quiet service folds in what a command has written") {
  const SqliteFile file;
  const auto service = file.open(DatabaseUser::kService);
  const auto command = file.open(DatabaseUser::kCommand);
  add_mebibytes(*command, 3);
  for (int tries = 0; tries < 6'000 && file.mebibytes() < 3; ++tries) std::this_thread::sleep_for(10ms);
  CHECK(file.mebibytes() == 3);
}

TEST_CASE("no other process can write or checkpoint during a write") {
  const SqliteFile file;
  const auto database = file.open(DatabaseUser::kCommand);
  const FileLocks other{file.path};
  const auto take_turn = [&] { const FileLocks::Turn turn{other, 1ms}; };
  CHECK_THROWS_AS(database->write([&](Connection&) { take_turn(); }), StoreUnavailable);
  CHECK_NOTHROW(take_turn());
}

TEST_CASE("a command gets its turn beside a service that never rests") {
  const SqliteFile file;
  const auto service = file.open(DatabaseUser::kService);
  const auto command = file.open(DatabaseUser::kCommand);
  std::vector<std::jthread> clients(2);
  for (std::jthread& client : clients) {
    client = std::jthread{[&](const std::stop_token& stop) {
      while (!stop.stop_requested()) service->write([](Connection&) { std::this_thread::sleep_for(20ms); });
    }};
  }
  CHECK_NOTHROW(add_mebibytes(*command, 10));
}

}  // namespace
}  // namespace riposte::test
