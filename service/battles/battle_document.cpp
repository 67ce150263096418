#include "service/battles/battle_document.hpp"

#include "resolver/api/resolve.hpp"
#include "resolver/api/ruleset_reference.hpp"
#include "resolver/log/result_writer.hpp"
#include "service/base/entropy.hpp"

namespace riposte {
namespace {

std::string tags_object(const Request& request) {
  JsonWriter out;
  out.begin_object();
  for (const auto& [key, value] : request.tags) out.member(key, value);
  return out.end_object().take();
}

}  // namespace

BattleRecord record_of(const Request& request, std::uint64_t seed, Result result) {
  BattleRecord battle{.row = {.ruleset_name = request.ruleset.name,
                              .ruleset_version = request.ruleset.version,
                              .ruleset_hash = request.ruleset.compiled->hash,
                              .seed = seed,
                              .side_ids = request.side_ids,
                              .tags = tags_object(request)},
                      .result = std::move(result),
                      .ruleset = request.ruleset.compiled};
  battle.row.outcome = battle.result.outcome;
  battle.row.rounds = battle.result.rounds;
  return battle;
}

BattleRecord fight(const Request& request) {
  const std::uint64_t seed = request.seed ? *request.seed : random_seed();
  return record_of(request, seed, resolve(request, seed));
}

void write_battle_head(JsonWriter& out, const BattleRow& row, std::optional<Side> view) {
  if (row.id.empty()) {
    out.key("id").null().key("created_at").null();
  } else {
    out.member("id", row.id).member("created_at", time_text(row.created_at));
  }
  out.member("status", name_of(row.status)).key("ruleset");
  write_ruleset_reference(out, row.ruleset_name, row.ruleset_version, row.ruleset_hash);
  if (view) {
    out.member("view", name_of(*view)).key("seed").null().key("tags").raw("{}").key("verdict").null();
    return;
  }
  row.shows_seed() ? out.member("seed", row.seed) : out.key("seed").null();
  out.key("tags").raw(row.tags).key("verdict").raw(row.verdict.empty() ? "null" : row.verdict);
}

JsonWriter& begin_battle(JsonWriter& out, const BattleRecord& battle, std::optional<Side> view) {
  write_battle_head(out.begin_object(), battle.row, view);
  write_summary(out.member("engine", battle.result.engine), battle.result);
  return out;
}

std::string battle_document(const BattleRecord& battle, bool with_events) {
  JsonWriter out;
  begin_battle(out, battle);
  if (with_events) write_events(out.key("events"), battle.result.log);
  return out.end_object().take();
}

}  // namespace riposte
