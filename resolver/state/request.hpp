#pragma once

#include <array>
#include <memory>

#include "resolver/state/bounds.hpp"
#include "resolver/state/command.hpp"

namespace riposte {

struct CompiledRuleset;
struct Setup;

/// The rules of a battle. `name` is empty and `version` is 0 when they came inline.
struct RulesetChoice {
  std::shared_ptr<const CompiledRuleset> compiled;
  std::string name;
  std::int64_t version = 0;
};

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
  Bounds bounds;
};

}  // namespace riposte
