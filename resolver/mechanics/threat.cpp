#include "resolver/mechanics/threat.hpp"

namespace riposte {

Fixed threat_of(const Battle& battle, UnitId holder, UnitId toward) {
  if (index_of(holder) >= battle.field.extras.size()) return kZero;
  const std::vector<Fixed>& table = battle.field.extras[holder].threat;
  return index_of(toward) < table.size() ? table[index_of(toward)] : kZero;
}

Fixed add_threat(Battle& battle, UnitId holder, UnitId toward, Fixed amount) {
  std::vector<Fixed>& table = battle.extras_of(holder).threat;
  if (index_of(toward) >= table.size()) table.resize(battle.units.size());
  ++battle.cache.unlogged_changes;
  return table[index_of(toward)] = std::max(table[index_of(toward)] + amount, kZero);
}

[[gnu::noinline]] void feed_threat_by_damage(Battle& battle, UnitId source, UnitId target, Fixed amount) {
  if (battle.units[target].side != battle.units[source].side)
    add_threat(battle, target, source, amount * battle.rules->battle.threat->damage);
}

[[gnu::noinline]] void feed_threat_by_healing(Battle& battle, UnitId source, UnitId target, Fixed amount) {
  for (const UnitId foe : battle.side(opposite(battle.units[source].side)).members) {
    if (battle.units[foe].active() && threat_of(battle, foe, target))
      add_threat(battle, foe, source, amount * battle.rules->battle.threat->healing);
  }
}

}  // namespace riposte
