#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "resolver/core/dice.hpp"
#include "resolver/json/input.hpp"

namespace riposte::testing {

/// How a test says that one kind of roll falls.
struct ForcedRolls {
  std::string pointer;
  /// For a chance, 0 or 1. For `random`, the number. For a pick, how far along the candidates it falls, from 0 to 1.
  std::vector<Fixed> values;
  /// Its one value holds for every roll.
  bool repeats = false;
};

/// For `chance`, `random` and picks.
using DiceScript = std::array<ForcedRolls, 3>;

DiceScript read_dice(const Input& input);

/// Rolls as a script says, which must outlive it, and by a seed where that is silent.
class ForcedDice final : public DiceSource {
 public:
  ForcedDice(const DiceScript& script, std::uint64_t seed) : script_(script), for_loot_(seed), history_{{Dice{seed}}} {}

  std::uint64_t next() override { return for_loot_.next(); }
  void seek(std::uint64_t rolls) override;
  std::int64_t below(std::int64_t count) override;
  std::int64_t offset_from(std::int64_t least, std::int64_t count) override;
  bool chance(Fixed probability) override;

  /// Reports a number that its roll could not give, and listed rolls that never came.
  void check(Faults& failures) const;

 private:
  enum Kind : std::uint8_t { kChance, kRandom, kPick };

  struct Position {
    Dice seeded;
    std::array<std::size_t, 3> taken{};
  };

  const Fixed* take(Kind kind);

  const DiceScript& script_;
  Dice for_loot_;
  /// Before each roll, and now.
  std::vector<Position> history_;
  std::string impossible_;
};

}  // namespace riposte::testing
