#pragma once

#include <memory>

#include "resolver/read/ruleset_reader.hpp"

namespace riposte {

/// The part of a ruleset that a battle can reach, whatever its seed and commands, and under which it has the same log.
/// Loot tables are left empty. The request's own `ruleset` is not read. Throws InvalidInput if the request has faults.
std::shared_ptr<const CompiledRuleset> share_of_rules(const std::shared_ptr<const CompiledRuleset>& whole,
                                                      const Json& request);

}  // namespace riposte
