#include "resolver/state/statistics.hpp"

#include "resolver/state/battle_state.hpp"

namespace riposte::simulation {

void SkillTotals::add(const SkillTotals& other) {
  effects.add(other.effects);
  casts += other.casts;
  misses += other.misses;
}

void BuffTotals::add(const BuffTotals& other) {
  effects.add(other.effects);
  applied += other.applied;
  triggers += other.triggers;
  turns += other.turns;
}

void UnitTotals::add(const UnitTotals& other) {
  side = other.side;
  template_id = other.template_id;
  appearances += other.appearances;
  deaths += other.deaths;
  revivals += other.revivals;
  damage_taken += other.damage_taken;
  effects.add(other.effects);
  for (const auto& [name, skill] : other.skills) skills[name].add(skill);
  for (const auto& [name, buff] : other.buffs) buffs[name].add(buff);
}

[[gnu::flatten]] void Statistics::begin_run(const BattleState& battle) {
  // The entrants keep their rows.
  by_unit_.resize(std::min(by_unit_.size(), battle.setup->entrants.size()));
  for (Row* row : by_unit_) ++row->totals.appearances;
  for (const UnitId id : battle.unit_ids()) meet(battle, id);
}

void Statistics::end_run(const BattleState& battle) {
  for (BuffTotals*& holder : std::span{holders_}.first(std::min(holders_.size(), battle.instances.size())))
    let_go(holder);
}

void Statistics::meet(const BattleState& battle, UnitId id) {
  while (by_unit_.size() <= index_of(id)) {
    by_unit_.push_back(&row_for(battle, by_unit_.next_id()));
    ++by_unit_.back()->totals.appearances;
  }
  for (const BorneBuff& borne : battle.units[id].buffs) hold(buff(id, borne.buff->id), borne.instance);
}

[[gnu::noinline]] Statistics::Row& Statistics::row_for(const BattleState& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  const auto add_row = [&] { return &rows_.emplace_back(Row{{.side = unit.side, .template_id = unit.spec->id}}); };
  if (index_of(id) < battle.setup->entrants.size()) return *add_row();
  Row*& row = summons_[{unit.side, unit.spec->id}];
  if (row == nullptr) row = add_row();
  return *row;
}

std::vector<UnitTotals> Statistics::units() const {
  std::vector<UnitTotals> all;
  all.reserve(rows_.size());
  for (const Row& row : rows_) {
    UnitTotals& totals = all.emplace_back(row.totals);
    for (const auto& [name, skill] : totals.skills) totals.effects.add(skill.effects);
    for (const auto& [name, buff] : totals.buffs) totals.effects.add(buff.effects);
  }
  return all;
}

}  // namespace riposte::simulation
