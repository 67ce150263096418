// seed_battles DATABASE COUNT: fills a database up to COUNT small battles, for search.bench.mjs.
// A pool of really resolved battles is stored again and again, each time with a new id, time, players and tags.

#include <fmt/format.h>

#include "resolver/core/dice.hpp"
#include "service/base/entropy.hpp"
#include "service/battles/battle_index.hpp"
#include "service/battles/battles.hpp"
#include "service/db/sqlite/connection.hpp"
#include "service/rulesets/ruleset_store.hpp"
#include "service/search/search_store.hpp"

namespace riposte {
namespace {

constexpr int kTemplates = 40;
constexpr int kPool = 4'000;
constexpr int kPlayers = 50'000;
constexpr int kCommit = 50'000;
constexpr std::chrono::seconds kBetweenBattles{5};

/// `hero-0` and `hero-1` never meet, so that two common filters have nothing in common.
std::string team_text(Dice& dice, std::string_view side, std::int64_t banned) {
  std::string units;
  for (int i = 0; i < 3; ++i) {
    std::int64_t hero = banned;
    while (hero == banned) hero = dice.below(kTemplates);
    units += fmt::format(R"({}{{"id": "{}{}", "template": "hero-{}"}})", i == 0 ? "" : ",", side, i, hero);
  }
  return fmt::format(R"({{"units": [{}]}})", units);
}

std::string rules_text() {
  std::string skills;
  std::string templates;
  for (int i = 0; i < kTemplates; ++i) {
    const char* comma = i == 0 ? "" : ",";
    skills +=
        fmt::format(R"~({}"skill-{}": {{"actions": [{{"action": "damage", "amount": "random(5, 20)"}}]}})~", comma, i);
    templates += fmt::format(
        R"({0}"hero-{1}": {{"attributes": {{"max_hp": 12, "speed": {1}}}, "skills": ["skill-{1}"]}})", comma, i);
  }
  return fmt::format(R"({{"format": 1, "skills": {{{}}}, "templates": {{{}}}}})", skills, templates);
}

std::vector<NewBattle> make_pool(App& app, Dice& dice) {
  const RulesetChoice rules{.compiled = read_ruleset(Json::parse(rules_text())), .name = "live"};
  app.db.write([&](Connection& db) { store::put_ruleset_text(db, rules.compiled->hash, rules.compiled->text); });
  std::vector<NewBattle> pool;
  for (int i = 0; i < kPool; ++i) {
    const std::string party = team_text(dice, "p", i % 2);
    const std::string enemy = team_text(dice, "e", i % 2);
    const Json document = Json::parse(fmt::format(R"({{"party": {}, "enemy": {}, "seed": {}}})", party, enemy, i));
    Faults faults;
    const auto request = read_request(Input{document, faults}, rules);
    faults.throw_if_any();
    pool.push_back(prepare_battle(app, *request, document));
  }
  return pool;
}

void dress(BattleRow& row, Dice& dice, std::int64_t number) {
  row.created_at = *parse_time("2030-01-01T00:00:00Z") + number * kBetweenBattles;
  row.id = new_id(row.created_at);
  row.ruleset_version = 1 + number / 25'000;
  const bool ranked = dice.below(2) == 0;
  row.arena = ranked ? "ladder" : "";
  row.side_ids[0] = fmt::format("player-{}", dice.below(kPlayers));
  row.side_ids[1] = ranked ? fmt::format("player-{}", dice.below(kPlayers)) : fmt::format("stage-{}", dice.below(4));
  row.tags = fmt::format(R"({{"mode":"{}","region":"r{}"}})", ranked ? "ranked" : "story", dice.below(8));
}

void seed(const std::string& path, std::int64_t count) {
  const auto database = open_database(path);
  App app{.db = *database};
  std::int64_t stored = database->read(store::last_battle_seq);
  Dice dice{static_cast<std::uint64_t>(stored)};
  std::vector<NewBattle> pool = make_pool(app, dice);
  // Not `database->write`, whose savepoint makes each statement of a very large write slower than the last.
  SqliteConnection connection{path, SqliteConnection::Access::kWrite};
  connection.script("PRAGMA cache_size = -262144; PRAGMA temp_store = MEMORY; PRAGMA synchronous = OFF");
  while (stored < count) {
    connection.transact([&](Connection& db) {
      for (const std::int64_t end = std::min(count, stored + kCommit); stored < end; ++stored) {
        NewBattle& battle = pool[dice.below(kPool)];
        dress(battle.row, dice, stored);
        save_battle(db, battle);
      }
    });
    while (store::seal_next_block(*database)) {
    }
  }
}

}  // namespace
}  // namespace riposte

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("usage: seed_battles DATABASE COUNT");
    riposte::seed(argv[1], std::stoll(argv[2]));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
