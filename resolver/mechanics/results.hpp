#pragma once

#include <string_view>
#include <vector>

#include "resolver/state/battle.hpp"

namespace riposte {

struct NamedResult {
  std::string_view name;
  const Formula* formula = nullptr;
};

/// Those of the rules and the encounter, in order of name.
std::vector<NamedResult> named_results(const Setup& setup);

/// For a battle that is over, in a dry run.
Fixed result_value(Battle& battle, const NamedResult& result);

}  // namespace riposte
