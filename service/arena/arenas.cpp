#include "service/arena/arenas.hpp"

#include "resolver/core/text.hpp"
#include "service/arena/player_store.hpp"
#include "service/arena/rank_store.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostNamesCompared = 1'000;

JsonWriter& write_settings(JsonWriter& out, const ArenaRow& arena) {
  out.key("ruleset").begin_object().member("name", arena.ruleset_name).member("version", arena.ruleset_version);
  out.member("hash", arena.ruleset_hash).end_object();
  const Json settings = Json::parse(arena.settings);
  for (const Json& section : settings.children()) out.member(section.key(), section);
  return out;
}

void write_arena(JsonWriter& out, Connection& db, const ArenaRow& arena) {
  begin_arena(out, db, Arena{arena});
  out.member("players", store::count_listed(db, arena.board_id)).end_object();
}

}  // namespace

Arena::Arena(ArenaRow row) : ArenaRow(std::move(row)) {
  const Json document = Json::parse(settings);
  Faults faults;
  InputObject object{Input{document, faults}};
  rules = read_arena_settings(object);
  // Such as a time zone that this node lacks.
  if (faults.count() > 0)
    throw std::runtime_error("the settings of arena " + quote(name) +
                             " can't be used here: " + faults.list().front().detail);
}

Arena require_arena(Connection& db, std::string_view name) {
  if (auto row = store::find_arena(db, name)) return Arena{std::move(*row)};
  const std::vector<ArenaRow> stored = store::list_arenas(db, "", kMostNamesCompared);
  std::vector<std::string_view> names;
  names.reserve(stored.size());
  for (const ArenaRow& arena : stored) names.emplace_back(arena.name);
  throw Problem(Problem::kNotFound, unknown_name("arena", name, names));
}

void lock_arena(Connection& db, std::string_view name, LockMode mode) {
  db.lock(std::string{"arena "}.append(name), mode);
}

Arena hold_arena(Connection& db, std::int64_t id, LockMode mode) {
  if (db.has_parallel_writers()) lock_arena(db, store::arena_by_id(db, id).name, mode);
  return Arena{store::arena_by_id(db, id)};
}

AuditedChange change_to(const ArenaRow& arena, std::string action, std::string player) {
  return {.action = std::move(action), .target_kind = "arena", .target = arena.name, .player = std::move(player)};
}

std::string audited_settings(const ArenaRow& arena) {
  JsonWriter out;
  return write_settings(out.begin_object(), arena).end_object().take();
}

void write_lag(JsonWriter& out, Connection& db, const Arena& arena, const RulesetVersion& latest) {
  if (arena.rules.follows_latest && arena.next_version == latest.version && arena.next_blocked_by) {
    out.member("status", "blocked").member("player", store::player_by_id(db, *arena.next_blocked_by).name);
  } else {
    out.member("status", arena.rules.follows_latest ? "checking" : "pinned");
  }
}

JsonWriter& begin_arena(JsonWriter& out, Connection& db, const Arena& arena) {
  write_settings(out.begin_object().member("name", arena.name).member("version", arena.version), arena);
  if (const RulesetVersion latest = store::find_ruleset(db, arena.ruleset_name).value();
      latest.hash != arena.ruleset_hash) {
    write_lag(out.key("behind").begin_object().member("latest", latest.version), db, arena, latest);
    out.end_object();
  }
  out.member("season", arena.season).key("season_ends_at");
  return arena.season_ends_at ? out.value(time_text(*arena.season_ends_at)) : out.null();
}

ArenaDocument get_arena(App& app, std::string_view name) {
  return app.db.read([&](Connection& db) -> ArenaDocument {
    const Arena arena = require_arena(db, name);
    JsonWriter out;
    write_arena(out, db, arena);
    return {.text = out.take(), .version = arena.version};
  });
}

std::string list_arenas(App& app, const Page& page) {
  return app.db.read([&](Connection& db) {
    return page.document(
        store::list_arenas(db, page.after().value_or(""), page.fetch()),
        [&](JsonWriter& out, const ArenaRow& arena) { write_arena(out, db, arena); },
        [](const ArenaRow& arena) { return arena.name; });
  });
}

}  // namespace riposte
