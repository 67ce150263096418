#include "service/arena/opponents.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "service/arena/attack_store.hpp"
#include "service/arena/players.hpp"
#include "service/base/entropy.hpp"

namespace riposte {
namespace {

/// A band is -1, 0 or 1, in the order of the board.
constexpr auto kDifficulties = std::to_array<std::string_view>({"harder", "equal", "easier"});
constexpr std::array kBandsInTurn{0, -1, 1};
constexpr double kRatingBand = 100;
constexpr double kLeastLadderBand = 3;
constexpr double kLadderBandShare = 0.1;

class Search {
 public:
  Search(Connection& db, const Arena& arena, const Standing& own, std::set<std::int64_t> barred)
      : db_(db),
        board_(own.board),
        own_(own.place),
        width_(arena.rules.rating.is_ladder() ? std::max(kLeastLadderBand, own_.key * kLadderBandShare) : kRatingBand),
        barred_(std::move(barred)) {}

  int band_of(const BoardPlace& place) const {
    const double gap = place.key - own_.key;
    return std::abs(gap) <= width_ / 2 ? 0 : (gap < 0 ? -1 : 1);
  }

  /// The player nearest to a random point of the band; one outside it only if it has nobody.
  std::optional<Placed> draw(int band) {
    const double aim = own_.key + width_ * (band + std::uniform_real_distribution{-0.5, 0.5}(dice_));
    const std::vector<Placed> near = around({.key = aim});
    if (near.empty()) return std::nullopt;
    const auto misfit = [&](const Placed& other) {
      return std::pair{band_of(other.place) != band, std::abs(other.place.key - aim)};
    };
    const Placed chosen = any_tied_with(*std::ranges::min_element(near, {}, misfit));
    barred_.insert(chosen.player_id);
    return chosen;
  }

 private:
  /// The nearest player on each side who is not barred.
  std::vector<Placed> around(BoardPlace from) {
    std::vector<Placed> found;
    for (const auto scan : {store::places_from, store::places_above}) {
      // Nearly always the first will do.
      for (const std::int64_t limit : {std::int64_t{1}, std::ssize(barred_) + 1}) {
        const std::vector<Placed> places = scan(db_, board_, kOffered, from, limit);
        const auto free = std::ranges::find_if(places, [&](const Placed& p) { return !barred_.contains(p.player_id); });
        if (free != places.end()) found.push_back(*free);
        if (free != places.end() || places.empty()) break;
      }
    }
    return found;
  }

  /// Most of a young arena has the starting rating, and its first player should not take every attack.
  Placed any_tied_with(const Placed& one) {
    const double key = one.place.key;
    const std::int64_t first = store::places_from(db_, board_, kOffered, {key, 0}, 1).front().place.tie;
    const std::int64_t last = store::places_above(db_, board_, kOffered, {key, kPresentMoment}, 1).front().place.tie;
    if (first == last) return one;
    for (const Placed& other : around({key, std::uniform_int_distribution{first, last}(dice_)})) {
      if (other.place.key == key) return other;
    }
    return one;
  }

  Connection& db_;
  Board board_;
  BoardPlace own_;
  double width_;
  std::set<std::int64_t> barred_;
  std::minstd_rand dice_{random_seed()};
};

}  // namespace

std::vector<Opponent> choose_opponents(Connection& db, const Arena& arena, const Player& player, std::int64_t count,
                                       std::set<std::int64_t> barred, Time now) {
  barred.insert(player.id);
  if (const auto& rematch = arena.rules.rematch) {
    for (const auto& [defender_id, attacks] : store::count_meetings(db, player.id, now - rematch->window)) {
      if (attacks >= rematch->limit) barred.insert(defender_id);
    }
  }
  Search search{db, arena, standing_of(db, arena, player.id), std::move(barred)};
  std::vector<Opponent> opponents;
  while (std::ssize(opponents) < count) {
    const auto place = search.draw(kBandsInTurn.at(opponents.size() % kBandsInTurn.size()));
    if (!place) break;
    opponents.push_back({*place, kDifficulties.at(search.band_of(place->place) + 1)});
  }
  std::ranges::sort(opponents, {}, &Opponent::placed);
  return opponents;
}

}  // namespace riposte
