#pragma once

#include "service/arena/arenas.hpp"
#include "service/jobs/jobs.hpp"

// A ladder has no empty rung: when a player is removed, those below move up. A short ladder does so in the write that
// removes them, and a long one in slices, by a job that fills every gap that it meets on its way down.
namespace riposte {

void close_up_ladder(Connection& db, Arena& arena, double vacant_rung, Time now);

/// Queues the job if there is any left to do. It rests while a season closes, so call this when one has ended.
void resume_closing_up(Connection& db, const Arena& arena, Time now);

extern const JobKind kLadderJob;

}  // namespace riposte
