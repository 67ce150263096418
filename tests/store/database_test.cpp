#include <atomic>
#include <future>
#include <thread>

#include "service/app/once.hpp"
#include "service/db/sqlite/group_commit.hpp"
#include "tests/store/scratch_database.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

std::int64_t count(Database& database, const std::string& table) {
  return *database.read([&](Connection& db) { return db.integer("SELECT count(*) FROM " + table); });
}

TEST_CASE("the writer syncs every commit to its WAL", "[sqlite]") {
  ScratchDatabase {
  } -> write([](Connection& db) {
    CHECK(db.text("PRAGMA journal_mode") == "wal");
    CHECK(db.integer("PRAGMA synchronous") == 2);
  });
}

TEST_CASE("a write that throws is undone, and its neighbours are kept") {
  const ScratchDatabase database;
  database->write([](Connection& db) { db.execute("CREATE TABLE numbers (n INTEGER)"); });
  std::atomic<int> refused = 0;
  std::vector<std::jthread> writers(64);
  for (int n = 0; n < 64; ++n) {
    writers[n] = std::jthread{[&, n] {
      try {
        database->write([n](Connection& db) {
          // Thrown from the middle of a statement, which must not be left open.
          db.each("INSERT INTO numbers VALUES ($1) RETURNING n", {n}, [](const Row& row) {
            if (row.integer(0) % 2 == 1) throw std::domain_error("odd");
          });
        });
      } catch (const std::domain_error&) {
        ++refused;
      }
    }};
  }
  writers.clear();

  CHECK(refused == 32);
  CHECK(count(*database, "numbers WHERE n % 2 = 0") == 32);
  CHECK(count(*database, "numbers") == 32);
}

TEST_CASE("a statement that was only sent, and is refused, undoes its whole write") {
  const ScratchDatabase database;
  const auto add = [](Connection& db, int n) { db.send("INSERT INTO numbers VALUES ($1)", {n}); };
  database->write([&](Connection& db) {
    db.execute("CREATE TABLE numbers (n INTEGER PRIMARY KEY)");
    add(db, 1);
  });
  CHECK_THROWS(database->write([&](Connection& db) {
    add(db, 2);
    add(db, 1);
  }));
  CHECK(count(*database, "numbers") == 1);
}

TEST_CASE("a list parameter keeps each of its texts whole") {
  const ScratchDatabase database;
  const std::vector<std::string> names{"a,b", "\"}", "\\", "NULL", "", "勇者"};
  database->write([&](Connection& db) {
    db.execute("CREATE TABLE names (name TEXT)");
    for (const std::string& name : names) db.send("INSERT INTO names VALUES ($1)", {name});
    db.send("INSERT INTO names VALUES ('a')");
    CHECK(db.integer("SELECT count(*) FROM names WHERE name = ANY($1)", {names}) == std::ssize(names));
  });
}

TEST_CASE("a write is not acknowledged when its commit fails") {
  const ScratchDatabase database;
  GroupCommit commits{[&](const Database::Work& work) {
    database->write(work);
    throw StoreUnavailable("the disk is full");
  }};
  CHECK_THROWS_AS(commits.write([](Connection&) {}), StoreUnavailable);
}

TEST_CASE("writes share a commit while more requests are in line, and none waits for ever", "[sqlite]") {
  const ScratchDatabase database;
  std::atomic<int> transactions = 0;
  std::atomic<int> ended = 0;
  const Database::Work nothing = [](Connection&) {};
  constexpr int kWrites = 200;
  {
    GroupCommit commits{[&](const Database::Work& work) {
      ++transactions;
      database->write(work);
    }};
    for (int i = 0; i < kWrites; ++i) {
      commits.start(
          nothing, [&](const std::exception_ptr& failure) { ended += failure ? 0 : 1; }, kWrites + 1);
    }
    while (ended < kWrites) std::this_thread::yield();
  }
  CHECK(transactions < kWrites / 10);
}

TEST_CASE("a full database is unavailable, and recovers when there is room", "[sqlite]") {
  const ScratchDatabase database;
  const auto grow = [](Connection& db) { db.execute("CREATE TABLE big AS SELECT zeroblob(1000000)"); };
  database->write([](Connection& db) { db.execute("PRAGMA max_page_count = 1"); });
  CHECK_THROWS_AS(database->write(grow), StoreUnavailable);
  database->write([](Connection& db) { db.execute("PRAGMA max_page_count = 1000"); });
  database->write(grow);
  CHECK(count(*database, "big") == 1);
}

TEST_CASE("parameters go by their number, and a statement can run inside itself") {
  ScratchDatabase {
  } -> read([](Connection& db) {
    constexpr std::string_view kJoin = "SELECT $2 || $1";
    db.each(kJoin, {"a", "b"}, [&](const Row& row) {
      CHECK(db.text(kJoin, {"c", "d"}) == "dc");
      CHECK(row.text(0) == "ba");
    });
    db.each("SELECT $1, $2, $3, $4, sum(x) FROM (SELECT $5 AS x) AS one",
            {Blob{}, std::optional<int>{}, -0.1, INT64_MIN, -120'000'000}, [](const Row& row) {
              CHECK_FALSE(row.is_null(0));
              CHECK(row.is_null(1));
              CHECK(row.real(2) == -0.1);
              CHECK(row.integer(3) == INT64_MIN);
              CHECK(row.integer(4) == -120'000'000);
            });
    const std::string controls{"\0\1\2 é\0", 7};
    CHECK(db.text(kJoin, {controls, controls}) == controls + controls);
    CHECK_THROWS(db.text(kJoin, {"a"}));
  });
}

TEST_CASE("expired idempotency keys are deleted, and no others") {
  const ScratchDatabase database;
  Time now;
  App app{.db = *database, .now = [&] { return now; }};
  for (const char* key : {"old", "new"}) {
    Once{"route", key, "body"}.write(app, [](Connection&) { return "receipt"; });
    now += std::chrono::days{4};
  }
  CHECK(forget_expired_keys(app));
  CHECK_FALSE(forget_expired_keys(app));
  CHECK(count(*database, "idempotency_keys") == 1);
  CHECK_THROWS_AS(Once("route", "new", "body").check(app), Once::AlreadyDone);
}

TEST_CASE("a worker goes on after a failure, as soon as it is woken") {
  std::promise<void> again;
  int steps = 0;
  Workers workers;
  workers.start("test", std::chrono::hours{1}, [&] {
    if (++steps == 1) throw std::runtime_error("on purpose");
    if (steps == 2) again.set_value();
    return false;
  });
  workers.wake("test");
  CHECK(again.get_future().wait_for(std::chrono::minutes{1}) == std::future_status::ready);
}

}  // namespace
}  // namespace riposte::test
