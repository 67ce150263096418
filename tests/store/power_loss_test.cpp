#include <latch>
#include <mutex>
#include <random>
#include <thread>

#include "service/battles/battles.hpp"
#include "tests/store/scratch_folder.hpp"
#include "tests/store/volatile_disk.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kPowerLossDuel = R"({
  "ruleset": {"format": 1, "skills": {"hit": {"actions": [{"action": "damage", "amount": "random(0, 9) + 20"}]}},
              "templates": {"fighter": {"attributes": {"max_hp": 60, "speed": 1}, "skills": ["hit"]}}},
  "party": {"id": "ann", "units": [{"id": "a", "template": "fighter"}]},
  "enemy": {"id": "bob", "units": [{"id": "b", "template": "fighter"}]}})";

/// Posts battles from several threads, and at chosen moments opens what a power cut would have left.
class PowerCuts {
 public:
  /// `pragma`, if given, changes the writer's settings first.
  explicit PowerCuts(std::string_view pragma = "") {
    const auto database = open_database(folder_ / "riposte.db", DatabaseUser::kService);
    if (!pragma.empty()) {
      database->write([&](Connection& db) {
        // SQLite refuses the change inside a transaction.
        db.execute("COMMIT");
        for (const std::string_view sql : {pragma, {"BEGIN"}, {"SAVEPOINT attempt"}}) db.execute(sql);
      });
    }
    App app{.db = *database};
    disk_.watcher = [this](VolatileDisk::File file, bool is_sync) { watch(file, is_sync); };
    std::vector<std::jthread> clients(3);
    for (std::jthread& client : clients) client = std::jthread{[&] { post_until_done(app); }};
    clients.clear();
    // On the writer's thread, which may be in a checkpoint after the last answer.
    database->write([this](Connection& /*db*/) { disk_.watcher = {}; });
  }

  int cuts = 0;
  std::vector<std::string> losses;

 private:
  void post_until_done(App& app) {
    const Json document = Json::parse(kPowerLossDuel);
    const Request request = require_battle_request(app, document);
    while (!done_) {
      const NewBattle battle = prepare_battle(app, request, document);
      const auto write = commit_battle(app, battle, Once{"route", new_id(system_time()), "body"});
      const auto ended = std::make_shared<std::latch>(1);
      write->start([ended] { ended->count_down(); });
      ended->wait();
      write->finish();
      const std::lock_guard lock{mutex_};
      acknowledged_.push_back({.id = battle.row.id, .blob = battle.blob});
    }
  }

  /// Cuts once early on, at random, and around the first checkpoint: as it starts, within it, and as the WAL is written
  /// over.
  void watch(VolatileDisk::File file, bool is_sync) {
    const bool in_checkpoint = file == VolatileDisk::File::kDatabase;
    const bool turning = std::exchange(in_checkpoint_, in_checkpoint) != in_checkpoint;
    if (turning && !in_checkpoint) checkpointed_ = true;
    if (checkpointed_) ++steps_since_checkpoint_;
    const unsigned one_in = in_checkpoint || checkpointed_ ? 40 : 1'500;
    const bool early_sync = is_sync && (in_checkpoint || (checkpointed_ && steps_since_checkpoint_ < 60));
    if (!done_ && (turning || ++steps_ == 500 || early_sync || dice_() % one_in == 0)) cut();
    if (steps_since_checkpoint_ > 200 || !losses.empty()) done_ = true;
  }

  void cut() {
    const ScratchFolder after;
    // In turn: nothing that is unsynced survives, half of it does, or nearly all.
    const unsigned percent = std::array{0U, 50U, 98U}[cuts++ % 3];
    const std::lock_guard lock{mutex_};
    disk_.cut_power(after / "riposte.db", [&] { return dice_() % 100 < percent; });
    try {
      check(*open_database(after / "riposte.db"));
    } catch (const std::exception& error) {
      losses.emplace_back(error.what());
    }
  }

  void check(Database& database) const {
    database.read([&](Connection& db) {
      const std::string verdict = db.text("PRAGMA integrity_check(1)").value();
      if (verdict != "ok") throw std::runtime_error(verdict);
      for (const Acknowledged& battle : acknowledged_) {
        const auto row = store::find_battle(db, battle.id);
        if (!row || store::battle_blob(db, row->seq) != battle.blob) throw std::runtime_error("a battle was lost");
      }
      const auto halves = db.integer(
          "SELECT count(*) FROM battles b FULL JOIN idempotency_keys k ON k.receipt = b.id "
          "WHERE b.id IS NULL OR k.receipt IS NULL");
      if (halves != 0) throw std::runtime_error("a battle and its key were parted");
    });
  }

  struct Acknowledged {
    std::string id;
    std::string blob;
  };

  ScratchFolder folder_;
  VolatileDisk disk_{folder_ / "riposte.db"};
  std::mt19937 dice_{Catch::rngSeed()};
  std::mutex mutex_;
  std::vector<Acknowledged> acknowledged_;
  bool in_checkpoint_ = false;
  bool checkpointed_ = false;
  int steps_ = 0;
  int steps_since_checkpoint_ = 0;
  std::atomic<bool> done_ = false;
};

TEST_CASE("no power cut loses an acknowledged battle, or parts one from its key") {
  const PowerCuts run;
  CAPTURE(run.losses);
  CHECK(run.losses.empty());
  CHECK(run.cuts >= 4);
}

TEST_CASE("the same cuts do lose battles when commits are not synced") {
  const std::string level = GENERATE("OFF", "NORMAL");
  CAPTURE(level);
  CHECK_FALSE(PowerCuts{"PRAGMA synchronous = " + level}.losses.empty());
}

}  // namespace
}  // namespace riposte::test
