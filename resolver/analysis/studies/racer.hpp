#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "resolver/analysis/estimate.hpp"
#include "resolver/analysis/trial.hpp"
#include "resolver/state/request.hpp"

// What the tools of a study share: playing candidates on the same seeds, and giving up on the poor ones early.
namespace riposte::study {

/// A battle to measure, and how it has done so far.
struct Candidate {
  /// Makes the battle of a run. Any thread may call it, and it may throw InvalidInput.
  std::function<Request(std::int64_t run)> battle;
  /// Otherwise one battle serves all runs.
  bool differs_by_run = false;
  /// In odd runs it is the enemy whose wins count.
  bool swaps_sides = false;

  /// The runs below are those of this seed.
  std::uint64_t seed = 0;
  std::vector<bool> wins;

  std::int64_t runs() const { return std::ssize(wins); }
  Estimate win_rate() const;
};

/// The change in win rate from one candidate to another, over the runs that both have played on the same seed.
Estimate change_between(const Candidate& from, const Candidate& to);

/// Runs of one candidate that are to be played.
struct Heat {
  const Candidate* candidate = nullptr;
  std::int64_t first = 0;
  std::int64_t end = 0;
};

/// Whether each battle of a study was won, in the order in which its tool asked for them. A tool is a function of
/// these alone, so a study that starts again with its journal plays nothing twice, and comes to the same answer.
struct Journal {
  std::vector<bool> wins;
  /// The tool's latest guess at the length that it will reach.
  std::int64_t expected = 0;
};

/// Plays every run of the heats, and appends them to the journal in order. To stop early, it throws.
using HeatPlayer = std::function<void(std::span<const Heat> heats, Journal& journal)>;

using Field = std::vector<Candidate*>;

class Racer {
 public:
  Racer(std::uint64_t seed, Journal& journal, HeatPlayer player);

  /// A seed whose runs nothing has played yet.
  std::uint64_t fresh_seed() { return simulation::run_seed(seed_, seeds_++); }
  /// Tells the journal about how many more battles there will be.
  void expect(std::int64_t battles) { journal_.expected = read_ + battles; }

  /// Brings each candidate up to `runs` runs of `seed`. What it has played on another seed is forgotten.
  void play(const Field& field, std::uint64_t seed, std::int64_t runs);
  /// Measures them on fresh seeds, so that the luck which got them picked is not in their intervals.
  void confirm(const Field& field, std::int64_t runs) { play(field, fresh_seed(), runs); }

  /// Plays the field for `first` runs, lets `thin` drop some of it, and doubles the runs, until nobody is left or those
  /// left have played `last` and been thinned once more.
  Field race(Field field, std::uint64_t seed, std::int64_t first, std::int64_t last,
             const std::function<void(Field&)>& thin);
  /// A race on fresh seeds that drops the worse half each time, down to `keep`. Gives those, best first.
  Field best_of(Field field, std::size_t keep, std::int64_t runs);
  /// The most battles that `best_of` plays.
  static std::int64_t cost_of_best(std::size_t entries, std::size_t keep, std::int64_t runs);

 private:
  std::uint64_t seed_;
  std::int64_t seeds_ = 0;
  Journal& journal_;
  /// How much of the journal has been handed to candidates.
  std::int64_t read_ = 0;
  HeatPlayer player_;
};

/// Points to each of the candidates.
Field field_of(auto& candidates) {
  Field field;
  field.reserve(std::size(candidates));
  for (Candidate& candidate : candidates) field.push_back(&candidate);
  return field;
}

/// Ties keep their order.
void sort_best_first(Field& field);

}  // namespace riposte::study
