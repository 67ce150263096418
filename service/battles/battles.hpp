#pragma once

#include "resolver/api/verify.hpp"
#include "service/app/app.hpp"
#include "service/app/once.hpp"
#include "service/battles/battle_blob.hpp"
#include "service/battles/battle_document.hpp"

namespace riposte {

/// Reads a battle request, whose ruleset may be a stored one. Gives nothing after a fault.
std::optional<Request> read_battle_request(App& app, const Input& input);

/// The same for a whole document. Throws InvalidInput.
Request require_battle_request(App& app, const Json& document);

/// A battle that is resolved and compressed, so that storing it takes only SQL.
struct NewBattle : BattleRecord {
  std::string blob;
  /// From `encode_result`, if its log is long, since the answer is then sent from that.
  std::string long_result;
};

/// Where a battle comes from, beyond what its request says.
struct BattleOrigin {
  std::string arena;
};

/// Resolves `request`, which was read from `document`, and gives the battle an id. Call it outside any write.
NewBattle prepare_battle(App& app, const Request& request, Json document, const BattleOrigin& origin = {});

/// The same for a battle that has been played as far as `record`.
NewBattle prepare_battle(App& app, const Request& request, BattleRecord record, Json document);

/// Puts `commands` into a request.
void set_commands(Json& request, std::span<const Command> commands);

/// For the metrics. Call it once for a finished battle that is to be stored.
void count_battle(const Result& result);

/// Stores it and sets `row.seq`, inside a write that may hold more.
void save_battle(Connection& db, NewBattle& battle);

/// Stores it in a write of its own, whose receipt is its id, or gives that write: see `Once::write_late`.
[[nodiscard]] std::shared_ptr<LateWrite> commit_battle(App& app, NewBattle battle, const Once& once);

struct StoredBattle {
  BattleRow row;
  /// Until the battle has finished, its result is that of the moment when it was posted.
  BattleContent content;
  /// Of a `waiting` battle, as a JSON array. A finished one has them in its input.
  std::string commands;
};

/// Throws a Problem with status 404.
BattleRow require_battle_row(Connection& db, std::string_view id);

/// Throws DamagedBlob.
StoredBattle open_blob(Connection& db, const BattleRow& row);

/// Throws a Problem with status 404, or DamagedBlob.
StoredBattle require_battle(App& app, std::string_view id);

/// The same for a finished battle, with its result decoded.
BattleRecord load_battle(App& app, std::string_view id, bool with_events);

/// Whether a replay is told where to stop. It then gives the same events, but may leave the units a moment earlier.
bool stops_at_its_length(const StoredBattle& battle, const Result& stored);

/// The request that was posted, with its engine, seed and commands and without its ruleset.
Json battle_request(const StoredBattle& battle);

/// The same for playing it again. Throws a Problem with status 409 if a later revision of the engine played it.
Json playable_request(const StoredBattle& battle);

/// Reads that request under any rules. Under its own, a battle of 0.1.0 goes as far as it did then.
std::optional<Request> read_stored_request(const StoredBattle& battle, Json document, const RulesetChoice& rules,
                                           Faults& faults);

/// Reads it under the battle's own rules.
Request request_to_replay(App& app, const StoredBattle& battle);

/// What would have come of a finished battle under the rules of `request`, which may be other than its own.
Reenactment play_again(const Request& request, const BattleRow& row);

struct BattleInput {
  std::string request;
  std::string ruleset_hash;
};

/// The request that reproduces a battle, with its ruleset inline: the whole of it, or only what the battle can reach.
/// Throws a Problem with status 409 while it is `waiting`.
BattleInput battle_input(App& app, std::string_view id, bool only_reachable);

}  // namespace riposte
