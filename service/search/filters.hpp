#pragma once

#include <array>

#include "resolver/json/input.hpp"
#include "service/battles/battle_filter.hpp"

namespace riposte {

/// Their names in a query, in JSON and on the command line.
inline constexpr std::array<std::string_view, 11> kFilterNames{
    "participant", "outcome", "ruleset", "arena", "status", "template", "skill", "tag", "since", "until", "result"};

/// Adds one value of the filter `name`, which is among `kFilterNames`. Gives what is wrong with it, if anything, as
/// the rest of a sentence about it.
std::optional<std::string> add_filter(BattleFilter& filter, std::string_view name, std::string_view value);

/// Call it once all values are added. Gives what is wrong with `result`, in the same way.
std::optional<std::string> check_result_filter(const BattleFilter& filter);

/// Reads an object such as `{"ruleset": "live@3", "template": ["knight", "mage"], "tag": "mode:ranked"}`.
/// Faults go to the input's `faults()`.
BattleFilter read_filter(const Input& input);

}  // namespace riposte
