#pragma once

#include <string>

#include "resolver/state/battle.hpp"

namespace riposte {

/// A unit as it stands, without its position, attributes and skills.
UnitCondition condition_of(Battle& battle, UnitId id);

UnitView view_of(Battle& battle, UnitId id);

/// The work that showing a unit counts as, which bounds the size of a log.
std::int64_t view_cost(const Battle& battle, UnitId id);

/// Has the last event show a unit as it stands.
void show_unit(Battle& battle, UnitId id);

/// Every unit's id. A summon's is its template's, `#`, and the next number that gives an id of its own.
IdVector<UnitId, std::string> unit_names(const Battle& battle);

}  // namespace riposte
