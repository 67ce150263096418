#pragma once

#include <vector>

#include "resolver/json/faults.hpp"
#include "resolver/rules/ruleset.hpp"

// What is legal in a ruleset but probably a mistake. Pointers are within the ruleset.
namespace riposte::lint {

std::vector<Fault> find_warnings(const Ruleset& rules);

void warn_of_rings(const Ruleset& rules, Faults& warnings);
void warn_of_dead_triggers(const Ruleset& rules, Faults& warnings);
void warn_of_unreachable(const Ruleset& rules, Faults& warnings);
void warn_of_hidden_skills(const Ruleset& rules, Faults& warnings);
void warn_of_lookalike_groups(const Ruleset& rules, Faults& warnings);

}  // namespace riposte::lint
