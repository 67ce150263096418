#pragma once

#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/core/ids.hpp"

namespace riposte {

/// What has been chosen for one input, or paid of one resource.
struct InputValue {
  /// False where a command leaves it to auto-play.
  bool is_given = false;
  /// A number, a mode's symbol or a packed cell.
  Fixed number;
  std::vector<UnitId> units;
  std::vector<CardId> cards;
};

}  // namespace riposte
