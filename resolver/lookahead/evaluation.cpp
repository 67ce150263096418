#include "resolver/lookahead/evaluation.hpp"

#include <algorithm>

namespace riposte {
namespace {

/// The points for all of a side's HP.
constexpr std::int64_t kAllHp = 1 << 16;
constexpr std::int64_t kWin = kAllHp / 2;
/// Without it, a side that is sure to win could put that off for ever.
constexpr std::int64_t kRound = kAllHp / 200;
/// A unit acts as well on its last HP, so being alive is worth this much of its maximum, in percent.
constexpr std::int64_t kAlivePercent = 50;

}  // namespace

Evaluation::Evaluation(const Battle& start, Side side)
    : side_(side), units_at_start_(start.units.size()), round_at_start_(start.round) {
  for (const Unit& unit : start.units) {
    if (unit.alive() && unit.place != Place::kGone) point_[index_of(unit.side)] += unit.hp.max.micros / kAllHp;
  }
  for (std::int64_t& point : point_) point = std::max<std::int64_t>(point, 1);
}

std::int64_t Evaluation::of(const Battle& playout) const {
  std::int64_t points = 0;
  for (const UnitId id : playout.unit_ids()) {
    const Unit& unit = playout.units[id];
    const auto points_of = [&](Fixed hp) { return std::min(hp.micros / point_[index_of(unit.side)], 16 * kAllHp); };
    const std::int64_t for_living = points_of(unit.hp.max) * kAlivePercent / 100;
    const bool counts = unit.alive() && (!unit.summoned() || unit.place != Place::kGone);
    std::int64_t worth = counts ? points_of(unit.hp.value) + for_living : 0;
    // A new wave counts only by what it loses, or clearing the last would look like a setback.
    if (index_of(id) >= units_at_start_ && !unit.summoned()) worth -= points_of(unit.hp.max) + for_living;
    points += unit.side == side_ ? worth : -worth;
  }
  if (playout.outcome != word("party") && playout.outcome != word("enemy")) return points;
  const std::int64_t win = std::max(kWin - kRound * (playout.round - round_at_start_), kWin / 2);
  return (playout.outcome == word("party")) == (side_ == Side::kParty) ? points + win : points - win;
}

}  // namespace riposte
