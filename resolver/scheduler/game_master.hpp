#pragma once

#include "resolver/state/battle.hpp"

// Changes from outside the rules, for trying them out while a battle waits. Each is logged, and triggers hear of it.
namespace riposte::game_master {

/// 0 kills, and more than 0 brings the dead back.
void set_hp(Battle& battle, UnitId id, Fixed hp);
void set_level(Battle& battle, UnitId id, std::int32_t level);
void add_buff(Battle& battle, UnitId id, const Buff& buff, std::int32_t stacks);
/// Passives too.
void remove_buff(Battle& battle, UnitId id, const Buff& buff);

}  // namespace riposte::game_master
