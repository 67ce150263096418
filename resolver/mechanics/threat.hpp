#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

Fixed threat_of(const Battle& battle, UnitId holder, UnitId toward);

/// Gives the new total, which is at least 0.
Fixed add_threat(Battle& battle, UnitId holder, UnitId toward, Fixed amount);

/// These feed the tables by the ruleset's `battle.threat`, just before the event. Damage includes what shields took.
void feed_threat_by_damage(Battle& battle, UnitId source, UnitId target, Fixed amount);
void feed_threat_by_healing(Battle& battle, UnitId source, UnitId target, Fixed amount);

}  // namespace riposte
