#include "service/arena/defenses.hpp"

#include "service/arena/players.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kSlice = 1'000;
constexpr std::size_t kMostListed = 1'000;
/// Time for the call that pinned the rules to do the work itself.
constexpr std::chrono::seconds kHeadStart{30};

struct DefenseVerdict {
  Player player;
  std::vector<Fault> faults;
};

struct CheckedSlice {
  std::vector<DefenseVerdict> verdicts;
  /// Where the next slice starts; nothing after the last.
  std::optional<std::int64_t> next;
};

CheckedSlice check_slice(App& app, const Arena& arena, std::int64_t after) {
  CheckedSlice slice;
  std::vector<std::string> defenses;
  app.db.read([&](Connection& db) {
    // The board is read afresh, since a season may have ended on the way.
    const auto standings = store::standings_after(db, store::arena_by_id(db, arena.id).board_id, after, kSlice);
    if (std::ssize(standings) == kSlice) slice.next = standings.back().place.player_id;
    for (const Standing& standing : standings) store::foresee_player(db, standing.place.player_id);
    for (const Standing& standing : standings) {
      Player player = store::player_by_id(db, standing.place.player_id);
      if (player.removed) continue;
      store::foresee_defense(db, player.id, player.defense_version);
      slice.verdicts.push_back({.player = std::move(player)});
    }
    for (const auto& [player, faults] : slice.verdicts) {
      defenses.push_back(store::defense_side(db, player.id, player.defense_version));
    }
  });
  for (std::size_t i = 0; i < defenses.size(); ++i) {
    slice.verdicts[i].faults = defense_faults(app, defenses[i], arena.ruleset_hash);
  }
  return slice;
}

/// Does nothing if the arena has moved on again, since that started a check of its own.
void mark_slice(Connection& db, const Arena& checked, std::int64_t after, const CheckedSlice& slice, Time now) {
  Arena arena{store::arena_by_id(db, checked.id)};
  if (arena.ruleset_hash != checked.ruleset_hash || arena.recheck_after != after) return;
  for (const auto& [seen, faults] : slice.verdicts) store::foresee_player(db, seen.id);
  for (const auto& [seen, faults] : slice.verdicts) {
    const bool broken = !faults.empty();
    Player player = store::player_by_id(db, seen.id);
    if (player.defense_broken == broken || player.defense_version != seen.defense_version) continue;
    player.defense_broken = broken;
    update_player(db, arena, player, now);
  }
  arena.recheck_after = slice.next;
  store::save_arena(db, arena);
}

JobResult resume_recheck(App& app, const Job& job) {
  const Arena arena{app.db.read([&](Connection& db) { return store::arena_by_id(db, std::stoll(job.subject)); })};
  if (!arena.recheck_after) return {};
  return {.commit = [arena, slice = check_slice(app, arena, *arena.recheck_after), now = app.now()](Connection& db) {
    mark_slice(db, arena, *arena.recheck_after, slice, now);
    return now;
  }};
}

}  // namespace

constinit const JobKind kRecheckJob{
    .name = "defense check", .priority = JobKind::Priority::kBackground, .most_threads = 1, .work = resume_recheck};

std::string read_team(App& app, const Input& team, std::string_view ruleset_hash) {
  const std::size_t earlier_faults = team.faults().count();
  check_side(team, *compiled_ruleset(app, ruleset_hash));
  if (const auto control = team.find("control");
      control && control->json().text() != "auto" && control->json().text() != "search") {
    control->fail("an arena's battles are played on auto or by the search");
  }
  if (team.faults().count() > earlier_faults) return "";
  const Input units = team.find("units").value();
  for (const Input& unit : units.items()) {
    // `check_side` does not count a prefix such as `attacker.`, but here another goes in front.
    unit.find("id")->id();
  }
  Json stored = team.json();
  stored.drop_nulls();
  return stored.dump();
}

std::vector<Fault> defense_faults(App& app, std::string_view side, std::string_view ruleset_hash) {
  const Json team = Json::parse(side);
  Faults faults;
  check_side(Input{team, faults, "/defense"}, *compiled_ruleset(app, ruleset_hash));
  return faults.list();
}

Breakage recheck_defenses(App& app, const Arena& arena, bool dry_run) {
  Breakage broken;
  for (std::optional<std::int64_t> after = 0; after;) {
    CheckedSlice slice = check_slice(app, arena, *after);
    if (!dry_run) app.db.write([&](Connection& db) { mark_slice(db, arena, *after, slice, app.now()); });
    for (auto& [player, faults] : slice.verdicts) {
      if (faults.empty()) continue;
      ++broken.count;
      if (broken.listed.size() < kMostListed)
        broken.listed.push_back({player.name, player.defense_version, std::move(faults)});
    }
    after = slice.next;
  }
  return broken;
}

void queue_recheck(Connection& db, const Arena& arena, Time now) {
  store::enqueue_job(db, kRecheckJob.name, std::to_string(arena.id), now, kHeadStart);
}

}  // namespace riposte
