#include "service/arena/configure.hpp"

#include "resolver/core/text.hpp"
#include "service/arena/dates.hpp"
#include "service/arena/defenses.hpp"
#include "service/arena/following.hpp"
#include "service/arena/seasons.hpp"
#include "service/base/names.hpp"
#include "service/base/problem.hpp"
#include "service/http/problems.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

/// An answer's keys that are not settings. They are passed over, so that an answer can be put back.
constexpr auto kReportedKeys = std::to_array<std::string_view>(
    {"name", "version", "season", "season_ends_at", "players", "broken_count", "broken", "behind"});

struct Wanted {
  RulesetChoice ruleset;
  ArenaSettings rules;
  /// The rules were given by their name alone.
  bool is_any_version = false;
};

/// A reference to stored rules, or the object that an answer has.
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

/// Drops the settings of seasons that belong to another way of ending them than the document's.
void drop_other_schedule(Json& kept, const Json& document) {
  const Json* every = document.find_pointer("/seasons/every");
  const Json* length = document.find_pointer("/seasons/length_days");
  const bool has_period = every != nullptr && !every->is_null();
  if (has_period) kept.erase("length_days");
  if (has_period && kept.find("every") != nullptr && kept.at("every").text() != every->text()) kept.erase("starts_on");
  if (!has_period && (every != nullptr || (length != nullptr && !length->is_null()))) {
    for (const std::string_view key : {"every", "starts_on", "starts_at"}) kept.erase(key);
  }
}

/// The arena's settings, less those that the document's rating system or schedule does not have.
Json settings_to_keep(const Arena& arena, const Json& document) {
  if (arena.id == 0) return Json::object();
  Json kept = Json::parse(arena.settings);
  drop_other_schedule(*kept.find_pointer("/seasons"), document);
  const Json* system = document.find_pointer("/rating/system");
  if (system == nullptr) return kept;
  Json named = Json::object();
  named.set("rating", Json::object()).set("system", *system);
  const ArenaSettings usual = read_settings(named, {});
  const Json defaults = Json::parse(settings_text(usual));
  const Json rating = kept.at("rating");
  for (const Json& setting : rating.children()) {
    const bool is_optional = !usual.rating.is_ladder() && (setting.key() == "floor" || setting.key() == "ties");
    if (!is_optional && defaults.at("rating").find(setting.key()) == nullptr)
      kept.find_pointer("/rating")->erase(setting.key());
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
  const RatingRules& rating = current.rules.rating;
  const auto has_players = [&] { return !store::standings_after(db, current.board_id, 0, 1).empty(); };
  if (wanted.rating.system != rating.system && has_players()) {
    throw Problem(Problem::kConflict, "an arena with players cannot change its rating system; make a new arena");
  }
  if (rating.first_to_reach_leads && !wanted.rating.first_to_reach_leads && has_players()) {
    throw Problem(Problem::kConflict, "an arena with players cannot go back to breaking ties by who joined first");
  }
  // A date that has passed since it was stored may stay, so that the same settings can always be put again.
  const ArenaSettings::Seasons& seasons = wanted.seasons;
  if (seasons.ends_at && *seasons.ends_at <= now && !seasons.length && !seasons.every &&
      seasons.ends_at != current.rules.seasons.ends_at) {
    throw InvalidInput("/seasons/ends_at", "this time has passed; it is now " + time_text(now));
  }
}

/// Changes `arena` in memory. Tells whether anything differs.
bool apply(Arena& arena, const Wanted& wanted) {
  const std::string settings = settings_text(wanted.rules);
  const RulesetChoice& pin = wanted.ruleset;
  // Its name alone leaves an arena that follows it to move when no defense breaks.
  const bool is_followed = wanted.rules.follows_latest && wanted.is_any_version && arena.ruleset_name == pin.name;
  const bool repins =
      pin.compiled && !is_followed && (arena.ruleset_name != pin.name || arena.ruleset_version != pin.version);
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

void store_change(Connection& db, const Arena& before, Arena& arena, Season& season, const Author& author, Time now) {
  arena.snapshot_at = next_snapshot(arena.rules, now);
  store::save_arena(db, arena);
  if (arena.snapshot_at && arena.snapshot_at != before.snapshot_at) schedule_date(db, arena.id, *arena.snapshot_at);
  season.arena_id = arena.id;
  save_open_season(db, season);
  if (arena.season_id == 0) {
    arena.season_id = arena.board_id = season.id;
    store::save_arena(db, arena);
  }
  store::save_recheck(db, arena);
  if (arena.recheck_after) queue_recheck(db, arena, now);
  AuditedChange change = change_to(arena, before.id == 0 ? "arena.create" : "arena.change");
  if (before.id != 0) change.before = audited_settings(before);
  change.after = audited_settings(arena);
  store::audit(db, author, change, now);
}

/// Any PUT or PATCH has the defenses checked under the latest version again.
void restart_following(Connection& db, Arena& arena, Time now) {
  if (arena.next_version) store::set_next_version(db, arena.id, arena.next_version = std::nullopt);
  if (arena.rules.follows_latest) store::enqueue_job(db, kFollowJob.name, arena.ruleset_name, now);
}

void refuse_old_pin(Connection& db, const Arena& before, const Arena& arena) {
  const bool is_pinned_anew =
      before.ruleset_name != arena.ruleset_name || before.ruleset_version != arena.ruleset_version;
  if (!arena.rules.follows_latest || !is_pinned_anew) return;
  if (store::find_ruleset(db, arena.ruleset_name).value().hash == arena.ruleset_hash) return;
  throw InvalidInput("/ruleset",
                     "the arena would follow the latest version again at once; set follow_latest to false with it");
}

std::string document_of(Connection& db, const Arena& arena, const Breakage& broken, bool dry_run) {
  JsonWriter out;
  begin_arena(out, db, arena).member("broken_count", broken.count).key("broken").begin_array();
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
    if (const auto pin = InputObject{Input{change.document, faults}}.required("ruleset")) {
      wanted.ruleset = read_pin(app, *pin);
      wanted.is_any_version = pin->json().text() == wanted.ruleset.name;
    }
  }
  if (!change.document.is_object()) faults.throw_if_any();

  Arena arena;
  bool is_new = false;
  const auto configure = [&](Connection& db) {
    const Time now = app.now();
    lock_arena(db, change.name, LockMode::kAlone);
    is_new = !change.is_patch && !store::find_arena(db, change.name);
    arena = is_new ? Arena{} : require_arena(db, change.name);
    arena.name = change.name;
    if (!change.dry_run) pass_dates(db, arena, now);
    Season season = is_new ? Season{.started_at = now} : store::season_by_id(db, arena.season_id);
    const Arena before = arena;
    const Json kept = settings_to_keep(before, change.document);
    wanted.rules = read_settings(patched(change.is_patch ? kept : Json{}, change.document), faults);
    if (apply(arena, wanted)) {
      change.precondition.check(before.version);
      if (!change.is_patch) report_dropped(kept, Json::parse(arena.settings), change.document, "", faults);
      faults.throw_if_any();
      check_change(db, before, wanted.rules, now);
      refuse_old_pin(db, before, arena);
      arena.season_ends_at = season.ends_at = season_end(arena.rules, season.started_at, now);
      if (!change.dry_run) store_change(db, before, arena, season, change.author, now);
    }
    if (!change.dry_run) restart_following(db, arena, now);
  };
  change.dry_run ? app.db.read(configure) : app.db.write(configure);
  if (arena.rules.follows_latest) wake_jobs(app);

  const Breakage broken = arena.recheck_after ? recheck_defenses(app, arena, change.dry_run) : Breakage{};
  return {.text = app.db.glance([&](Connection& db) { return document_of(db, arena, broken, change.dry_run); }),
          .version = arena.version,
          .is_new = is_new};
}

}  // namespace riposte
