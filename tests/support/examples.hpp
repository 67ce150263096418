#pragma once

#include "tests/support/scenario.hpp"

namespace riposte::test {

/// The request of `examples/NAME`, with its ruleset inline.
Json example_battle(const std::string& name);

/// Whether any event has all of these "PATH=VALUE". A path may lead through causes: cause/cause/buff.
bool shows(const Json& battle, Words facts);

/// The pointer of each of a ruleset's warnings.
Lines warned_at(const Json& ruleset);

}  // namespace riposte::test
