#pragma once

#include "service/webhooks/webhooks.hpp"

namespace riposte {

/// Their subject is the attack's `seq`.
extern const EventKind kAttackSettled;
extern const EventKind kAttackFailed;
/// Its subject is the season's id.
extern const EventKind kSeasonEnded;

/// Its subject is the snapshot's `seq`.
extern const EventKind kSnapshotReady;

}  // namespace riposte
