#include "service/arena/following.hpp"

#include "service/arena/defenses.hpp"
#include "service/arena/players.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

void move_to(Connection& db, const Arena& checked, const RulesetVersion& latest, Time now) {
  Arena arena = hold_arena(db, checked.id, LockMode::kAlone);
  if (arena.next_version != latest.version || arena.next_blocked_by || arena.is_deleted) return;
  AuditedChange change = change_to(arena, "arena.follow");
  change.before = audited_settings(arena);
  // Those that were broken may work again.
  if (arena.ruleset_hash != latest.hash) arena.recheck_after = 0;
  ++arena.version;
  arena.ruleset_version = latest.version;
  arena.ruleset_hash = latest.hash;
  store::save_arena(db, arena);
  store::save_recheck(db, arena);
  store::set_next_version(db, arena.id, std::nullopt);
  if (arena.recheck_after) store::enqueue_job(db, kRecheckJob.name, std::to_string(arena.id), now);
  change.after = audited_settings(arena);
  store::audit(db, {.via = "service"}, change, now);
}

/// Tells whether it took one.
bool take_step(App& app, const Arena& arena, const RulesetVersion& latest) {
  if (!arena.rules.follows_latest || arena.ruleset_version >= latest.version) return false;
  if (arena.next_version != latest.version) {
    // From here on, every defense that is saved is checked under both.
    app.db.write([&](Connection& db) {
      const Arena held = hold_arena(db, arena.id, LockMode::kAlone);
      if (held.version == arena.version && held.next_version < latest.version)
        store::set_next_version(db, arena.id, latest.version);
    });
    return true;
  }
  if (arena.next_blocked_by) return false;
  const CheckedSlice slice = arena.ruleset_hash == latest.hash
                                 ? CheckedSlice{}
                                 : check_slice(app, arena.id, latest.hash, arena.next_checked_to);
  const auto breaks = std::ranges::find_if(slice.verdicts, [](const DefenseVerdict& verdict) {
    return !verdict.faults.empty() && !verdict.player.defense_broken;
  });
  app.db.write([&](Connection& db) {
    if (breaks != slice.verdicts.end()) return store::set_next_blocked_by(db, arena, breaks->player.id);
    slice.next ? store::set_next_checked_to(db, arena, *slice.next) : move_to(db, arena, latest, app.now());
  });
  return true;
}

/// Takes one step for each arena that follows the ruleset, and tells whether there are more to take.
bool follow_ruleset(App& app, std::string_view ruleset_name) {
  const auto [arenas, latest] = app.db.read([&](Connection& db) {
    return std::pair{store::arenas_under(db, ruleset_name), store::find_ruleset(db, ruleset_name).value()};
  });
  bool has_stepped = false;
  for (const ArenaRow& row : arenas) has_stepped |= take_step(app, Arena{row}, latest);
  return has_stepped;
}

JobResult work_on_following(App& app, const Job& job) {
  return in_slices(
      app, [has_more = follow_ruleset(app, job.subject)](Connection& /*db*/, Time /*now*/) { return has_more; });
}

}  // namespace

constinit const JobKind kFollowJob{
    .name = kFollowJobName, .most_threads = 1, .is_long = true, .work = work_on_following};

void follow_for_a_moment(App& app, std::string_view ruleset_name) {
  const auto stop_at = std::chrono::steady_clock::now() + std::chrono::seconds{2};
  try {
    while (follow_ruleset(app, ruleset_name) && std::chrono::steady_clock::now() < stop_at) continue;
  } catch (const StoreUnavailable&) {
    // The version is published, and the job does the rest.
    return;
  }
}

void check_under_next_version(App& app, Connection& db, const Arena& arena, std::int64_t player_id,
                              std::string_view defense) {
  stop_blocking(db, arena, player_id, app.now());
  if (!arena.next_version || arena.next_blocked_by) return;
  const std::string hash = store::find_ruleset(db, arena.ruleset_name, arena.next_version).value().hash;
  if (!defense_faults(app, defense, hash).empty()) store::set_next_blocked_by(db, arena, player_id);
}

void write_arenas_behind(JsonWriter& out, App& app, const RulesetVersion& latest) {
  out.begin_array();
  app.db.read([&](Connection& db) {
    for (const ArenaRow& row : store::arenas_under(db, latest.name)) {
      if (row.ruleset_hash == latest.hash) continue;
      write_lag(out.begin_object().member("arena", row.name).member("version", row.ruleset_version), db, Arena{row},
                latest);
      out.end_object();
    }
  });
  out.end_array();
}

}  // namespace riposte
