#pragma once

#include <memory>
#include <string>
#include <vector>

#include "resolver/rules/ruleset.hpp"

namespace riposte {

struct Entrant {
  std::string id;
  Side side = Side::kParty;
  UnitSpec spec;
};

/// Both sides of a battle, bound to their rules. Immutable, so any number of battles can share it.
struct Setup {
  explicit Setup(std::shared_ptr<const Ruleset> ruleset)
      : rules(std::move(ruleset)), symbols(Symbols::extending(rules->symbols)) {}

  std::shared_ptr<const Ruleset> rules;
  Symbols symbols;
  /// In the order listed, party first.
  std::vector<Entrant> entrants;
};

}  // namespace riposte
