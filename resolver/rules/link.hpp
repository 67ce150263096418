#pragma once

#include <string>

#include "resolver/json/faults.hpp"
#include "resolver/rules/ruleset.hpp"

namespace riposte {

/// Reports faults by pointers within a ruleset that may stand inside a larger document.
struct RulesetFaults {
  const Ruleset& rules;
  Faults& faults;
  const std::string& prefix;

  void add(const std::string& pointer, std::string detail) const { faults.add(prefix + pointer, std::move(detail)); }
  void add(Symbol pointer, std::string detail) const { add(rules.symbols.text(pointer), std::move(detail)); }
};

/// Builds the indexes of a ruleset that has been read, and checks what spans its definitions. It may have faults.
void link(Ruleset& rules, const RulesetFaults& faults);

/// Finds what each attribute depends on. Refuses cycles.
void link_quantities(Ruleset& rules, const RulesetFaults& faults);

/// Refuses skills that cast each other in a ring, and actions that nest too deep through the skills that they cast.
void link_casts(Ruleset& rules, const RulesetFaults& faults);

/// The fault for actions past the limit on nesting.
std::string too_deep_actions();

}  // namespace riposte
