#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "resolver/analysis/studies/racer.hpp"
#include "resolver/read/request_reader.hpp"

// A study puts a designer's question to one of the tools, which answers it by playing many battles.
namespace riposte::study {

inline constexpr std::int64_t kFewestRuns = 100;
inline constexpr std::int64_t kMostRuns = 100'000;

/// What every tool is given.
struct Subject {
  const Input& battle;
  const RulesetChoice& rules;
  /// The runs behind each figure of the answer.
  std::int64_t runs = 0;
};

/// What a tool makes of a question.
struct Inquiry {
  /// Plays, and writes the members of the answer. Throws InvalidInput if it comes upon a battle that is refused.
  std::function<void(Racer&, JsonWriter&)> answer;
  std::int64_t most_battles = 0;
};

struct Tool {
  std::string_view name;
  std::int64_t usual_runs = 0;
  /// Reads the battle and its own keys of the options. After a fault, what it gives is of no use.
  Inquiry (*read)(const Subject& subject, InputObject& options) = nullptr;
};

extern const Tool kTune;
extern const Tool kWeights;
extern const Tool kTeams;
inline constexpr std::array kTools{&kTune, &kWeights, &kTeams};

struct Study {
  RulesetChoice ruleset;
  std::uint64_t seed = 0;
  std::int64_t runs = 0;
  Inquiry inquiry;
};

/// Reads `seed`, `runs` and the tool's own keys from `options`, which the caller finishes. The study is fit to run only
/// if neither input has faults. `spare_seed` serves when neither has a seed.
Study read_study(const Tool& tool, const Input& battle, const RulesetChoice& rules, InputObject& options,
                 std::uint64_t spare_seed);

/// Gives the answer as JSON. It plays only what the journal lacks.
std::string run_study(const Study& study, Journal& journal, HeatPlayer player);

/// The request, if there is one. Otherwise it throws InvalidInput with the faults, each worded as `with WHAT, ...`.
Request require_battle(std::optional<Request> request, const Faults& faults, const std::function<std::string()>& what);

}  // namespace riposte::study
