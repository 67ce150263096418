#pragma once

#include "service/arena/arenas.hpp"
#include "service/arena/standing_store.hpp"
#include "service/jobs/jobs.hpp"

namespace riposte {

// A ladder has no empty rung: when a player leaves it, those below move up. A short ladder does so in the same write,
// and a long one in slices, by a job that fills every gap that it meets on its way down.

/// The rung below a group's last. Hold the arena, which keeps the rungs as they are but for those of other newcomers.
double bottom_rung(Connection& db, const Arena& arena, const std::string& group);

/// `left` is where the player stood. Hold the arena alone.
void close_up_ladder(Connection& db, const Arena& arena, const Standing& left, Time now);

/// Queues the job if there is any left to do. It rests while a season closes, so call this when one has ended.
void resume_closing_up(Connection& db, const Arena& arena, Time now);

extern const JobKind kLadderJob;

}  // namespace riposte
