#pragma once

#include <optional>
#include <vector>

#include "resolver/rules/ruleset.hpp"

// Where a unit's `max_hp` can come from. One that gets none would fight at 1 HP, which is seldom what was meant.
namespace riposte {

/// By its attributes, growth, equipment or the buffs that it starts with.
bool has_own_max_hp(const UnitSpec& spec);

/// The rules give some to every unit of a side, or else of both.
bool all_have_max_hp(const Ruleset& rules, std::optional<Side> side = {});

/// One of the buffs that a unit or a side starts with covers that side, and adds some.
bool gives_max_hp_to_team(const std::vector<BuffEntry>& buffs);

/// So does one of its passives.
bool has_max_hp_aura(const UnitSpec& spec);

}  // namespace riposte
