#pragma once

#include <memory>
#include <vector>

#include "resolver/analysis/estimate.hpp"
#include "resolver/analysis/totals.hpp"

namespace riposte {
struct Request;
struct Setup;
}  // namespace riposte

namespace riposte::simulation {

class Accumulator;

/// The battle's seed in a run, counted from 0: 53 bits of a SplitMix64 stream that `seed` picks. It is frozen.
std::uint64_t run_seed(std::uint64_t seed, std::int64_t run);

/// One battle to play many times, or two to play on the same seeds.
struct Trial {
  std::vector<std::shared_ptr<const Setup>> setups;
  std::uint64_t seed = 0;
};

Trial trial_of(const Request& request, std::uint64_t seed);

/// Why a trial ended.
enum class Stop : std::uint8_t { kRuns, kPrecision, kTimeLimit };

struct TrialResult {
  /// For each setup.
  std::vector<Totals> totals;
  /// The runs that the party won only under the second setup, and only under the first.
  std::int64_t gained = 0;
  std::int64_t lost = 0;
  Stop stop = Stop::kRuns;

  std::int64_t runs() const { return totals.front().runs; }
  void add(const TrialResult& other);
  /// What the trial is for: the party's win rate or, with two setups, the change in it.
  Estimate estimate() const;
};

/// Plays runs of a trial, which must outlive it. Each thread needs its own.
class TrialPlayer {
 public:
  explicit TrialPlayer(const Trial& trial);
  ~TrialPlayer();

  /// Gives the outcome under the first setup.
  Outcome play(std::int64_t run);
  TrialResult result() const;

 private:
  std::uint64_t seed_;
  /// One for each setup.
  std::vector<std::unique_ptr<Accumulator>> lanes_;
  std::int64_t gained_ = 0;
  std::int64_t lost_ = 0;
};

}  // namespace riposte::simulation
