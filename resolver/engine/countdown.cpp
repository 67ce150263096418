#include "resolver/engine/countdown.hpp"

#include "resolver/battle/buffs.hpp"

namespace riposte {

void count_down_turn(Battle& battle, UnitId id, Seq turn_start) {
  Unit& unit = battle.units[id];
  for (KnownSkill& known : unit.skills) {
    if (known.cooldown > 0 && known.set_in_act != unit.acts) --known.cooldown;
  }
  remove_buffs(battle, {.cause = turn_start}, id, word("expired"), [&](Instance& instance) {
    return instance.left.turns > 0 && instance.set_in_act != unit.acts && --instance.left.turns == 0;
  });
}

void count_down_round(Battle& battle, Seq round_start) {
  for (const std::vector<UnitId>& side : battle.members) {
    for (const UnitId id : side) {
      remove_buffs(battle, {.cause = round_start}, id, word("expired"),
                   [](Instance& instance) { return instance.left.rounds > 0 && --instance.left.rounds == 0; });
    }
  }
}

}  // namespace riposte
