#pragma once

#include "resolver/json/writer.hpp"
#include "resolver/log/result.hpp"
#include "resolver/read/request_reader.hpp"
#include "service/battles/battle_store.hpp"

namespace riposte {

struct BattleRecord {
  BattleRow row;
  Result result;
  /// Null for a battle that was read from the database.
  std::shared_ptr<const CompiledRuleset> ruleset;
};

/// The battle has no id and no time yet.
BattleRecord record_of(const Request& request, std::uint64_t seed, Result result);

/// Resolves a request, with its own seed or else a random one.
BattleRecord fight(const Request& request);

/// Writes the members that come from the row, `id` to `verdict`, into the open object. A side's `view` has
/// only those that say which battle it is.
void write_battle_head(JsonWriter& out, const BattleRow& row, std::optional<Side> view = std::nullopt);

/// Writes all of a finished battle but its events into a new object, which stays open. With a `view`, its result is
/// what that side may know.
JsonWriter& begin_battle(JsonWriter& out, const BattleRecord& battle, std::optional<Side> view = std::nullopt);

/// The document that schema/battle.schema.json describes, for a finished battle.
std::string battle_document(const BattleRecord& battle, bool with_events);

}  // namespace riposte
