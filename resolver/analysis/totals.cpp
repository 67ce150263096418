#include "resolver/analysis/totals.hpp"

namespace riposte::simulation {

void ResultTotals::add(Fixed value) {
  ++runs;
  sum += value.micros;
  least = std::min(least, value);
  most = std::max(most, value);
  if (by_value.size() <= kMostValues) ++by_value[value];
}

void ResultTotals::add(const ResultTotals& other) {
  name = other.name;
  runs += other.runs;
  sum += other.sum;
  least = std::min(least, other.least);
  most = std::max(most, other.most);
  for (const auto& [value, count] : other.by_value) {
    if (by_value.size() <= kMostValues) by_value[value] += count;
  }
}

std::size_t Totals::summons_of(Side side, Symbol template_id) {
  for (std::size_t i = entrants; i < units.size(); ++i) {
    if (units[i].side == side && units[i].template_id == template_id) return i;
  }
  units.push_back({.side = side, .template_id = template_id});
  return units.size() - 1;
}

void Totals::add(const Totals& other) {
  if (other.runs == 0) return;
  runs += other.runs;
  turns += other.turns;
  for (const Outcome outcome : {kParty, kEnemy, kDraw}) {
    outcomes[outcome] += other.outcomes[outcome];
    for (std::size_t rounds = 0; rounds < other.endings.size(); ++rounds) {
      Ending& ending = at_or_new(endings, rounds)[outcome];
      ending.count += other.endings[rounds][outcome].count;
      ending.first_run = std::min(ending.first_run, other.endings[rounds][outcome].first_run);
    }
  }
  for (std::size_t i = 0; i < other.results.size(); ++i) at_or_new(results, i).add(other.results[i]);
  for (std::size_t i = 0; i < other.units.size(); ++i) {
    const UnitTotals& from = other.units[i];
    const std::size_t place = i < entrants ? i : summons_of(from.side, from.template_id);
    units[place].add(from);
  }
}

}  // namespace riposte::simulation
