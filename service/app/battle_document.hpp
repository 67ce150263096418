#pragma once

#include "resolver/codec/request_reader.hpp"
#include "resolver/core/json_writer.hpp"
#include "resolver/log/result.hpp"
#include "service/store/battles.hpp"

namespace riposte {

struct BattleRecord {
  BattleRow row;
  Result result;
};

/// Resolves a request, with its own seed or else a random one. The battle has no id and no time yet.
BattleRecord fight(const Request& request);

/// Writes the members that come from the row, `id` to `tags`, into the open object.
void write_battle_head(JsonWriter& out, const BattleRow& row);

/// The document that schema/battle.schema.json describes.
std::string battle_document(const BattleRecord& battle, bool with_events);

}  // namespace riposte
