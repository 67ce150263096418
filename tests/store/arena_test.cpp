#include <algorithm>
#include <random>

#include "service/arena/arena_store.hpp"
#include "service/arena/player_store.hpp"
#include "service/arena/rank_store.hpp"
#include "service/arena/ratings.hpp"
#include "tests/store/scratch_database.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

TEST_CASE("Glicko-2 reproduces the worked example of its paper") {
  const std::vector<RatedGame> games{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
  const Rating after = glicko2({1500, 200, 0.06}, games, 0.5);
  CHECK(std::abs(after.value - 1464.05) < 0.005);
  CHECK(std::abs(after.deviation - 151.52) < 0.005);
  CHECK(std::abs(after.volatility - 0.059996) < 0.0000005);
}

TEST_CASE("Glicko-2 stays finite through upsets between ratings that are far apart") {
  const RatingRules rules{.system = RatingRules::System::kGlicko2, .tau = 2};
  RatingPair pair{{-1e9, 1'000, 1}, {1e9, 1, 0.001}};
  for (int i = 0; i < 2'000; ++i) pair = rate_attack(rules, pair, pair.attacker.value < pair.defender.value ? 1 : 0);
  for (const Rating& rating : {pair.attacker, pair.defender}) {
    CHECK(std::abs(rating.value) < 1e10);
    CHECK(std::isfinite(rating.deviation + rating.volatility));
  }
}

TEST_CASE("ranks equal those of a sorted list while buckets split and merge") {
  const ScratchDatabase database;
  const Board board{.id = 1, .group = "gold"};
  std::vector<Standing> all;
  database->write([&](Connection& db) {
    ArenaRow arena{.name = "pit"};
    store::save_arena(db, arena);
    for (int i = 0; i < 7'000; ++i) {
      Player player{.arena_id = arena.id, .name = std::to_string(i)};
      store::save_player(db, player);
      all.push_back({.board = board, .player_id = player.id, .place = {0, player.id}, .shelf = {true, true}});
      store::insert_standing(db, all.back());
    }
  });
  std::minstd_rand dice{1};
  // From one great tie to small ties, to nearly none, and back; each move empties the buckets of the last.
  for (const int spread : {5, 100'000, 1}) {
    std::vector<Placed> sorted;
    database->write([&](Connection& db) {
      for (Standing& standing : all) {
        const Standing before = standing;
        standing.place.key = -spread - static_cast<double>(dice() % spread);
        standing.shelf = {.listed = dice() % 10 != 0, .offered = dice() % 3 != 0};
        store::update_standing(db, before, standing);
        if (standing.shelf.listed) sorted.push_back({standing.place, standing.player_id});
      }
    });
    std::ranges::sort(sorted);
    // Before the changes are folded in, between the folds, and after the last.
    const auto check_ranks = [&](Connection& db) {
      CHECK(store::count_listed(db, board.id) == std::ssize(sorted));
      for (std::int64_t i = 0; i < std::ssize(sorted); i += 337)
        CHECK(store::rank_of(db, board, sorted[i].place) == i + 1);
    };
    for (bool has_more = true; has_more; has_more = store::fold_rank_changes(*database)) database->read(check_ranks);
    database->read([&](Connection& db) {
      check_ranks(db);
      CHECK(store::places_from(db, board, kListed, kTopOfBoard, std::ssize(all)) == sorted);
      CHECK(db.integer("SELECT count(*) FROM arena_rank_changes") == 0);
      CHECK(db.integer("SELECT max(players) FROM arena_rank_buckets") < 2'600);
      CHECK(db.integer("SELECT count(*) FROM arena_rank_buckets WHERE players < 256") <= 1);
    });
  }
}

}  // namespace
}  // namespace riposte::test
