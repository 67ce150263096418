#include "service/arena/arenas.hpp"

#include "resolver/core/text.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostNamesCompared = 1'000;

void write_arena(JsonWriter& out, Connection& db, const ArenaRow& arena) {
  begin_arena(out, arena, store::season_by_id(db, arena.season_id));
  out.member("players", store::count_listed(db, arena.board_id)).end_object();
}

}  // namespace

Arena::Arena(ArenaRow row) : ArenaRow(std::move(row)) {
  const Json document = Json::parse(settings);
  Faults faults;
  InputObject object{Input{document, faults}};
  rules = read_arena_settings(object);
}

Arena require_arena(Connection& db, std::string_view name) {
  if (auto row = store::find_arena(db, name)) return Arena{std::move(*row)};
  const std::vector<ArenaRow> stored = store::list_arenas(db, "", kMostNamesCompared);
  std::vector<std::string_view> names;
  names.reserve(stored.size());
  for (const ArenaRow& arena : stored) names.emplace_back(arena.name);
  throw Problem(Problem::kNotFound, unknown_name("arena", name, names));
}

JsonWriter& begin_arena(JsonWriter& out, const ArenaRow& arena, const Season& season) {
  out.begin_object().member("name", arena.name).member("version", arena.version).key("ruleset").begin_object();
  out.member("name", arena.ruleset_name).member("version", arena.ruleset_version).member("hash", arena.ruleset_hash);
  out.end_object();
  const Json settings = Json::parse(arena.settings);
  for (const Json& section : settings.children()) out.member(section.key(), section);
  out.member("season", season.number).key("season_ends_at");
  return season.ends_at ? out.value(time_text(*season.ends_at)) : out.null();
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
