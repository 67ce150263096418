#include "service/arena/configure.hpp"

#include "resolver/core/text.hpp"
#include "service/arena/defenses.hpp"
#include "service/arena/seasons.hpp"
#include "service/base/names.hpp"
#include "service/base/problem.hpp"
#include "service/http/problems.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

/// An answer's keys that are not settings. They are passed over, so that an answer can be put back.
constexpr auto kReportedKeys = std::to_array<std::string_view>(
    {"name", "version", "season", "season_ends_at", "players", "broken_count", "broken"});

struct Wanted {
  RulesetChoice ruleset;
  ArenaSettings rules;
};

/// `name`, `name@3`, or the object that an answer has.
RulesetChoice read_pin(App& app, const Input& pin) {
  if (pin.json().is_string()) return choose_ruleset(app, pin);
  if (!pin.json().is_object() || pin.json().find("format") != nullptr) {
    pin.fail_type("the name of a stored ruleset");
    return {};
  }
  InputObject object{pin};
  const auto name = object.required("name");
  const auto version = object.required("version");
  const auto hash = object.optional("hash");
  object.finish();
  if (!name || !name->text() || !version || !version->whole(1, limits::kSafeInteger)) return {};
  const Json reference = Json::string(name->json().text() + "@" + version->json().text());
  RulesetChoice choice = choose_ruleset(app, Input{reference, pin.faults(), pin.pointer()});
  if (hash && choice.compiled && hash->json().text() != choice.compiled->hash) {
    hash->fail(quote(reference.text()) +
               " has other rules than this hash; leave the hash out if you mean that version");
  }
  return choice;
}

/// A null stays in place, where it reads as absent, so that a misspelt key is still refused.
Json patched(Json target, const Json& patch) {
  if (!patch.is_object()) return patch;
  if (!target.is_object()) target = Json::object();
  for (const Json& member : patch.children()) {
    const Json* old = target.find(member.key());
    target.set(member.key(), patched(old != nullptr ? *old : Json{}, member));
  }
  return target;
}

ArenaSettings read_settings(const Json& document, Faults faults) {
  InputObject object{Input{document, faults}};
  object.optional("ruleset");
  for (const std::string_view key : kReportedKeys) object.optional(key);
  const ArenaSettings settings = read_arena_settings(object);
  object.finish();
  faults.throw_if_any();
  return settings;
}

/// The arena's settings, less those of its rating that the system which the document names does not have.
Json settings_to_keep(const Arena& arena, const Json& document) {
  if (arena.id == 0) return Json::object();
  Json kept = Json::parse(arena.settings);
  const Json* system = document.find_pointer("/rating/system");
  if (system == nullptr) return kept;
  Json named = Json::object();
  named.set("rating", Json::object()).set("system", *system);
  const Json defaults = Json::parse(settings_text(read_settings(named, {})));
  const Json rating = kept.at("rating");
  for (const Json& setting : rating.children()) {
    if (defaults.at("rating").find(setting.key()) == nullptr) kept.find_pointer("/rating")->erase(setting.key());
  }
  return kept;
}

void report_dropped(const Json& kept, const Json& wanted, const Json& document, const std::string& pointer,
                    Faults& faults) {
  for (const Json& setting : kept.children()) {
    const Json* given = document.find(setting.key());
    const Json* next = wanted.find(setting.key());
    if (given == nullptr && (next == nullptr || next->dump() != setting.dump())) {
      faults.add(pointer_to(pointer, setting.key()),
                 "the arena has " + setting.dump() +
                     " here, which this PUT would drop; give it again, give null to "
                     "drop it, or use PATCH");
    } else if (given != nullptr && given->is_object()) {
      report_dropped(setting, *next, *given, pointer_to(pointer, setting.key()), faults);
    }
  }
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
  const RulesetChoice& pin = wanted.ruleset;
  const bool repins = pin.compiled && (arena.ruleset_name != pin.name || arena.ruleset_version != pin.version);
  if (arena.settings == settings && !repins) return false;
  ++arena.version;
  arena.settings = settings;
  arena.rules = wanted.rules;
  if (!repins) return true;
  if (arena.id != 0 && arena.ruleset_hash != pin.compiled->hash) arena.recheck_after = 0;
  arena.ruleset_name = pin.name;
  arena.ruleset_version = pin.version;
  arena.ruleset_hash = pin.compiled->hash;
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

std::string document_of(const Arena& arena, const Season& season, const Breakage& broken, bool dry_run) {
  JsonWriter out;
  begin_arena(out, arena, season).member("broken_count", broken.count).key("broken").begin_array();
  for (const BrokenDefense& defense : broken.listed) {
    out.begin_object().member("player", defense.player).member("defense_version", defense.version);
    write_faults(out.key("errors"), defense.faults);
    out.end_object();
  }
  out.end_array();
  if (dry_run) out.member("dry_run", true);
  return out.end_object().take();
}

}  // namespace

ArenaDocument configure_arena(App& app, const ArenaChange& change) {
  check_name_length("an arena's name", change.name);
  // The rules are found out here, where compiling them holds up no other write.
  Faults faults;
  Wanted wanted;
  if (!change.is_patch || change.document.find("ruleset") != nullptr) {
    if (const auto pin = InputObject{Input{change.document, faults}}.required("ruleset"))
      wanted.ruleset = read_pin(app, *pin);
  }
  if (!change.document.is_object()) faults.throw_if_any();

  Arena arena;
  Season season;
  bool is_new = false;
  const auto configure = [&](Connection& db) {
    const Time now = app.now();
    is_new = !change.is_patch && !store::find_arena(db, change.name);
    if (is_new) {
      arena.name = change.name;
      season.started_at = now;
    } else {
      arena = require_arena(db, change.name);
      season = change.dry_run ? store::season_by_id(db, arena.season_id) : open_season(db, arena, now);
    }
    const Arena before = arena;
    const Json kept = settings_to_keep(before, change.document);
    wanted.rules = read_settings(patched(change.is_patch ? kept : Json{}, change.document), faults);
    if (!apply(arena, wanted)) return;

    change.precondition.check(before.version);
    if (!change.is_patch) report_dropped(kept, Json::parse(arena.settings), change.document, "", faults);
    faults.throw_if_any();
    check_change(db, before, wanted.rules, now);
    season.ends_at = season_end(arena.rules.seasons, season.started_at, now);
    if (!change.dry_run) store_change(db, arena, season, now);
  };
  change.dry_run ? app.db.read(configure) : app.db.write(configure);

  const Breakage broken = arena.recheck_after ? recheck_defenses(app, arena, change.dry_run) : Breakage{};
  return {.text = document_of(arena, season, broken, change.dry_run), .version = arena.version, .is_new = is_new};
}

}  // namespace riposte
