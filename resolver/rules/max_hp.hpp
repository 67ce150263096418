#pragma once

#include "resolver/rules/ruleset.hpp"

// Where a unit's `max_hp` can come from. One that gets none would fight at 1 HP, which is seldom what was meant.
namespace riposte {

bool adds_max_hp(const Buff* buff);

/// By its attributes, growth, equipment or the buffs that it starts with.
bool has_own_max_hp(const UnitSpec& spec);

/// The rules give every unit some.
bool all_have_max_hp(const Ruleset& rules);

/// It starts with a buff that covers many and adds some.
bool gives_max_hp_to_others(const UnitSpec& spec);

}  // namespace riposte
