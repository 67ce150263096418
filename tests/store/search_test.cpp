#include <algorithm>

#include "resolver/analysis/estimate.hpp"
#include "resolver/core/dice.hpp"
#include "service/battles/battle_index.hpp"
#include "service/played/played_store.hpp"
#include "service/rulesets/ruleset_store.hpp"
#include "service/search/filters.hpp"
#include "service/search/search.hpp"
#include "tests/store/scratch_database.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

using Filters = std::vector<std::pair<std::string_view, std::string>>;
using Seqs = std::vector<std::int64_t>;

/// A stored battle, and the filters that should find it.
struct Known {
  BattleRow row;
  Filters filters;
};

/// The tallies of one unit that casts one skill.
std::string tallies_of(const std::string& template_name, const std::string& skill) {
  Result result{.units = {{.state = {.unit = UnitId{0}, .template_id = Symbol{1}}}}};
  result.log.names = {nullptr, {"", template_name, skill}};
  result.log.unit_ids.emplace_back("unit");
  result.log.events.push_back({.type = EventType::kCast, .source = UnitId{0}, .names = {Symbol{2}}});
  return pack_tallies(result);
}

class History {
 public:
  /// The battles straddle 32,768, where the search's first window ends.
  History() {
    database_->write([&](Connection& db) {
      store::put_ruleset_text(db, "hash", "{}");
      add(db);
    });
    database_->write([&](Connection& db) {
      db.execute(db.has_parallel_writers() ? "SELECT setval(pg_get_serial_sequence('battles', 'seq'), 32100)"
                                           : "UPDATE sqlite_sequence SET seq = 32100");
      for (int i = 0; i < 1'250; ++i) add(db);
    });
    // The last full block, from 32,768, is left unsealed.
    for (int block = 0; block < 3; ++block) REQUIRE(store::seal_next_block(*database_));
  }

  /// Finishes or deletes an open battle of that block.
  void change_one_unsealed(bool finishes) {
    const auto open = std::ranges::find_if(
        battles_, [](const Known& battle) { return battle.row.seq >= 32'768 && !battle.row.is_finished(); });
    if (finishes) {
      database_->write([&](Connection& db) { finish(db, *open); });
    } else {
      database_->write([&](Connection& db) { store::delete_battles(db, {open->row.seq}); });
      battles_.erase(open);
    }
  }

  /// Finishes waiting battles, renames players and deletes battles, in sealed blocks and in open ones.
  void change() {
    database_->write([&](Connection& db) {
      for (Known& battle : battles_) {
        if (!battle.row.is_finished() && dice_.below(2) > 0) finish(db, battle);
      }
      std::vector<std::int64_t> going;
      std::erase_if(battles_, [&](const Known& battle) {
        const bool goes = dice_.below(8) == 0;
        if (goes) going.push_back(battle.row.seq);
        return goes;
      });
      store::delete_battles(db, going);
    });
  }

  /// The filters whose bits are set, with one battle's values.
  Filters choose(unsigned bits) {
    Filters chosen;
    for (const auto& [name, value] : any_battle().filters) {
      if ((bits >> (std::ranges::find(kFilterNames, name) - kFilterNames.begin()) & 1U) != 0) {
        chosen.emplace_back(name, value);
      }
    }
    if ((bits & 0x100U) != 0) chosen.emplace_back("since", time_text(any_battle().row.created_at - kHour * 500));
    if ((bits & 0x200U) != 0) chosen.emplace_back("until", time_text(any_battle().row.created_at + kHour * 500));
    return chosen;
  }

  Seqs scan(const Filters& filters, const BattleFilter& span) const {
    Seqs found;
    for (const Known& battle : battles_) {
      const auto holds = [&](const auto& filter) {
        return filter.first == "since" || filter.first == "until" || std::ranges::count(battle.filters, filter) > 0;
      };
      const Time time = battle.row.created_at;
      if (time < span.since.value_or(time) || (span.until && time >= *span.until)) continue;
      if (std::ranges::all_of(filters, holds)) found.push_back(battle.row.seq);
    }
    return found;
  }

  Seqs search(const BattleFilter& filter, const BattleRange& range) const {
    Seqs found;
    visit_battles(*database_, filter, range, [&](const BattleRow& row) { found.push_back(row.seq); });
    return found;
  }

  Database& database() const { return *database_; }

 private:
  static constexpr std::chrono::hours kHour{1};

  const Known& any_battle() { return battles_[dice_.below(std::ssize(battles_))]; }
  std::string any(const std::vector<std::string>& words) { return words[dice_.below(std::ssize(words))]; }

  void add(Connection& db) {
    Known battle{.row = {.id = std::to_string(battles_.size()), .ruleset_name = "live", .ruleset_hash = "hash"}};
    battle.row.created_at = Time{kHour * (1'000 + std::ssize(battles_) - dice_.below(50))};
    battle.row.ruleset_version = 1 + dice_.below(2);
    battle.row.arena = any({"ladder", "cup"});
    play(battle);
    store::insert_battle(db, battle.row, "{}", "blob");
    battles_.push_back(battle);
  }

  void finish(Connection& db, Known& battle) {
    const BattleRow before = battle.row;
    // A battle never loses a template or a skill by going on.
    while (!battle.row.is_finished() || battle.row.tallies != before.tallies) play(battle);
    store::update_battle(db, before, battle.row, "blob");
    store::insert_finish(db, battle.row.seq, {});
  }

  /// Draws all that can change of a battle.
  void play(Known& battle) {
    BattleRow& row = battle.row;
    row.status = any({"finished", "open"}) == "finished"   ? BattleStatus::kFinished
                 : any({"waiting", "issued"}) == "waiting" ? BattleStatus::kWaiting
                                                           : BattleStatus::kIssued;
    row.outcome = row.is_finished() ? any({"party", "enemy", "draw"}) : "";
    row.side_ids = {any({"ann", "bob", "cy"}), any({"ann", "bob", "cy"})};
    // The same words stand as a template, a skill and an arena, and must not be confused.
    const std::string template_name = any({"cup", "knight"});
    const std::string skill = any({"cup", "knight"});
    const std::string mode = any({"ranked", "story"});
    row.tallies = tallies_of(template_name, skill);
    row.tags = R"({"mode":")" + mode + "\"}";
    battle.filters = {{"participant", row.side_ids[0]},
                      {"participant", row.side_ids[1]},
                      {"ruleset", "live@" + std::to_string(row.ruleset_version)},
                      {"arena", row.arena},
                      {"status", std::string{name_of(row.status)}},
                      {"template", template_name},
                      {"skill", skill},
                      {"tag", "mode:" + mode}};
    if (!row.outcome.empty()) battle.filters.emplace_back("outcome", row.outcome);
  }

  ScratchDatabase database_;
  Dice dice_{5};
  std::vector<Known> battles_;
};

TEST_CASE("every combination of filters finds what a scan finds, after battles change and go") {
  History history;
  history.change();
  // Before the index has come to the battles that finished, and after.
  if (GENERATE(false, true)) {
    history.database().write([](Connection& db) { store::add_result(db, ResultKind::kBattle, 1, {}); });
    FeedNumbering{history.database()}.catch_up();
    while (store::index_finished_battles(history.database())) continue;
  }
  int found = 0;
  for (unsigned bits = 0; bits < 0x400U; ++bits) {
    const Filters filters = history.choose(bits);
    BattleFilter filter;
    for (const auto& [name, value] : filters) REQUIRE_FALSE(add_filter(filter, name, value));
    Seqs expected = history.scan(filters, filter);
    found += expected.empty() ? 0 : 1;
    const bool oldest_first = bits % 3 == 0;
    if (!oldest_first) std::ranges::reverse(expected);
    CAPTURE(bits);
    REQUIRE(history.search(filter, {.oldest_first = oldest_first}) == expected);
  }
  CHECK(found > 900);
}

/// Lets something happen between a caller's reads and its write.
class Interrupted final : public Database {
 public:
  Interrupted(Database& real, std::function<void()> interrupt) : real_(real), interrupt_(std::move(interrupt)) {}

 private:
  void run_read(const Work& work) override { real_.read(work); }
  void run_write(const Work& work) override {
    interrupt_();
    real_.write(work);
  }

  Database& real_;
  std::function<void()> interrupt_;
};

TEST_CASE("a block is sealed as it stands, whatever happens after it is read") {
  History history;
  const std::string meanwhile = GENERATE("a finish", "a deletion", "a seal");
  const auto interrupt = [&] {
    if (meanwhile == "a seal") {
      store::seal_next_block(history.database());
    } else {
      history.change_one_unsealed(meanwhile == "a finish");
    }
  };
  Interrupted database{history.database(), interrupt};
  CHECK(store::seal_next_block(database));
  CHECK_FALSE(store::seal_next_block(database));
  for (const std::string status : {"finished", "waiting", "issued"}) {
    const BattleFilter filter{.status = status};
    CHECK(history.search(filter, {.oldest_first = true}) == history.scan({{"status", status}}, filter));
  }
  const Seqs all = history.search({}, {});
  history.database().write([&](Connection& db) { store::delete_battles(db, all); });
  CHECK(history.database().read([](Connection& db) { return db.integer("SELECT count(*) FROM battle_terms"); }) == 0);
}

TEST_CASE("a range leaves out both its ends, and stops at its limit") {
  const History history;
  CHECK(history.search({}, {.after = 32'765, .before = 32'770}) == Seqs{32'769, 32'768, 32'767, 32'766});
  CHECK(history.search({}, {.limit = 3, .oldest_first = true}) == Seqs{1, 32'101, 32'102});
  CHECK(history.search({}, {.after = 32'800, .before = 32'200}).empty());
  CHECK(history.database().read([](Connection& db) { return store::count_battles(db, {}); }) == 1'251);
}

TEST_CASE("deleting every battle leaves no key or term behind") {
  History history;
  history.change();
  const Seqs all = history.search({}, {});
  history.database().write([&](Connection& db) { store::delete_battles(db, all); });
  CHECK(history.database().read([](Connection& db) {
    return db.integer("SELECT (SELECT count(*) FROM battle_keys) + (SELECT count(*) FROM battle_terms)");
  }) == 0);
}

TEST_CASE("filters in JSON are text or lists of text, and each fault has its pointer") {
  Faults faults;
  const Json good = Json::parse(R"({"template": ["knight", "mage"], "tag": "a:b", "ruleset": "live@03"})");
  const BattleFilter filter = read_filter(Input{good, faults});
  CHECK(faults.count() == 0);
  CHECK(filter.templates == std::vector<std::string>{"knight", "mage"});
  CHECK(filter.tags == std::vector<std::string>{"a:b"});
  CHECK(filter.ruleset == "live@3");

  const Json bad = Json::parse(R"({"outcome": ["party", "draw"], "skill": [], "since": 5, "tags": "a:b"})");
  read_filter(Input{bad, faults});
  std::vector<std::string> pointers;
  for (const Fault& fault : faults.list()) pointers.push_back(fault.pointer);
  CHECK(pointers == std::vector<std::string>{"/outcome/1", "/skill", "/since", "/tags"});
}

TEST_CASE("tallies keep fractions and the largest amounts") {
  Result result{.units = {{.state = {.unit = UnitId{0}, .side = Side::kEnemy},
                           .tally = {.damage_dealt = {Fixed::kMaxMicros - 1}, .healing_done = Fixed::max()}}}};
  result.log.unit_ids.emplace_back("unit");
  const std::string bytes = pack_tallies(result);
  const TallyLine line = unpack_tallies(bytes).at(0);
  CHECK(line.side == Side::kEnemy);
  CHECK(line.damage.micros == Fixed::kMaxMicros - 1);
  CHECK(line.healing.micros == Fixed::kMaxMicros);
  CHECK_THROWS(unpack_tallies(bytes.substr(0, bytes.size() - 1)));
}

TEST_CASE("Wilson's interval ends exactly at 0 and 1") {
  CHECK(wilson(0, 7).low == 0);
  CHECK(wilson(7, 7).high == 1);
}

}  // namespace
}  // namespace riposte::test
