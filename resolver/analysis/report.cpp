#include "resolver/analysis/report.hpp"

#include <algorithm>

#include "resolver/analysis/totals_writer.hpp"
#include "resolver/api/ruleset_reference.hpp"

namespace riposte::simulation {
namespace {

void write_stop(JsonWriter& out, Stop stop) {
  constexpr auto kNames = std::to_array<std::string_view>({"runs", "precision", "time_limit"});
  out.member("stopped_by", kNames[index_of(stop)]);
}

void write_ruleset_choice(JsonWriter& out, const RulesetChoice& ruleset) {
  write_ruleset_reference(out, ruleset.name, ruleset.version, ruleset.compiled->hash);
}

void write_battle(JsonWriter& out, const Trial& trial, const TrialResult& result, std::size_t lane = 0) {
  write_stop(out, result.stop);
  write_outcomes(out, result.totals[lane], trial.seed);
  write_contributions(out, result.totals[lane], *trial.setups[lane]);
}

void write_comparison(JsonWriter& out, const Plan& plan, const TrialResult& result) {
  write_estimate(out.begin_object().key("difference"), result.estimate());
  out.member("gained", result.gained).member("lost", result.lost).key("candidate").begin_object();
  write_ruleset_choice(out.key("ruleset"), *plan.candidate);
  write_battle(out, plan.trials.front(), result, 1);
  out.end_object().end_object();
}

void write_sweep(JsonWriter& out, const Plan& plan, std::span<const TrialResult> results) {
  out.begin_object().member("pointer", plan.sweep->pointer).key("results").begin_array();
  for (std::size_t i = 0; i < results.size(); ++i) {
    out.begin_object().member("value", plan.sweep->values[i]);
    write_battle(out, plan.trials[i], results[i]);
    out.end_object();
  }
  out.end_array().end_object();
}

struct Standing {
  std::string_view team;
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  std::int64_t draws = 0;

  void add(const Totals& totals, Outcome own) {
    wins += totals.outcomes[own];
    losses += totals.outcomes[own == kParty ? kEnemy : kParty];
    draws += totals.outcomes[kDraw];
  }
  Estimate win_rate() const { return wilson(wins, wins + losses + draws); }
};

void write_round_robin(JsonWriter& out, const Plan& plan, std::span<const TrialResult> results) {
  std::vector<Standing> standings;
  standings.reserve(plan.teams.size());
  for (const std::string& team : plan.teams) standings.push_back({team});
  out.begin_object().key("matches").begin_array();
  std::size_t match = 0;
  for (Standing& party : standings) {
    for (Standing& enemy : standings) {
      if (&party == &enemy) continue;
      const Totals& totals = results[match].totals.front();
      party.add(totals, kParty);
      enemy.add(totals, kEnemy);
      out.begin_object().member("party", party.team).member("enemy", enemy.team);
      write_stop(out, results[match].stop);
      write_outcomes(out, totals, plan.trials[match].seed);
      out.end_object();
      ++match;
    }
  }
  std::ranges::stable_sort(standings, std::greater{}, [](const Standing& team) { return team.win_rate().value; });
  out.end_array().key("standings").begin_array();
  for (const Standing& standing : standings) {
    out.begin_object().member("team", standing.team).member("wins", standing.wins).member("losses", standing.losses);
    write_estimate(out.member("draws", standing.draws).key("win_rate"), standing.win_rate());
    out.end_object();
  }
  out.end_array().end_object();
}

}  // namespace

std::string report(const Plan& plan, std::span<const TrialResult> results) {
  JsonWriter out;
  write_ruleset_choice(out.begin_object().key("ruleset"), plan.ruleset);
  out.member("seed", plan.seed);
  if (plan.sweep) {
    write_sweep(out.key("sweep"), plan, results);
  } else if (!plan.teams.empty()) {
    write_round_robin(out.key("round_robin"), plan, results);
  } else {
    write_battle(out, plan.trials.front(), results.front());
    if (plan.candidate) write_comparison(out.key("comparison"), plan, results.front());
  }
  return out.end_object().take();
}

}  // namespace riposte::simulation
