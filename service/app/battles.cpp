#include "service/app/battles.hpp"

#include "resolver/codec/result_blob.hpp"
#include "resolver/core/text.hpp"
#include "service/app/problem.hpp"
#include "service/app/rulesets.hpp"
#include "service/base/entropy.hpp"
#include "service/store/battle_tallies.hpp"

namespace riposte {
namespace {

constexpr std::array<std::string_view, 2> kSidePointers{"/party", "/enemy"};

/// Leaves out what the row holds, so that a player's id and tags stand in one place. `battle_request` undoes it.
std::string stored_input(Json document) {
  for (const std::string_view key : {"ruleset", "seed", "tags"}) document.erase(key);
  for (const std::string_view side : kSidePointers) document.find_pointer(side)->erase("id");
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

NewBattle prepare_battle(App& app, const Request& request, Json document, const BattleOrigin& origin) {
  NewBattle battle{fight(request), request.ruleset.compiled};
  battle.row.created_at = app.now();
  battle.row.id = new_id(battle.row.created_at);
  battle.row.arena = origin.arena;
  battle.row.tallies = pack_tallies(battle.result);
  battle.blob = pack_battle({.input = stored_input(std::move(document)), .result = encode_result(battle.result)});
  return battle;
}

void save_battle(Connection& db, NewBattle& battle) {
  store::insert_battle(db, battle.row, battle.ruleset->text, battle.blob);
}

NewBattle create_battle(App& app, Json document, const Once& once) {
  Faults faults;
  const std::optional<Request> request = read_battle_request(app, Input{document, faults});
  faults.throw_if_any();
  NewBattle battle = prepare_battle(app, request.value(), std::move(document));
  once.write(app, [&](Connection& db) {
    save_battle(db, battle);
    return battle.row.id;
  });
  return battle;
}

StoredBattle require_battle(App& app, std::string_view id) {
  return app.db.read([&](Connection& db) {
    auto row = store::find_battle(db, id);
    if (!row) throw Problem(Problem::kNotFound, "no battle has the id " + quote(id));
    return StoredBattle{.row = *row, .content = unpack_battle(store::battle_blob(db, row->seq))};
  });
}

BattleRecord load_battle(App& app, std::string_view id, bool with_events) {
  auto [row, content] = require_battle(app, id);
  return {.row = std::move(row),
          .result = with_events ? decode_result(content.result) : decode_summary(content.result)};
}

Json battle_request(const StoredBattle& battle) {
  const BattleRow& row = battle.row;
  Json request = Json::parse(battle.content.input);
  request.set("seed", Json::number(static_cast<std::int64_t>(row.seed)));
  if (row.tags != "{}") request.set("tags", Json::parse(row.tags));
  for (std::size_t side = 0; side < kSidePointers.size(); ++side) {
    const std::string& id = row.side_ids[side];
    if (!id.empty()) request.find_pointer(kSidePointers[side])->set("id", Json::string(id));
  }
  return request;
}

std::string battle_input(App& app, std::string_view id) {
  const StoredBattle battle = require_battle(app, id);
  const Json request = battle_request(battle);
  JsonWriter out;
  out.begin_object().key("ruleset");
  out.raw(app.db.read([&](Connection& db) { return store::ruleset_text(db, battle.row.ruleset_hash); }));
  for (const Json& member : request.children()) out.member(member.key(), member);
  return out.end_object().take();
}

}  // namespace riposte
