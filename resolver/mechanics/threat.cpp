#include "resolver/mechanics/threat.hpp"

namespace riposte {

Fixed threat_of(const Battle& battle, UnitId holder, UnitId toward) {
  if (index_of(holder) >= battle.field.extras.size()) return kZero;
  const std::vector<Fixed>& table = battle.field.extras[holder].threat;
  return index_of(toward) < table.size() ? table[index_of(toward)] : kZero;
}

Fixed add_threat(Battle& battle, UnitId holder, UnitId toward, Fixed amount) {
  std::vector<Fixed>& table = battle.extras_of(holder).threat;
  table.resize(std::max(table.size(), index_of(toward) + 1));
  ++battle.cache.epoch;
  return table[index_of(toward)] = std::max(table[index_of(toward)] + amount, kZero);
}

void feed_threat(Battle& battle, const Event& event) {
  const ThreatRules& rules = *battle.rules->battle.threat;
  const Side side = battle.units[event.source].side;
  if (event.type == EventType::kDamage) {
    if (battle.units[event.target].side != side)
      add_threat(battle, event.target, event.source, (event.amount() + event.numbers[Event::kAbsorbed]) * rules.damage);
    return;
  }
  for (const UnitId foe : battle.side(opposite(side)).members) {
    if (battle.units[foe].active() && threat_of(battle, foe, event.target))
      add_threat(battle, foe, event.source, event.amount() * rules.healing);
  }
}

}  // namespace riposte
