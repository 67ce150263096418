#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "resolver/core/symbols.hpp"
#include "resolver/formula/formula.hpp"
#include "resolver/read/request_reader.hpp"
#include "resolver/testing/forced_dice.hpp"
#include "resolver/testing/pattern.hpp"

// A designer's test of some rules. Each part keeps its pointer in the test's file, where a failure is reported.
namespace riposte::testing {

struct ScriptedCommand {
  std::string pointer;
  Command command;
  /// The reason for which it must be refused, if it must.
  std::string refusal;
};

struct ExpectedJson {
  std::string pointer;
  Json pattern;
};

struct Until {
  enum class Kind : std::uint8_t { kEnd, kCommands, kRounds, kTurns, kEvent };

  Kind kind = Kind::kEnd;
  std::int64_t count = 0;
  /// Its pointer is that of the whole `until`, whatever its kind.
  ExpectedJson event;
};

struct ExpectedValue {
  std::string pointer;
  std::string text;
  /// The units that these name, by the places that their code holds.
  NameTable units;
  Formula actual;
  /// It must equal this formula's result, be as true as this, or else be in the range.
  std::optional<Formula> equal_to;
  std::optional<bool> truth;
  Range range;
};

struct ExpectedCount {
  ExpectedJson event;
  Range times;
};

struct Expectations {
  /// Patterns for the result's summary.
  std::vector<ExpectedJson> result;
  std::vector<ExpectedValue> values;
  std::vector<ExpectedJson> events;
  std::vector<ExpectedCount> counts;
  std::optional<Range> win_rate;
  std::string win_rate_pointer;
};

struct TestCase {
  std::string name;
  std::string pointer;
  std::shared_ptr<const Setup> setup;
  std::uint64_t seed = 1;
  /// With none it is played once, on the seed itself.
  std::optional<std::int64_t> runs;
  std::optional<DiceScript> dice;
  std::vector<ScriptedCommand> commands;
  Until until;
  Expectations expect;
};

/// Reads a file of one test or several. Faults go to the input's `faults()`.
std::vector<TestCase> read_tests(const Input& file, const std::shared_ptr<const CompiledRuleset>& ruleset);

// expectation_reader.cpp
Expectations read_expectations(const Input& input, const Setup& setup);
ExpectedJson read_event_pattern(const Input& input, const Setup& setup);
/// Reports an id that no unit of this battle can have.
void check_unit_id(const Input& input, const Setup& setup);

}  // namespace riposte::testing
