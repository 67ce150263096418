#include "resolver/analysis/trial.hpp"

#include "resolver/analysis/accumulator.hpp"
#include "resolver/state/request.hpp"

namespace riposte::simulation {

std::uint64_t run_seed(std::uint64_t seed, std::int64_t run) {
  constexpr std::uint64_t kSplitMixStep = 0x9e3779b97f4a7c15U;
  std::uint64_t state = split_mix(seed) + static_cast<std::uint64_t>(run) * kSplitMixStep;
  return split_mix(state) >> 11U;
}

Trial trial_of(const Request& request, std::uint64_t seed) { return {{request.setup}, seed}; }

void TrialResult::add(const TrialResult& other) {
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i].add(other.totals[i]);
  gained += other.gained;
  lost += other.lost;
}

Estimate TrialResult::estimate() const {
  if (totals.size() > 1) return paired_difference(gained, lost, runs());
  return wilson(totals.front().outcomes[kParty], runs());
}

TrialPlayer::TrialPlayer(const Trial& trial) : seed_(trial.seed) {
  for (const auto& setup : trial.setups) lanes_.push_back(std::make_unique<Accumulator>(*setup));
}

TrialPlayer::~TrialPlayer() = default;

Outcome TrialPlayer::play(std::int64_t run) {
  const std::uint64_t seed = run_seed(seed_, run);
  const Outcome outcome = lanes_.front()->play(seed, run);
  const bool wins = outcome == kParty;
  if (lanes_.size() > 1 && (lanes_.back()->play(seed, run) == kParty) != wins) ++(wins ? lost_ : gained_);
  return outcome;
}

TrialResult TrialPlayer::result() const {
  TrialResult result{.gained = gained_, .lost = lost_};
  for (const auto& lane : lanes_) result.totals.push_back(lane->totals());
  return result;
}

}  // namespace riposte::simulation
