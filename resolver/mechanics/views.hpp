#pragma once

#include <string>

#include "resolver/state/battle.hpp"

namespace riposte {

/// A unit as it stands, without its position, attributes and skills.
UnitCondition condition_of(Battle& battle, UnitId id);

/// The same with its position.
UnitView outline_of(Battle& battle, UnitId id);
/// All of it. Only this one takes work.
UnitView view_of(Battle& battle, UnitId id);

/// Gives the `details` of an event that shows a unit as it stands. Call it before that event is begun.
Slice show_unit(Battle& battle, UnitId id);

/// Every unit's id. A summon's is its template's, `#`, and the next number that gives an id of its own.
IdVector<UnitId, std::string> unit_names(const Battle& battle);

}  // namespace riposte
