#include "service/impacts/impact_job.hpp"

#include "resolver/log/stored/result_blob.hpp"
#include "service/base/priority.hpp"
#include "service/base/problem.hpp"
#include "service/battles/battles.hpp"
#include "service/impacts/impact_findings.hpp"
#include "service/impacts/impact_store.hpp"
#include "service/rulesets/rulesets.hpp"
#include "service/search/filters.hpp"
#include "service/search/search_store.hpp"

namespace riposte {
namespace {

/// Each slice ends with a commit, which posted battles may have to wait for.
constexpr std::chrono::milliseconds kSliceTime{250};
constexpr std::int64_t kBattlesPerRead = 32;

BattleFilter filter_of(const ImpactRow& impact) {
  Faults faults;
  const Json json = Json::parse(impact.filter);
  BattleFilter filter = read_filter(Input{json, faults});
  faults.throw_if_any();
  filter.status = "finished";
  return filter;
}

ImpactFindings::Lineups lineups_of(const Json& request) {
  ImpactFindings::Lineups lineups;
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    for (const Json& unit : request.at(name_of(side)).at("units").children()) {
      if (const Json* name = unit.find("template")) lineups[index_of(side)].insert(name->text());
    }
  }
  return lineups;
}

void try_battle(const BattleRow& row, std::string_view blob, const RulesetChoice& candidate, ImpactFindings& findings) {
  Faults faults;
  try {
    const StoredBattle battle{.row = row, .content = unpack_battle(blob)};
    const Json document = playable_request(battle);
    if (const std::optional<Request> request = read_stored_request(battle, document, candidate, faults)) {
      return findings.add(row.id, lineups_of(document), row.outcome, play_again(*request, row).result.outcome);
    }
  } catch (const DamagedBlob&) {
    faults.add("", "the stored battle is damaged");
  } catch (const Problem& problem) {
    faults.add("", problem.what());
  } catch (const InvalidInput& error) {
    return findings.add_unloadable(row.id, error.faults());
  }
  findings.add_unloadable(row.id, faults.list());
}

/// The next battles, each with its blob. The read is over before any is resolved.
std::vector<std::pair<BattleRow, std::string>> next_battles(App& app, const ImpactRow& impact,
                                                            const BattleFilter& filter) {
  const BattleRange range{.before = impact.before_seq, .limit = std::min(kBattlesPerRead, *impact.total - impact.done)};
  return app.db.read([&](Connection& db) {
    std::vector<std::pair<BattleRow, std::string>> battles;
    for (const BattleRow& row : store::search_battles(db, filter, range)) {
      battles.emplace_back(row, store::battle_blob(db, row.seq));
    }
    return battles;
  });
}

void advance(App& app, ImpactRow& impact) {
  const auto stop_at = std::chrono::steady_clock::now() + kSliceTime;
  const BattleFilter filter = filter_of(impact);
  const RulesetChoice candidate{.compiled = compiled_ruleset(app, impact.ruleset_hash)};
  if (!impact.total) {
    const BattleRange range{.before = impact.before_seq, .limit = impact.most_battles};
    impact.total = app.db.read([&](Connection& db) { return store::count_battles(db, filter, range); });
  }
  ImpactFindings findings{impact.findings};
  for (bool has_time = true; has_time && impact.done < *impact.total;) {
    const auto battles = next_battles(app, impact, filter);
    // Some may have been deleted since they were counted.
    if (battles.empty()) impact.total = impact.done;
    for (const auto& [row, blob] : battles) {
      try_battle(row, blob, candidate, findings);
      impact.before_seq = row.seq;
      ++impact.done;
      has_time = std::chrono::steady_clock::now() < stop_at;
      if (!has_time) break;
    }
  }
  impact.findings = findings.json();
  impact.status = impact.done < *impact.total ? "running" : "finished";
}

/// Nothing once it has been cancelled.
std::optional<ImpactRow> find_under_way(Connection& db, const Job& job) {
  std::optional<ImpactRow> impact = store::find_impact(db, job.subject);
  return impact && impact->is_under_way() ? impact : std::nullopt;
}

JobResult work(App& app, const Job& job) {
  std::optional<ImpactRow> found = app.db.read([&](Connection& db) { return find_under_way(db, job); });
  if (!found) return {};
  at_low_priority([&] { advance(app, *found); });
  return {.commit = [job, impact = std::move(*found), now = app.now()](Connection& db) -> std::optional<Time> {
    store::lock_impacts(db);
    if (!find_under_way(db, job)) return std::nullopt;
    store::update_impact(db, impact);
    return impact.is_under_way() ? std::optional{now} : std::nullopt;
  }};
}

JobResult give_up(App& /*app*/, const Job& job, const std::string& cause) {
  return {.commit = [job, cause](Connection& db) -> std::optional<Time> {
    store::lock_impacts(db);
    if (std::optional<ImpactRow> impact = find_under_way(db, job)) {
      impact->status = "failed";
      impact->failure = cause;
      store::update_impact(db, *impact);
    }
    return std::nullopt;
  }};
}

}  // namespace

const JobKind kImpactJob{.name = "impact",
                         .priority = JobKind::Priority::kBackground,
                         .most_threads = 1,
                         .is_long = true,
                         .work = work,
                         .give_up = give_up};

}  // namespace riposte
