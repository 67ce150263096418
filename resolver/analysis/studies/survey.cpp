#include "resolver/analysis/studies/survey.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace riposte::study {

Survey::Survey(const Pool& pool, Racer& racer, std::int64_t battles)
    : pool_(pool),
      teams_seed_(racer.fresh_seed()),
      played_(pool.candidate([this](std::int64_t run) { return team_in(run); }, true, racer.fresh_seed())),
      all_{.battles = battles},
      wins_((battles + 63) / 64),
      picked_(pool.size(), wins_) {
  racer.confirm({&played_}, battles);
  for (std::int64_t run = 0; run < battles; ++run) {
    const std::uint64_t bit = std::uint64_t{1} << (run % 64);
    for (const std::size_t place : team_in(run)) picked_[place][run / 64] |= bit;
    if (!played_.wins[run]) continue;
    wins_[run / 64] |= bit;
    ++all_.wins;
  }
}

Team Survey::team_in(std::int64_t run) const {
  return pool_.team_of(pool_.shuffled(Dice{simulation::run_seed(teams_seed_, run)}, pool_.team_size()));
}

Survey::Count Survey::count_with(std::size_t one, std::size_t other) const {
  Count count;
  for (std::size_t i = 0; i < wins_.size(); ++i) {
    const std::uint64_t both = picked_[one][i] & picked_[other][i];
    count.battles += std::popcount(both);
    count.wins += std::popcount(both & wins_[i]);
  }
  return count;
}

std::vector<Lift> Survey::lifts() const {
  std::vector<Lift> lifts;
  for (std::size_t place = 0; place < pool_.size(); ++place) {
    if (pool_.is_copy(place)) continue;
    const Count with = count_with(place, place);
    lifts.push_back({place, independent_difference(with.win_rate(), (all_ - with).win_rate())});
  }
  const auto rank = [](const Lift& each) { return std::isnan(each.lift.value) ? 0 : each.lift.value; };
  std::ranges::stable_sort(lifts, std::greater{}, rank);
  return lifts;
}

std::vector<Pair> Survey::likely_pairs(std::size_t most) const {
  // In standard errors. There are hundreds of pairs, so chance alone would take many past 2.
  constexpr double kNotable = 3;
  std::vector<Count> alone;
  for (std::size_t place = 0; place < pool_.size(); ++place) alone.push_back(count_with(place, place));
  std::vector<std::pair<double, Pair>> notable;
  for (std::size_t one = 0; one < pool_.size(); ++one) {
    for (std::size_t other = one + 1; other < pool_.size(); ++other) {
      if (pool_.is_copy(one) || pool_.is_copy(other)) continue;
      const Count both = count_with(one, other);
      const Count only_other = alone[other] - both;
      const Estimate beside = independent_difference(both.win_rate(), only_other.win_rate());
      const Estimate apart =
          independent_difference((alone[one] - both).win_rate(), (all_ - alone[one] - only_other).win_rate());
      const Estimate extra = independent_difference(beside, apart);
      const double sureness = kZ95 * extra.value / (extra.value - extra.low);
      if (sureness > kNotable) notable.push_back({-sureness, {one, other}});
    }
  }
  std::ranges::sort(notable);
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < std::min(most, notable.size()); ++i) pairs.push_back(notable[i].second);
  return pairs;
}

std::vector<Team> Survey::winners(std::size_t most) const {
  std::vector<Team> teams;
  for (std::int64_t run = 0; run < played_.runs() && teams.size() < most; ++run) {
    if (played_.wins[run]) teams.push_back(team_in(run));
  }
  return teams;
}

}  // namespace riposte::study
