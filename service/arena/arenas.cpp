#include "service/arena/arenas.hpp"

#include "service/arena/defenses.hpp"
#include "service/arena/seasons.hpp"
#include "service/base/names.hpp"
#include "service/base/problem.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostNamesCompared = 1'000;

struct Wanted {
  RulesetChoice ruleset;
  ArenaSettings rules;
};

Wanted read_wanted(App& app, const Json& document) {
  Faults faults;
  InputObject object{Input{document, faults}};
  Wanted wanted;
  if (const auto ruleset = object.required("ruleset"); ruleset && ruleset->json().is_string()) {
    wanted.ruleset = choose_ruleset(app, *ruleset);
  } else if (ruleset) {
    ruleset->fail_type("the name of a stored ruleset");
  }
  wanted.rules = read_arena_settings(object);
  object.finish();
  faults.throw_if_any();
  return wanted;
}

void check_change(Connection& db, const Arena& current, const ArenaSettings& wanted, Time now) {
  if (wanted.rating.system != current.rules.rating.system &&
      !store::standings_after(db, current.board_id, 0, 1).empty()) {
    throw Problem(Problem::kConflict, "an arena with players cannot change its rating system; make a new arena");
  }
  // A date that has passed since it was stored may stay, so that the same settings can always be put again.
  const auto& [ends_at, length, keep] = wanted.seasons;
  if (ends_at && *ends_at <= now && !length && ends_at != current.rules.seasons.ends_at) {
    throw InvalidInput("/seasons/ends_at", "this time has passed; it is now " + time_text(now));
  }
}

/// Changes `arena` in memory. Tells whether anything differs.
bool apply(Arena& arena, const Wanted& wanted) {
  const std::string settings = settings_text(wanted.rules);
  if (arena.settings == settings && arena.ruleset_name == wanted.ruleset.name &&
      arena.ruleset_version == wanted.ruleset.version) {
    return false;
  }
  if (arena.id != 0 && arena.ruleset_hash != wanted.ruleset.compiled->hash) arena.recheck_after = 0;
  arena.settings = settings;
  arena.rules = wanted.rules;
  arena.ruleset_name = wanted.ruleset.name;
  arena.ruleset_version = wanted.ruleset.version;
  arena.ruleset_hash = wanted.ruleset.compiled->hash;
  ++arena.version;
  return true;
}

void store_change(Connection& db, Arena& arena, Season& season, Time now) {
  store::save_arena(db, arena);
  season.arena_id = arena.id;
  save_open_season(db, season);
  if (arena.season_id == 0) {
    arena.season_id = arena.board_id = season.id;
    store::save_arena(db, arena);
  }
  if (arena.recheck_after) queue_recheck(db, arena, now);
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

PutArena put_arena(App& app, const std::string& name, const Json& document, const Precondition& precondition,
                   bool dry_run) {
  check_name_length("an arena's name", name);
  const Wanted wanted = read_wanted(app, document);
  const auto put = [&](Connection& db) {
    const Time now = app.now();
    PutArena result{.season = {.started_at = now}};
    Arena& arena = result.arena;
    if (auto row = store::find_arena(db, name)) {
      arena = Arena{std::move(*row)};
      result.season = dry_run ? store::season_by_id(db, arena.season_id) : open_season(db, arena, now);
    } else {
      arena.name = name;
      result.is_new = true;
    }
    check_change(db, arena, wanted.rules, now);
    const std::int64_t version = arena.version;
    if (!apply(arena, wanted)) return result;
    precondition.check(version);
    result.season.ends_at = season_end(arena.rules.seasons, result.season.started_at, now);
    if (!dry_run) store_change(db, arena, result.season, now);
    return result;
  };
  PutArena result = dry_run ? app.db.read(put) : app.db.write(put);
  if (result.arena.recheck_after) result.broken = recheck_defenses(app, result.arena, dry_run);
  return result;
}

}  // namespace riposte
