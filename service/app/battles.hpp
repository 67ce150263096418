#pragma once

#include "service/app/app.hpp"
#include "service/app/battle_document.hpp"
#include "service/app/once.hpp"
#include "service/store/battle_blob.hpp"

namespace riposte {

/// Reads a battle request, whose ruleset may be a stored one. Gives nothing after a fault.
std::optional<Request> read_battle_request(App& app, const Input& input);

/// A battle that is resolved and compressed, so that storing it takes only SQL.
struct NewBattle : BattleRecord {
  std::shared_ptr<const CompiledRuleset> ruleset;
  std::string blob;
};

/// Where a battle comes from, beyond what its request says.
struct BattleOrigin {
  std::string arena;
};

/// Resolves `request`, which was read from `document`, and gives the battle an id. Call it outside any write.
NewBattle prepare_battle(App& app, const Request& request, Json document, const BattleOrigin& origin = {});

/// Stores it and sets `row.seq`, inside a write that may hold more.
void save_battle(Connection& db, NewBattle& battle);

/// Reads, resolves and stores a battle. The receipt is its id.
NewBattle create_battle(App& app, Json document, const Once& once);

struct StoredBattle {
  BattleRow row;
  BattleContent content;
};

/// Throws a Problem with status 404, or DamagedBlob.
StoredBattle require_battle(App& app, std::string_view id);

/// The same, with its result decoded.
BattleRecord load_battle(App& app, std::string_view id, bool with_events);

/// The request that was posted, with its seed and without its ruleset.
Json battle_request(const StoredBattle& battle);

/// The request that reproduces a battle, with its ruleset inline.
std::string battle_input(App& app, std::string_view id);

}  // namespace riposte
