#include "resolver/analysis/accumulator.hpp"

#include "resolver/lookahead/searcher.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte::simulation {
namespace {

Rerunner::Player player_for(const Setup& setup) {
  if (!setup.has_search()) return {};
  return [searcher = Searcher{}](Battle& battle) mutable { searcher.play_out(battle); };
}

}  // namespace

Accumulator::Accumulator(const Setup& setup)
    : rerunner_(setup, player_for(setup)), totals_(setup.entrants.size()), results_(named_results(setup)) {
  for (const NamedResult& result : results_) totals_.results.push_back({.name = result.name});
}

void Accumulator::add_results(Battle& battle) {
  const DryRun dry_run{battle};
  const WorkBudget budget{battle, battle.bounds.spoils_work};
  try {
    for (std::size_t i = 0; i < results_.size(); ++i) totals_.results[i].add(result_value(battle, results_[i]));
  } catch (const WorkLimitReached&) {
    // The rest count one run fewer.
  }
}

Outcome Accumulator::play(std::uint64_t seed, std::int64_t run) {
  Battle& battle = rerunner_.run(seed);
  if (!results_.empty()) add_results(battle);

  const Outcome outcome = battle.outcome == word("party") ? kParty : (battle.outcome == word("enemy") ? kEnemy : kDraw);
  ++totals_.runs;
  ++totals_.outcomes[outcome];
  Ending& ending = at_or_new(totals_.endings, battle.round)[outcome];
  ++ending.count;
  ending.first_run = std::min(ending.first_run, run);
  return outcome;
}

Totals Accumulator::totals() const {
  Totals all = totals_;
  all.turns = rerunner_.statistics().turns();
  if (all.runs > 0) all.units = rerunner_.statistics().units();
  return all;
}

}  // namespace riposte::simulation
