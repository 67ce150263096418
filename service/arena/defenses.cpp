#include "service/arena/defenses.hpp"

#include <fmt/format.h>
#include "service/arena/players.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kSlice = 500;
constexpr std::size_t kMostListed = 1'000;
/// Time for the call that pinned the rules to do the work itself.
constexpr std::chrono::seconds kHeadStart{30};

/// A side alone, or each of a list.
std::vector<Input> teams_in(const Input& teams) { return teams.json().is_array() ? teams.items() : std::vector{teams}; }

void check_team(const Input& team, const CompiledRuleset& rules) {
  const std::size_t earlier_faults = team.faults().count();
  check_side(team, rules);
  if (const auto control = team.find("control");
      control && control->json().text() != "auto" && control->json().text() != "search") {
    control->fail("an arena's battles are played on auto or by the search");
  }
  if (team.faults().count() > earlier_faults) return;
  const Input units = team.find("units").value();
  for (const Input& unit : units.items()) {
    // `check_side` does not count a prefix such as `attacker.`, but here another goes in front.
    unit.find("id")->id();
  }
}

/// Does nothing if the arena has moved on again, since that started a check of its own.
void mark_slice(Connection& db, const Arena& checked, std::int64_t after, const CheckedSlice& slice) {
  db.lock(fmt::format("recheck {}", checked.id));
  Arena arena = hold_arena(db, checked.id, LockMode::kShared);
  if (arena.ruleset_hash != checked.ruleset_hash || arena.recheck_after != after) return;
  auto ids = list_of(slice.verdicts, [](const DefenseVerdict& verdict) { return verdict.player.id; });
  // Only those who seem to need it are held, so that the others play on.
  const PlayersById unheld = store::players_by_id(db, ids);
  const auto needs_mark = [](const Player& player, const DefenseVerdict& verdict) {
    return player.defense_broken == verdict.faults.empty() && player.defense_version == verdict.player.defense_version;
  };
  ids.clear();
  for (const DefenseVerdict& verdict : slice.verdicts) {
    if (needs_mark(unheld.at(verdict.player.id), verdict)) ids.push_back(verdict.player.id);
  }
  PlayersById held = store::hold_players(db, ids);
  for (const DefenseVerdict& verdict : slice.verdicts) {
    const auto player = held.find(verdict.player.id);
    if (player == held.end() || !needs_mark(player->second, verdict)) continue;
    player->second.defense_broken = !verdict.faults.empty();
    store::save_player(db, player->second);
    store::set_offered(db, arena.id, arena.board_id, player->first, shelf_of(player->second).offered);
  }
  arena.recheck_after = slice.next;
  store::save_recheck(db, arena);
}

JobResult resume_recheck(App& app, const Job& job) {
  const Arena arena{app.db.read([&](Connection& db) { return store::arena_by_id(db, std::stoll(job.subject)); })};
  if (!arena.recheck_after) return {};
  return {.commit = [arena, slice = check_slice(app, arena.id, arena.ruleset_hash, *arena.recheck_after),
                     now = app.now()](Connection& db) {
    mark_slice(db, arena, *arena.recheck_after, slice);
    return now;
  }};
}

}  // namespace

constinit const JobKind kRecheckJob{.name = "defense check",
                                    .priority = JobKind::Priority::kBackground,
                                    .most_threads = 1,
                                    .is_long = true,
                                    .work = resume_recheck};

std::string read_teams(App& app, const Input& teams, std::string_view ruleset_hash) {
  const std::vector<Input> each = teams_in(teams);
  if (each.empty() || std::ssize(each) > kMostTeams) {
    teams.fail(fmt::format("must be a side, or a list of 1 to {} of them", kMostTeams));
    return "";
  }
  for (const Input& team : each) check_team(team, *compiled_ruleset(app, ruleset_hash));
  Json stored = teams.json();
  stored.drop_nulls();
  return stored.dump();
}

std::vector<Fault> defense_faults(App& app, std::string_view side, std::string_view ruleset_hash) {
  const Json teams = Json::parse(side);
  Faults faults;
  for (const Input& team : teams_in(Input{teams, faults, "/defense"}))
    check_side(team, *compiled_ruleset(app, ruleset_hash));
  return faults.list();
}

CheckedSlice check_slice(App& app, std::int64_t arena_id, std::string_view ruleset_hash, std::int64_t after) {
  CheckedSlice slice;
  std::map<store::DefenseId, std::string> defenses;
  const auto defense_of = [](const DefenseVerdict& verdict) {
    return store::DefenseId{verdict.player.id, verdict.player.defense_version};
  };
  app.db.read([&](Connection& db) {
    // The board is read afresh, since a season may have ended on the way.
    const auto ids = list_of(store::standings_after(db, store::arena_by_id(db, arena_id).board_id, after, kSlice),
                             &Standing::player_id);
    if (std::ssize(ids) == kSlice) slice.next = ids.back();
    for (auto& [id, player] : store::players_by_id(db, ids)) {
      if (!player.removed) slice.verdicts.push_back({.player = std::move(player)});
    }
    defenses = store::defense_sides(db, list_of(slice.verdicts, defense_of));
  });
  for (DefenseVerdict& verdict : slice.verdicts)
    verdict.faults = defense_faults(app, defenses.at(defense_of(verdict)), ruleset_hash);
  return slice;
}

Breakage recheck_defenses(App& app, const Arena& arena, bool dry_run) {
  Breakage broken;
  for (std::optional<std::int64_t> after = 0; after;) {
    CheckedSlice slice = check_slice(app, arena.id, arena.ruleset_hash, *after);
    if (!dry_run) app.db.write([&](Connection& db) { mark_slice(db, arena, *after, slice); });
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
