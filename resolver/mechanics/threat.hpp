#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

Fixed threat_of(const Battle& battle, UnitId holder, UnitId toward);

/// Gives the new total, which is at least 0.
Fixed add_threat(Battle& battle, UnitId holder, UnitId toward, Fixed amount);

/// Feeds the tables from a `damage` or `heal` that is about to be published, by the ruleset's `battle.threat`.
void feed_threat(Battle& battle, const Event& event);

}  // namespace riposte
