#pragma once

#include "service/battles/battle_store.hpp"
#include "service/http/feed_paging.hpp"
#include "service/played/played_store.hpp"
#include "service/webhooks/webhooks.hpp"

// The played battles that have ended, each once. A battle that is resolved in the call that posts it from its own
// sides, seed and commands is not among them: its caller has the result, and a copy must not be paid for again.
namespace riposte {

inline constexpr std::string_view kFinishesTopic = "finished battles";

/// Its subject is the battle's id.
extern const EventKind kBattleFinished;

/// Call it in the write that finishes the battle, and publish `kFinishesTopic` after.
void announce_finish(Connection& db, const BattleRow& battle, const BattleFinish& entry);

/// As the feeds show it.
void write_finished_battle(Connection& db, JsonWriter& out, const BattleRow& row, Time finished_at);

Polled list_finishes(App& app, const Page& page);

}  // namespace riposte
