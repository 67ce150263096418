#pragma once

#include <memory>
#include <string>
#include <vector>

#include "resolver/json/input.hpp"

namespace riposte {

struct Ruleset;

/// Compiled rules: immutable, and safe to share between threads.
struct CompiledRuleset {
  std::shared_ptr<const Ruleset> rules;
  /// The document in canonical form, which compiles to the same rules.
  std::string text;
  /// SHA-256 of `text`, in hex.
  std::string hash;
};

/// Compiles a ruleset. Gives null when it has faults, which go to the input's `faults()`.
std::shared_ptr<const CompiledRuleset> read_ruleset(const Input& input);

/// The same for a whole document. Throws InvalidInput.
std::shared_ptr<const CompiledRuleset> read_ruleset(const Json& document);

/// What is legal but probably a mistake, with pointers into the ruleset.
std::vector<Fault> ruleset_warnings(const CompiledRuleset& ruleset);

}  // namespace riposte
