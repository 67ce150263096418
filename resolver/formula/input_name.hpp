#pragma once

#include <array>
#include <string>

#include "resolver/log/event_types.hpp"

namespace riposte {

enum class InputKind : std::uint8_t { kNumber, kUnits, kCards, kCell, kMode };
inline constexpr auto kInputKindNames = std::to_array<std::string_view>({"number", "units", "cards", "cell", "mode"});

/// What formulas know of an input, or of what a skill has paid of one resource.
struct InputName {
  /// As formulas write it: `input.boost`, `paid.energy`.
  std::string path;
  InputKind kind = InputKind::kNumber;
  /// Lists a mode's words, so that a misspelt one is refused.
  EventField modes{.kind = EventField::Kind::kName, .domain = Domain::kListedWords};
};

/// In the order of their values in a battle.
using InputNames = std::vector<InputName>;

}  // namespace riposte
