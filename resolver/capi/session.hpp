#pragma once

#include <memory>
#include <string>

#include "resolver/api/game.hpp"

namespace riposte::capi {

using SharedRules = std::shared_ptr<const CompiledRuleset>;

/// A battle, and what it takes to start it again.
struct Session {
  std::string ruleset_hash;
  /// JSON, without its ruleset, engine, seed and commands.
  std::string request;
  std::uint64_t seed = 0;
  Game game;
};

/// Both throw InvalidInput.
Session start_session(const SharedRules& rules, const Json& request);
Session restore_session(const SharedRules& rules, const Json& save);

void write_save(JsonWriter& out, const Session& session);

}  // namespace riposte::capi
