#include "service/battles/battles.hpp"

#include <fmt/format.h>

#include "resolver/api/resolve.hpp"
#include "resolver/core/text.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/base/entropy.hpp"
#include "service/base/metrics.hpp"
#include "service/base/problem.hpp"
#include "service/battles/battle_tallies.hpp"
#include "service/played/played_store.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

constexpr std::array<std::string_view, 2> kSidePointers{"/party", "/enemy"};

/// Leaves out what the row and the result hold, so that a player's id and tags stand in one place. `battle_request`
/// undoes it.
std::string stored_input(Json document) {
  for (const std::string_view key : {"ruleset", "engine", "seed", "tags"}) document.erase(key);
  for (const std::string_view side : kSidePointers) document.find_pointer(side)->erase("id");
  document.drop_nulls();
  return document.dump();
}

}  // namespace

std::optional<Request> read_battle_request(App& app, const Input& input) {
  const auto choose = [&](const Input& reference) { return choose_ruleset(app, reference); };
  const auto rules = input.find("ruleset");
  if (!rules || !rules->json().is_object()) return read_request(input, choose);
  // Inline rules go through the cache too. Faulty ones are read again with the request, to list all faults at once.
  Faults unheard;
  const RulesetChoice choice = choose(Input{rules->json(), unheard});
  return choice.compiled ? read_request(input, choice) : read_request(input);
}

Request require_battle_request(App& app, const Json& document) {
  Faults faults;
  std::optional<Request> request = read_battle_request(app, Input{document, faults});
  faults.throw_if_any();
  return std::move(request.value());
}

NewBattle prepare_battle(App& app, const Request& request, Json document, const BattleOrigin& origin) {
  BattleRecord record = fight(request);
  record.row.arena = origin.arena;
  return prepare_battle(app, request, std::move(record), std::move(document));
}

NewBattle prepare_battle(App& app, const Request& request, BattleRecord record, Json document) {
  NewBattle battle{std::move(record), request.ruleset.compiled};
  if (battle.row.is_finished()) count_battle(battle.result);
  battle.row.created_at = app.now();
  battle.row.id = new_id(battle.row.created_at);
  battle.row.tallies = pack_tallies(battle.result);
  battle.blob = pack_battle({.input = stored_input(std::move(document)), .result = encode_result(battle.result)});
  return battle;
}

void count_battle(const Result& result) {
  ++metrics().battles;
  metrics().cut_chains += std::ranges::count(result.log.events, EventType::kChainCut, &Event::type);
}

void save_battle(Connection& db, NewBattle& battle) {
  store::insert_battle(db, battle.row, battle.ruleset->text, battle.blob);
}

NewBattle create_battle(App& app, const Request& request, Json document, const Once& once) {
  NewBattle battle = prepare_battle(app, request, std::move(document));
  once.write(app, [&](Connection& db) {
    save_battle(db, battle);
    return battle.row.id;
  });
  return battle;
}

BattleRow require_battle_row(Connection& db, std::string_view id) {
  auto row = store::find_battle(db, id);
  if (!row) throw Problem(Problem::kNotFound, "no battle has the id " + quote(id));
  return std::move(*row);
}

StoredBattle open_blob(Connection& db, const BattleRow& row) {
  return {.row = row,
          .content = unpack_battle(store::battle_blob(db, row.seq)),
          .commands = row.status == BattleStatus::kWaiting ? store::open_battle_commands(db, row.seq) : ""};
}

StoredBattle require_battle(App& app, std::string_view id) {
  return app.db.read([&](Connection& db) { return open_blob(db, require_battle_row(db, id)); });
}

BattleRecord load_battle(App& app, std::string_view id, bool with_events) {
  auto [row, content, commands] = require_battle(app, id);
  return {.row = std::move(row),
          .result = with_events ? decode_result(content.result) : decode_summary(content.result)};
}

Json battle_request(const StoredBattle& battle) {
  const BattleRow& row = battle.row;
  Json request = Json::parse(battle.content.input);
  request.set("engine", Json::number(decode_summary(battle.content.result).engine));
  request.set("seed", Json::number(static_cast<std::int64_t>(row.seed)));
  if (!battle.commands.empty()) request.set("commands", Json::parse(battle.commands));
  if (row.tags != "{}") request.set("tags", Json::parse(row.tags));
  for (std::size_t side = 0; side < kSidePointers.size(); ++side) {
    const std::string& id = row.side_ids[side];
    if (!id.empty()) request.find_pointer(kSidePointers[side])->set("id", Json::string(id));
  }
  return request;
}

Json playable_request(const StoredBattle& battle) {
  Json request = battle_request(battle);
  const std::string& engine = request.at("engine").text();
  if (std::stoi(engine) <= kEngineRevision) return request;
  throw Problem(Problem::kConflict,
                fmt::format("the battle needs revision {} of the engine, and this release's newest is {}", engine,
                            kEngineRevision));
}

Request request_to_replay(App& app, const StoredBattle& battle) {
  const Json document = playable_request(battle);
  const BattleRow& row = battle.row;
  const RulesetChoice rules{compiled_ruleset(app, row.ruleset_hash), row.ruleset_name, row.ruleset_version};
  Faults faults;
  std::optional<Request> request = read_request(Input{document, faults}, rules);
  faults.throw_if_any();
  return std::move(request.value());
}

Reenactment play_again(const Request& request, const BattleRow& row) {
  if (request.commands && request.ruleset.compiled->hash != row.ruleset_hash) return reenact(request, row.seed);
  return {.result = resolve(request, row.seed)};
}

std::string battle_input(App& app, std::string_view id) {
  const StoredBattle battle = require_battle(app, id);
  if (!battle.row.shows_seed()) {
    throw Problem(Problem::kConflict, "the battle is waiting, and its input would give away the next rolls");
  }
  Json request = battle_request(battle);
  // A client that knew its loot could walk away from a poor one.
  if (!battle.row.is_finished()) request.erase("reward_seed");
  // The library of the first revision refuses the key `engine`. To a later one, `commands` without it says the same.
  if (battle.row.status == BattleStatus::kIssued && std::stoi(request.at("engine").text()) == kFirstRevision) {
    request.erase("engine");
    request.set("commands", Json::array());
  }
  JsonWriter out;
  out.begin_object().key("ruleset");
  out.raw(app.db.read([&](Connection& db) { return store::ruleset_text(db, battle.row.ruleset_hash); }));
  for (const Json& member : request.children()) out.member(member.key(), member);
  return out.end_object().take();
}

}  // namespace riposte
