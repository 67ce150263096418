#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolver/analysis/trial.hpp"
#include "resolver/read/request_reader.hpp"

// What to simulate. Each reader reports to its inputs' `faults()`, and a plan is fit to play only if there are none.
namespace riposte::simulation {

inline constexpr std::size_t kMostSweepValues = 64;
/// A sweep compiles the rules once for each value.
inline constexpr std::size_t kMostSweptBytes = std::size_t{32} << 20U;
inline constexpr std::size_t kMostTeams = 16;

struct Sweep {
  std::string pointer;
  /// One for each trial.
  std::vector<Json> values;
};

struct Plan {
  RulesetChoice ruleset;
  std::uint64_t seed = 0;
  /// The most runs of each trial.
  std::int64_t runs = 0;
  /// A trial stops once its interval reaches no further than this either way. 0 for never.
  double precision = 0;
  std::vector<Trial> trials;

  /// At most one of these three is set.
  std::optional<RulesetChoice> candidate;
  std::optional<Sweep> sweep;
  /// The teams' ids. The trials go by party, then by enemy, and no team meets itself.
  std::vector<std::string> teams;

  std::int64_t most_battles() const { return runs * std::ssize(trials) * (candidate ? 2 : 1); }
};

/// Reads a battle request to play on many seeds.
std::optional<Request> read_simulated(const Input& battle, const RulesetChoice& rules);

/// Reads a battle request, or one with `teams` in place of `party` and `enemy`, under `rules`. `seed` wins over the
/// request's own, and `spare_seed` serves when there is neither.
Plan read_plan(const Input& battle, const RulesetChoice& rules, std::optional<std::uint64_t> seed,
               std::uint64_t spare_seed);

/// Has the plan that was read from `battle` play it under `candidate` too.
void add_comparison(Plan& plan, const Input& battle, const RulesetChoice& candidate);

/// Has it play once for each value of `sweep`, which is `{"pointer", "values"}`.
void add_sweep(Plan& plan, const Input& battle, const Input& sweep);

/// A number above 0 and below 1.
double read_precision(const Input& input);

}  // namespace riposte::simulation
