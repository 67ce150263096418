#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "resolver/core/revision.hpp"
#include "resolver/read/command.hpp"
#include "resolver/read/ruleset_reader.hpp"

namespace riposte {

struct Setup;

/// The rules of a battle. `name` is empty and `version` is 0 when they came inline.
struct RulesetChoice {
  std::shared_ptr<const CompiledRuleset> compiled;
  std::string name;
  std::int64_t version = 0;
};

/// Looks up a request's `ruleset` when it is text. It reports a failure on the input and leaves `compiled` null.
using RulesetFinder = std::function<RulesetChoice(const Input& reference)>;

/// A checked battle request.
struct Request {
  RulesetChoice ruleset;
  /// Both sides, bound to the rules: all that the engine needs but a seed.
  std::shared_ptr<const Setup> setup;
  std::optional<std::uint64_t> seed;
  /// The game's own ids of the party and the enemy; empty when not given.
  std::array<std::string, 2> side_ids;
  /// In order of key.
  std::vector<std::pair<std::string, std::string>> tags;
  /// By side.
  std::array<Control, 2> control{};
  /// Those of a battle that has been played.
  std::optional<std::vector<Command>> commands;
  /// For the service: how long a side has to answer. 0 when not given.
  std::int32_t timeout_seconds = 0;
};

/// Reads a request. Gives nothing when it has faults, which go to the input's `faults()`.
/// Without a finder, only an inline ruleset is accepted.
std::optional<Request> read_request(const Input& input, const RulesetFinder& find_ruleset = {});

/// The same for a whole document. Throws InvalidInput.
Request read_request(const Json& document, const RulesetFinder& find_ruleset = {});

/// Reads a request under the given rules, whatever its own `ruleset` says; it may have none.
std::optional<Request> read_request(const Input& input, const RulesetChoice& ruleset);

/// Checks one side, `{"units": [...]}`, on its own. Faults go to the input's `faults()`.
void check_side(const Input& input, const CompiledRuleset& ruleset, const Revision& revision = {});

}  // namespace riposte
