#include "service/battles/battles.hpp"

#include <fmt/format.h>

#include "resolver/api/resolve.hpp"
#include "resolver/api/rules_share.hpp"
#include "resolver/api/searching.hpp"
#include "resolver/core/text.hpp"
#include "resolver/core/work.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "resolver/state/setup.hpp"
#include "service/app/feed_store.hpp"
#include "service/base/entropy.hpp"
#include "service/base/metrics.hpp"
#include "service/base/problem.hpp"
#include "service/battles/battle_tallies.hpp"
#include "service/battles/long_logs.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

constexpr std::array<std::string_view, 2> kSidePointers{"/party", "/enemy"};

/// Leaves out what the row and the result hold, so that a player's id and tags stand in one place. `battle_request`
/// undoes it.
std::string stored_input(Json document, const Revision& revision) {
  for (const std::string_view key : {"ruleset", "engine", "seed", "tags"}) document.erase(key);
  for (const std::string_view side : kSidePointers) document.find_pointer(side)->erase("id");
  // This tells it from a battle that 0.1.0 stored.
  if (revision.replays_to_stored_length) document.set("engine", Json::number(revision.number));
  document.drop_nulls();
  return document.dump();
}

bool was_stored_by_first_release(const StoredBattle& battle, const Result& stored) {
  return Revision{stored.engine}.replays_to_stored_length &&
         Json::parse(battle.content.input).find("engine") == nullptr;
}

/// The search's choices join the document, so that nothing need search again.
BattleRecord fight_with_search(const Request& request, Json& document) {
  const std::uint64_t seed = request.seed ? *request.seed : random_seed();
  Game game = searched_out(request, seed);
  set_commands(document, game.commands());
  return record_of(request, seed, game.result());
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
  const bool searches = !request.commands && request.setup->has_search();
  BattleRecord record = searches ? fight_with_search(request, document) : fight(request);
  record.row.arena = origin.arena;
  return prepare_battle(app, request, std::move(record), std::move(document));
}

NewBattle prepare_battle(App& app, const Request& request, BattleRecord record, Json document) {
  NewBattle battle{std::move(record)};
  if (battle.row.is_finished()) count_battle(battle.result);
  battle.row.created_at = app.now();
  battle.row.id = new_id(battle.row.created_at);
  battle.row.tallies = pack_tallies(battle.result);
  BattleContent content{.input = stored_input(std::move(document), request.setup->revision),
                        .result = encode_result(battle.result)};
  battle.blob = pack_battle(content);
  if (is_long_log(battle.result.log)) battle.long_result = std::move(content.result);
  return battle;
}

void set_commands(Json& request, std::span<const Command> commands) {
  JsonWriter out;
  write_commands(out, commands);
  request.set("commands", Json::parse(out.take()));
}

void count_battle(const Result& result) {
  ++metrics().battles;
  metrics().cut_chains += std::ranges::count(result.log.events, EventType::kChainCut, &Event::type);
}

void save_battle(Connection& db, NewBattle& battle) {
  store::insert_battle(db, battle.row, battle.ruleset->text, battle.blob);
}

std::shared_ptr<LateWrite> commit_battle(App& app, NewBattle battle, const Once& once) {
  battle.result = {};
  auto save = [battle = std::move(battle)](Connection& db) mutable {
    save_battle(db, battle);
    return battle.row.id;
  };
  return once.write_late(app, std::move(save), [&app] { app.topics.publish(kResultsTopic); });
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

bool stops_at_its_length(const StoredBattle& battle, const Result& stored) {
  return stored.reason == "work_limit" && was_stored_by_first_release(battle, stored);
}

Json battle_request(const StoredBattle& battle) {
  const BattleRow& row = battle.row;
  Json request = Json::parse(battle.content.input);
  const Result summary = decode_summary(battle.content.result);
  request.set("engine", Json::number(summary.engine));
  if (stops_at_its_length(battle, summary)) {
    Json& cut = request.set("cut_short", Json::object());
    cut.set("events", Json::number(std::ssize(decode_result(battle.content.result).log.events)));
    cut.set("rounds", Json::number(summary.rounds));
  }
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

std::optional<Request> read_stored_request(const StoredBattle& battle, Json document, const RulesetChoice& rules,
                                           Faults& faults) {
  const bool is_as_played =
      rules.compiled->hash == battle.row.ruleset_hash && battle.row.status != BattleStatus::kIssued;
  if (!is_as_played) document.erase("cut_short");
  std::optional<Request> request = read_request(Input{document, faults}, rules);
  if (!request || !is_as_played || !request->setup->revision.replays_to_stored_length) return request;
  const Result stored = decode_summary(battle.content.result);
  if (!was_stored_by_first_release(battle, stored)) return request;
  // It has been played once, so it comes to an end.
  request->bounds.work = work::kUnlimited;
  if (!stored.spoils.empty() && Json::parse(stored.spoils).find("past_work_limit") == nullptr)
    request->bounds.spoils_work = work::kUnlimited;
  return request;
}

Request request_to_replay(App& app, const StoredBattle& battle) {
  Json document = playable_request(battle);
  const BattleRow& row = battle.row;
  const RulesetChoice rules{compiled_ruleset(app, row.ruleset_hash), row.ruleset_name, row.ruleset_version};
  Faults faults;
  std::optional<Request> request = read_stored_request(battle, std::move(document), rules, faults);
  faults.throw_if_any();
  return std::move(request.value());
}

Reenactment play_again(const Request& request, const BattleRow& row) {
  if (request.commands && request.ruleset.compiled->hash != row.ruleset_hash) return reenact(request, row.seed);
  return {.result = resolve(request, row.seed)};
}

BattleInput battle_input(App& app, std::string_view id, bool only_reachable) {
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
  std::string hash = battle.row.ruleset_hash;
  if (only_reachable) {
    const auto share = share_of_rules(compiled_ruleset(app, hash), request);
    out.raw(share->text);
    hash = share->hash;
  } else {
    out.raw(app.db.read([&](Connection& db) { return store::ruleset_text(db, hash); }));
  }
  for (const Json& member : request.children()) out.member(member.key(), member);
  return {out.end_object().take(), std::move(hash)};
}

}  // namespace riposte
