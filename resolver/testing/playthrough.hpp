#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "resolver/state/battle.hpp"
#include "resolver/testing/test_case.hpp"

namespace riposte::testing {

/// A test's battle on one seed, played by its commands and dice to where it stops.
class Playthrough {
 public:
  /// A test that stops at an event is played to its end, unless it is told that event's `seq`.
  Playthrough(const TestCase& test, std::uint64_t seed, std::optional<Seq> last_event = std::nullopt);
  Playthrough(const Playthrough&) = delete;
  Playthrough& operator=(const Playthrough&) = delete;
  ~Playthrough() = default;

  Battle& battle() { return battle_; }
  /// Where it could not go as the test says.
  const Faults& failures() const { return failures_; }

 private:
  bool should_stop() const;
  bool is_round_over() const;
  void answer(Question& question);
  void check_all_happened();

  const TestCase& test_;
  std::optional<Seq> last_event_;
  std::optional<ForcedDice> dice_;
  Battle battle_;
  std::vector<const ScriptedCommand*> commands_left_;
  /// The last round in which a command was a declaration, which is carried out later in that round.
  std::int32_t declared_in_ = -1;
  std::int64_t turns_ = 0;
  Faults failures_;
};

}  // namespace riposte::testing
