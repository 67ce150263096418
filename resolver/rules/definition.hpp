#pragma once

#include "resolver/core/symbols.hpp"

namespace riposte {

/// An entry of one of a ruleset's sections.
struct Definition {
  Symbol id = Symbol::kNone;
  Tags tags;
};

}  // namespace riposte
